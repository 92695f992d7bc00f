#include "network/http_routes.hpp"

#include <strings.h>

#include <algorithm>

#include "network/web_access.hpp"

namespace reprise {
namespace {

bool has_bearer_token(const HttpRequest& request, const ServerOptions& options) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string header = request.header("Authorization").value_or("");
  if (strncasecmp(header.c_str(), scheme.data(), scheme.size()) != 0) return false;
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
