#include "network/http_routes.hpp"

#include <strings.h>

#include <algorithm>

#include "network/web_access.hpp"

namespace reprise {
namespace {

bool bears_token(const HttpRequest& request, const ServerOptions& options) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string header = request.authorization.value_or("");
  if (strncasecmp(header.c_str(), scheme.data(), scheme.size()) != 0) return false;
  const std::size_t start = std::min(header.find_first_not_of(' ', scheme.size()), header.size());
  return options.is_owner_token(std::string_view(header).substr(start));
}

HttpResponse answer_metrics(const HttpRequest& request, const Network& network) {
  const ServerOptions& options = network.host.options();
  if (options.is_owner_token && !bears_token(request, options)) {
    return {"401 Unauthorized", "give the server's token in the header Authorization: Bearer TOKEN",
            "WWW-Authenticate: Bearer\r\n"};
  }
  std::string page = metrics_text(network.host.metrics(), network.metrics);
  page.pop_back();
  return {"200 OK", std::move(page), {}, "text/plain; version=0.0.4; charset=utf-8"};
}

}  // namespace

std::string HttpResponse::text(bool with_body) const {
  std::string out = "HTTP/1.1 " + std::string(status) + "\r\n";
  out.append("Content-Type: ").append(content_type).append("\r\n");
  out.append("Content-Length: ").append(std::to_string(body.size() + 1)).append("\r\n");
  out.append("Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n");
  out.append("Connection: close\r\n").append(extra_headers).append("\r\n");
  return with_body ? out + body + "\n" : out;
}

std::optional<HttpResponse> answer_http(const HttpRequest& request, const Network& network,
                                        bool lacks_tls) {
  const bool has_token = static_cast<bool>(network.host.options().is_owner_token);
  if (auto refusal = web_refusal(request, network.options.allowed_origins, has_token)) {
    return HttpResponse{"403 Forbidden", std::move(*refusal)};
  }
  if (request.method != "GET" && request.method != "HEAD") {
    return HttpResponse{"405 Method Not Allowed", "only GET and HEAD are served",
                        "Allow: GET, HEAD\r\n"};
  }
  if (request.path == "/healthz") return HttpResponse{"200 OK", "ok"};
  if (lacks_tls) return HttpResponse{"403 Forbidden", "this port needs TLS: use https or wss"};
  if (request.path == "/metrics") return answer_metrics(request, network);
  if (request.path != "/") {
    return HttpResponse{"404 Not Found", "there are /healthz, /metrics, and a WebSocket at /"};
  }
  if (request.asks_for_websocket) return std::nullopt;
  return HttpResponse{"426 Upgrade Required",
                      "this is reprise-server: open a WebSocket here, or get /healthz or /metrics",
                      "Upgrade: websocket\r\n"};
}

}  // namespace reprise
