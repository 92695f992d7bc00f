#include "network/http_routes.hpp"

#include <algorithm>

#include "protocol/lower_case.hpp"
#include "reprise/error.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

/// Returns `HOST:PORT` or `SCHEME://HOST:PORT` without a numeric port.
std::string_view without_port(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && consists_of(text.substr(colon + 1), decimal_digits);
  return has_port ? text.substr(0, colon) : text;
}

bool is_ipv6_literal(std::string_view host) {
  return host.starts_with('[') && host.ends_with(']') &&
         consists_of(host.substr(1, host.size() - 2), "0123456789abcdef:.");
}

/// A site can point a name of its own at this server, and its pages are then of the server's
/// origin. That is DNS rebinding, and it cannot be done with a number or with `localhost`.
bool cannot_be_rebound(std::string_view host) {
  return host == "localhost" || consists_of(host, "0123456789.") || is_ipv6_literal(host);
}

bool is_allowed(const std::string& origin, std::span<const std::string> allowed_origins) {
  const std::string on_any_port = std::string(without_port(origin)) + ":*";
  return std::ranges::any_of(allowed_origins, [&](const std::string& allowed) {
    return allowed == origin || allowed == on_any_port;
  });
}

/// Returns why the request is forbidden, if it is. `allowed_origins` come from `parse_origin`.
std::optional<std::string> web_refusal(const HttpRequest& request,
                                       std::span<const std::string> allowed_origins,
                                       bool server_has_token) {
  const std::optional<std::string> given_host = request.header("Host");
  const std::string host = in_lower_case(given_host.value_or(""));
  const bool host_is_fixed = cannot_be_rebound(without_port(host));
  if (given_host && !host_is_fixed && !server_has_token) {
    return "a server without a token answers only to localhost or a numeric address, not to " +
           excerpt(host);
  }
  if (const auto given_origin = request.header("Origin")) {
    // Some WebSocket libraries give the server's own address. It serves no page.
    const std::string origin = in_lower_case(*given_origin);
    const bool is_own =
        host_is_fixed && (origin == "http://" + host || origin == "https://" + host);
    if (is_own || is_allowed(origin, allowed_origins)) return std::nullopt;
    return "pages of " + excerpt(origin) + " may not connect; see --allow-origin";
  }
  // With this header a browser says that another site's page made the request.
  if (const auto site = request.header("Sec-Fetch-Site");
      site && site != "none" && site != "same-origin") {
    return "pages of another origin may not connect";
  }
  return std::nullopt;
}

bool has_bearer_token(const HttpRequest& request, const ServerOptions& options) {
  constexpr std::string_view scheme = "bearer ";
  const std::string header = request.header("Authorization").value_or("");
  if (!in_lower_case(header).starts_with(scheme)) return false;
  const std::size_t start = std::min(header.find_first_not_of(' ', scheme.size()), header.size());
  return options.is_owner_token(std::string_view(header).substr(start));
}

HttpResponse answer_metrics(const HttpRequest& request, const Network& network) {
  const ServerOptions& options = network.host.options();
  if (options.is_owner_token && !has_bearer_token(request, options)) {
    return {.status = 401,
            .body = "give the server's token in the header Authorization: Bearer TOKEN",
            .headers = "WWW-Authenticate: Bearer\r\n"};
  }
  std::string page = metrics_text(network.host.metrics(), network.metrics);
  page.pop_back();
  return {200, "text/plain; version=0.0.4; charset=utf-8", std::move(page)};
}

}  // namespace

std::string parse_origin(std::string_view text) {
  std::string origin = in_lower_case(std::string(text));
  if (origin.ends_with('/')) origin.pop_back();
  const std::string_view site = origin.ends_with(":*")
                                    ? std::string_view(origin).substr(0, origin.size() - 2)
                                    : without_port(origin);
  const std::size_t mark = site.find("://");
  constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
  if (mark == std::string_view::npos || !consists_of(site.substr(0, mark), name_characters) ||
      !(consists_of(site.substr(mark + 3), name_characters) ||
        is_ipv6_literal(site.substr(mark + 3)))) {
    throw Error(ErrorCode::InvalidValue, "",
                excerpt(text) + " is not an origin such as https://example.com, " +
                    "http://localhost:8080 or http://localhost:*");
  }
  // Browsers leave out a scheme's usual port.
  const bool has_usual_port = (origin.starts_with("http:") && origin.ends_with(":80")) ||
                              (origin.starts_with("https:") && origin.ends_with(":443"));
  return has_usual_port ? std::string(site) : origin;
}

std::optional<HttpResponse> answer_http(const HttpRequest& request, const Network& network,
                                        bool lacks_tls) {
  const bool has_token = static_cast<bool>(network.host.options().is_owner_token);
  if (auto refusal = web_refusal(request, network.options.allowed_origins, has_token)) {
    return HttpResponse{.status = 403, .body = std::move(*refusal)};
  }
  if (request.method != "GET" && request.method != "HEAD") {
    return HttpResponse{
        .status = 405, .body = "only GET and HEAD are served", .headers = "Allow: GET, HEAD\r\n"};
  }
  const std::string path = request.target.substr(0, request.target.find('?'));
  if (path == "/healthz") return HttpResponse{.status = 200, .body = "ok"};
  if (lacks_tls)
    return HttpResponse{.status = 403, .body = "this port needs TLS: use https or wss"};
  if (path == "/metrics") return answer_metrics(request, network);
  if (path != "/") {
    return HttpResponse{.status = 404,
                        .body = "there are /healthz, /metrics, and a WebSocket at /"};
  }
  if (request.asks_for_websocket) return std::nullopt;
  return HttpResponse{
      .status = 426,
      .body = "this is reprise-server: open a WebSocket here, or get /healthz or /metrics",
      .headers = "Upgrade: websocket\r\n"};
}

}  // namespace reprise
