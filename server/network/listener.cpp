#include "network/listener.hpp"

#include <utility>

#include "network/api_call.hpp"
#include "network/connection.hpp"
#include "network/http_routes.hpp"
#include "network/server_links.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

HttpServerOptions http_options(const NetworkOptions& listen, const ServerOptions& server) {
  HttpServerOptions options{
      .listen = static_cast<const ListenOptions&>(listen),
      .detects_protocol = true,
      .max_head_bytes = limits::max_http_head_bytes,
      .handshake_time = server.limits.handshake_time,
      .closing_time = server.limits.closing_time,
      .websocket_idle_time = server.limits.websocket_idle_time,
      .exchange_times = {.transfer = server.limits.frame_time,
                         .idle = std::chrono::milliseconds(limits::max_http_idle_ms),
                         .closing = server.limits.closing_time}};
  if (server.is_owner_token) return options;
  refuse_origins_that_need_a_token(listen.allowed_origins);
  options.unless_loopback.emplace(
      ErrorCode::Denied, "--listen",
      printable(format_address(listen.address)) +
          " is not loopback, so it needs a token: give --token-file, or REPRISE_TOKEN");
  return options;
}

}  // namespace

Listener::Listener(NetworkOptions options, const ServerOptions& server)
    : options_(std::move(options)),
      log_(server.log),
      http_(loop_, http_options(options_, server), *this) {
  await_signal();
}

void Listener::run(Host& host, Duration grace, const Task& on_stopping, SignalHooks hooks) {
  hooks_ = std::move(hooks);
  network_.emplace(loop_, host, options_);
  while (!is_stopping_) serve_once();
  on_stopping();
  grace_timer_.set(std::chrono::steady_clock::now() + grace, [this] {
    for (const Network::Sockets& sockets : {network_->clients, network_->pending}) {
      for (const auto& [number, socket] : sockets) socket->close();
    }
  });
  while (open_sockets() > 0) serve_once();
  grace_timer_.cancel();
  // The handlers that closing has cancelled still hold their sessions.
  loop_.drain();
  close_server_links();
}

void Listener::stop() {
  loop_.post([this] { shut_down(); });
}

void Listener::serve_once() {
  try {
    const bool has_served = std::exchange(network_->expects_work, false) &&
                            spin_wait_.until([this] { return loop_.poll_one(); });
    if (!has_served) loop_.run_one();
  } catch (const std::exception& fault) {
    // Memory may have run out, for example. The socket concerned is closed at its deadline.
    log_(LogLevel::Error, "connection_failed", {{"reason", fault.what()}});
  }
}

void Listener::await_signal() {
  loop_.handle_signals([this] { on_stop_signal(); }, [this] { on_hang_up(); });
}

void Listener::on_stop_signal() {
  await_signal();
  const std::function<bool()> defers_stop = std::exchange(hooks_.defers_stop, nullptr);
  if (!defers_stop || !defers_stop()) shut_down();
}

void Listener::on_hang_up() {
  reload_certificate();
  if (hooks_.on_hang_up) hooks_.on_hang_up();
}

void Listener::shut_down() {
  if (std::exchange(is_stopping_, true)) return;
  loop_.ignore_signals();
  log_(LogLevel::Info, "stopping", {});
  http_.stop_listening();
  for (const auto& [number, session] : api_sessions_) {
    session->end(Error(ErrorCode::Io, "", "the server is stopping"));
  }
  for (const Network::Sockets& sockets : {network_->clients, network_->pending}) {
    for (const auto& [number, socket] : sockets) socket->shut_down();
  }
}

void Listener::reload_certificate() {
  try {
    if (http_.reload_certificate()) log_(LogLevel::Info, "certificate_reloaded", {});
  } catch (const Error& error) {
    log_(LogLevel::Error, "certificate_not_reloaded", {{"reason", error.what()}});
  }
}

bool Listener::on_accept(const PeerInfo& peer, std::shared_ptr<OpenSocket> socket) {
  // Turning the newest socket away instead would let idle ones keep every real client out.
  if (open_sockets() >= network_->server_limits().connections + limits::max_extra_sockets) {
    const std::shared_ptr<OpenSocket> oldest = network_->pending.begin()->second;
    oldest->close();
    ++network_->metrics.refusals;
  }
  ++network_->metrics.accepted;
  network_->pending.emplace(peer.number, std::move(socket));
  return true;
}

void Listener::on_close(const PeerInfo& peer) {
  close_api_session(peer);
  network_->pending.erase(peer.number);
}

HttpAction Listener::on_request(const PeerInfo& peer, const HttpRequest& request) {
  HttpRoute route = route_http(request, *network_, peer.lacks_tls);
  if (auto* asked = std::get_if<ApiRequest>(&route)) {
    return StartExchange{std::bind_front(&Listener::serve_api, this, peer, std::move(*asked))};
  }
  close_api_session(peer);
  auto* response = std::get_if<HttpResponse>(&route);
  if (response == nullptr) return AcceptWebSocket{};
  finish_response(peer, *response);
  response->omits_body = request.method == "HEAD";
  return std::move(*response);
}

void Listener::serve_api(const PeerInfo& peer, ApiRequest request,
                         std::shared_ptr<HttpExchange> exchange) {
  auto found = api_sessions_.find(peer.number);
  if (found == api_sessions_.end() || !found->second->serves(request.token)) {
    close_api_session(peer);
    found = api_sessions_
                .emplace(peer.number, std::make_shared<ApiSession>(*network_, peer, request.token))
                .first;
  }
  std::make_shared<ApiCall>(*network_, found->second, std::move(exchange), std::move(request))
      ->start();
}

void Listener::close_api_session(const PeerInfo& peer) {
  if (const auto entry = api_sessions_.extract(peer.number)) entry.mapped()->close();
}

std::optional<HttpResponse> Listener::on_bad_request(const PeerInfo& peer, HttpResponse usual) {
  finish_response(peer, usual);
  return usual;
}

void Listener::finish_response(const PeerInfo& peer, HttpResponse& response) {
  if (is_refusal(response)) network_->count_refusal(peer, response.body);
  if (!response.body.ends_with('\n')) response.body += '\n';
}

void Listener::on_stream(const PeerInfo& peer, std::unique_ptr<Stream> stream,
                         std::string_view input) {
  const auto connection = std::make_shared<Connection>(*network_, std::move(stream), peer);
  network_->pending[peer.number] = connection;
  if (peer.lacks_tls) {
    connection->end(Error(ErrorCode::Denied, "", "this port needs TLS: use tls://HOST:PORT"));
  }
  connection->start(bytes_of(input));
}

void Listener::on_handshake_failed(const PeerInfo& peer, std::string_view reason) {
  network_->count_refusal(peer, reason);
}

void Listener::on_accept_failed(const std::string& reason) {
  log_(LogLevel::Warning, "accept_failed", {{"reason", reason}});
}

}  // namespace reprise
