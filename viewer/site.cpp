#include "viewer/site.hpp"

#include <utility>

#include "platform/network/http_server.hpp"
#include "reprise/limits.hpp"

namespace reprise::view {
namespace {

/// A foreign page could come to share the viewer's origin through another name for this address.
bool is_from_own_page(const HttpRequest& request, std::uint16_t port_number) {
  const std::string host = request.header("Host").value_or("");
  const std::string port = port_number == 80 ? "" : ":" + std::to_string(port_number);
  if (host != "127.0.0.1" + port && host != "localhost" + port) return false;
  if (request.header("Origin").value_or("http://" + host) != "http://" + host) return false;
  // A link from anywhere may lead to the page itself, which holds no data.
  const std::string from = request.header("Sec-Fetch-Site").value_or("");
  return from.empty() || from == "none" || from == "same-origin" || request.target == "/";
}

/// Returns the browser's WebSocket request without its origin, which `server` would refuse.
RelayUpstream websocket_request_for(const Address& server, const HttpRequest& request) {
  std::string head = "GET / HTTP/1.1\r\nHost: " + format_address(server) + "\r\n";
  for (const char* name : {"Upgrade", "Connection", "Sec-WebSocket-Key", "Sec-WebSocket-Version"}) {
    head.append(name).append(": ").append(request.header(name).value_or("")).append("\r\n");
  }
  return {head + "\r\n"};
}

struct Site final : HttpHandler {
  bool on_accept(const PeerInfo&, std::shared_ptr<OpenSocket>) override {
    if (connections == limits::max_view_connections) return false;
    ++connections;
    return true;
  }
  void on_close(const PeerInfo&) override { --connections; }

  HttpAction on_request(const PeerInfo&, const HttpRequest& request) override {
    if (!is_from_own_page(request, port)) {
      return HttpResponse{.status = 403, .body = "only the viewer's own page is served"};
    }
    if (request.method != "GET") return HttpResponse{.status = 405, .body = "only GET"};
    if (request.target == "/live" && upstream) return websocket_request_for(*upstream, request);
    return answer(request.target);
  }

  std::optional<HttpResponse> on_bad_request(const PeerInfo&, HttpResponse usual) override {
    if (usual.status == 408) return std::nullopt;
    usual.body = usual.status == 431 ? "the request is too long" : "not HTTP";
    return usual;
  }

  std::function<HttpResponse(std::string_view)> answer;
  std::optional<Address> upstream;
  std::uint16_t port = 0;
  std::size_t connections = 0;
};

}  // namespace

std::string origin_of(const LiveWorld& live) {
  return live.tls ? "wss://" + format_address(live.server) : "";
}

void serve_site(const ViewerOptions& options,
                std::function<HttpResponse(std::string_view)> answer) {
  Site site;
  site.answer = std::move(answer);
  if (options.live && !options.live->tls) site.upstream = options.live->server;
  const HttpServerOptions http{
      .listen = {.address = {"127.0.0.1", options.port}},
      .max_head_bytes = limits::max_view_request_bytes,
      .handshake_time = std::chrono::milliseconds(limits::max_view_request_ms),
      .common_headers =
          "Content-Security-Policy: default-src 'self'; frame-ancestors 'none'; "
          "base-uri 'none'; form-action 'none'; img-src data:; connect-src 'self' " +
          (options.live ? origin_of(*options.live) : "") +
          "\r\nCross-Origin-Resource-Policy: same-origin\r\n",
      .upstream = site.upstream};
  try {
    EventLoop loop;
    const HttpServer server(loop, http, site);
    site.port = server.address().port;
    bool is_stopping = false;
    loop.handle_signals([&is_stopping] { is_stopping = true; });
    options.on_listening("http://127.0.0.1:" + std::to_string(site.port) + "/");
    while (!is_stopping) loop.run_one();
  } catch (const ListenError& error) {
    throw Error(ErrorCode::Io, "port " + std::to_string(options.port),
                "cannot listen: " + error.reason);
  }
}

}  // namespace reprise::view
