#pragma once

#include <optional>

#include "network/network.hpp"
#include "worlds/spin_wait.hpp"

namespace reprise {

/// Serves a Host on a TCP port and a Unix socket, all on the thread that calls `run`.
class Listener final : private HttpHandler {
 public:
  /// Binds and listens, or throws Error. Without a token it listens only on loopback. From then on
  /// SIGINT and SIGTERM end `run`, and SIGHUP reads the certificate again.
  Listener(NetworkOptions options, const ServerOptions& server);

  const HttpServer& http() const { return http_; }
  /// Returns after a signal to stop, with the clients told and their sessions gone. It calls
  /// `on_signal` first, and then waits for no client longer than `grace`. Call it once.
  void run(Host& host, Duration grace, const Task& on_signal);

 private:
  bool on_accept(const PeerInfo& peer, std::shared_ptr<OpenSocket> socket) override;
  void on_close(const PeerInfo& peer) override { network_->pending.erase(peer.number); }
  HttpAction on_request(const PeerInfo& peer, const HttpRequest& request) override;
  std::optional<HttpResponse> on_bad_request(const PeerInfo& peer, HttpResponse usual) override;
  void on_stream(const PeerInfo& peer, std::unique_ptr<Stream> stream,
                 std::string_view input) override;
  void on_handshake_failed(const PeerInfo& peer, std::string_view reason) override;
  void on_accept_failed(const std::string& reason) override;

  void finish_response(const PeerInfo& peer, HttpResponse& response);
  std::size_t open_sockets() const { return network_->clients.size() + network_->pending.size(); }
  void serve_once();
  void shut_down();
  void reload_certificate();

  NetworkOptions options_;
  Log log_;
  EventLoop loop_;
  HttpServer http_;
  std::optional<Network> network_;
  SpinWait spin_wait_;
  Timer grace_timer_{loop_};
  bool is_stopping_ = false;
};

}  // namespace reprise
