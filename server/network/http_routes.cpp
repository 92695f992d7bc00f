#include "network/http_routes.hpp"

#include <algorithm>

#include "network/api_json.hpp"
#include "protocol/lower_case.hpp"
#include "reprise/error.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
constexpr unsigned not_ready_status = 503;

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

/// Any site can send `null` from a sandboxed frame, and any page that was saved sends one of these.
bool names_no_site(std::string_view origin) { return origin == "null" || origin == "file://"; }

/// Returns whether `host` is `*.` and a name whose subdomains can have one owner. Those of a
/// top-level domain cannot, and the end of a numeric address has none.
bool is_wildcard_host(std::string_view host) {
  if (!host.starts_with("*.") || host.ends_with('.') || host.find("..") != std::string_view::npos) {
    return false;
  }
  const std::size_t last_dot = host.rfind('.');
  return consists_of(host.substr(2), name_characters) && (last_dot > 1 || host == "*.localhost") &&
         !consists_of(host.substr(last_dot + 1), decimal_digits);
}

/// `allowed` comes from `parse_origin`.
bool origin_matches(std::string_view origin, std::string_view allowed) {
  if (allowed.ends_with(":*")) {
    allowed.remove_suffix(2);
    origin = without_port(origin);
  }
  const std::size_t star = allowed.find('*');
  if (star == std::string_view::npos) return origin == allowed;
  const std::string_view scheme = allowed.substr(0, star), domain = allowed.substr(star + 1);
  if (!origin.starts_with(scheme)) return false;
  origin.remove_prefix(scheme.size());
  return origin.ends_with(domain) &&
         consists_of(origin.substr(0, origin.size() - domain.size()), name_characters);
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
    const auto matches = [&](const std::string& allowed) {
      return origin_matches(origin, allowed);
    };
    if (is_own || std::ranges::any_of(allowed_origins, matches)) return std::nullopt;
    return "pages of " + excerpt(origin) + " may not connect; see --allow-origin";
  }
  // With this header a browser says that another site's page made the request.
  if (const auto site = request.header("Sec-Fetch-Site");
      site && site != "none" && site != "same-origin") {
    return "pages of another origin may not connect";
  }
  return std::nullopt;
}

HttpResponse answer_metrics(const HttpRequest& request, const Network& network) {
  const ServerOptions& options = network.host.options();
  if (options.is_owner_token && !options.is_owner_token(bearer_token(request))) {
    return {.status = 401,
            .body = "give the server's token in the header Authorization: Bearer TOKEN",
            .headers = "WWW-Authenticate: Bearer\r\n"};
  }
  std::string page = metrics_text(network.host.metrics(), network.metrics);
  page.pop_back();
  return {200, "text/plain; version=0.0.4; charset=utf-8", std::move(page)};
}

HttpResponse answer_readiness(const Host& host) {
  if (host.describe().draining) return {.status = not_ready_status, .body = "draining"};
  if (host.is_ready()) return {.status = 200, .body = "ready"};
  return {.status = not_ready_status,
          .body = "worlds still to recover: " + std::to_string(host.metrics().recovering_worlds),
          .headers = "Retry-After: 1\r\n"};
}

}  // namespace

std::string parse_origin(std::string_view text) {
  std::string origin = in_lower_case(std::string(text));
  if (origin.ends_with('/') && !names_no_site(origin)) origin.pop_back();
  if (names_no_site(origin)) return origin;
  const std::string_view site = origin.ends_with(":*")
                                    ? std::string_view(origin).substr(0, origin.size() - 2)
                                    : without_port(origin);
  const std::size_t mark = site.find("://");
  const std::string_view host = mark == std::string_view::npos ? "" : site.substr(mark + 3);
  if (!consists_of(site.substr(0, mark), name_characters) ||
      !(consists_of(host, name_characters) || is_ipv6_literal(host) || is_wildcard_host(host))) {
    throw Error(ErrorCode::InvalidValue, "",
                excerpt(text) + " is not an origin such as https://example.com, " +
                    "https://*.example.com, http://localhost:8080, http://localhost:*, " +
                    "file:// or null");
  }
  // Browsers leave out a scheme's usual port.
  const bool has_usual_port = (origin.starts_with("http:") && origin.ends_with(":80")) ||
                              (origin.starts_with("https:") && origin.ends_with(":443"));
  return has_usual_port ? std::string(site) : origin;
}

void refuse_origins_that_need_a_token(std::span<const std::string> allowed_origins) {
  const auto found = std::ranges::find_if(allowed_origins, names_no_site);
  if (found == allowed_origins.end()) return;
  throw Error(ErrorCode::Denied, "--allow-origin",
              "pages from anywhere can have the origin " + *found +
                  ", so it needs a token: give --token-file, or REPRISE_TOKEN");
}

HttpRoute route_http(const HttpRequest& request, const Network& network, bool lacks_tls) {
  const bool has_token = static_cast<bool>(network.host.options().is_owner_token);
  const bool is_api = request.target.starts_with(api_prefix);
  if (auto refusal = web_refusal(request, network.options.allowed_origins, has_token)) {
    return is_api ? api_refusal(403, *refusal) : HttpResponse{.status = 403, .body = *refusal};
  }
  if (is_api) {
    if (lacks_tls) return api_refusal(403, "this port needs TLS: use https");
    return std::visit([](auto routed) -> HttpRoute { return routed; },
                      route_api(request, has_token));
  }
  if (request.method != "GET" && request.method != "HEAD") {
    return HttpResponse{.status = 405,
                        .body = "only GET and HEAD are served outside /v1/",
                        .headers = "Allow: GET, HEAD\r\n"};
  }
  const std::string path = request.target.substr(0, request.target.find('?'));
  if (path == "/healthz") return HttpResponse{.status = 200, .body = "ok"};
  if (path == "/readyz") return answer_readiness(network.host);
  if (lacks_tls)
    return HttpResponse{.status = 403, .body = "this port needs TLS: use https or wss"};
  if (path == "/metrics") return answer_metrics(request, network);
  if (path != "/") {
    return HttpResponse{
        .status = 404,
        .body = "there are /healthz, /readyz, /metrics, /v1/openapi.json, and a WebSocket at /"};
  }
  if (request.asks_for_websocket) return AcceptWebSocket{};
  return HttpResponse{
      .status = 426,
      .body = "this is reprise-server: open a WebSocket here, or get /healthz or /metrics",
      .headers = "Upgrade: websocket\r\n"};
}

bool is_refusal(const HttpResponse& response) {
  return response.status != 200 && response.status != not_ready_status;
}

}  // namespace reprise
