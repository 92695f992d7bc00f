#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "network/api_routes.hpp"
#include "network/network.hpp"
#include "worlds/spin_wait.hpp"

namespace reprise {

class ApiSession;

/// What a server does at a signal, besides what its Listener does. Either may be empty. They are
/// called on the thread that serves the sockets, so they must not take long.
struct SignalHooks {
  /// It is called at each SIGHUP.
  Task on_hang_up;
  /// It is called at the first SIGINT or SIGTERM. If it returns true, the server goes on serving
  /// until `Listener::stop` or the next such signal.
  std::function<bool()> defers_stop;
};

/// Serves a Host on a TCP port and a Unix socket, all on the thread that calls `run`.
class Listener final : private HttpHandler {
 public:
  /// Binds and listens, or throws Error. Without a token it listens only on loopback. From then on
  /// SIGINT and SIGTERM end `run`, and SIGHUP reads the certificate again.
  Listener(NetworkOptions options, const ServerOptions& server);

  const HttpServer& http() const { return http_; }
  /// Returns after a signal to stop or a call of `stop`, with the clients told, their sessions gone
  /// and the links to other servers closed. It calls `on_stopping` first, and then waits for no
  /// client longer than `grace`. Call it once.
  void run(Host& host, Duration grace, const Task& on_stopping, SignalHooks hooks = {});
  /// Begins to stop, without asking `defers_stop`. Any thread may call it, any number of times.
  void stop();
  /// Runs a task on the thread that serves the sockets. Any thread may call it.
  void post(Task task) { loop_.post(std::move(task)); }

 private:
  bool on_accept(const PeerInfo& peer, std::shared_ptr<OpenSocket> socket) override;
  void on_close(const PeerInfo& peer) override;
  HttpAction on_request(const PeerInfo& peer, const HttpRequest& request) override;
  std::optional<HttpResponse> on_bad_request(const PeerInfo& peer, HttpResponse usual) override;
  void on_stream(const PeerInfo& peer, std::unique_ptr<Stream> stream,
                 std::string_view input) override;
  void on_handshake_failed(const PeerInfo& peer, std::string_view reason) override;
  void on_accept_failed(const std::string& reason) override;

  void serve_api(const PeerInfo& peer, ApiRequest request, std::shared_ptr<HttpExchange> exchange);
  void close_api_session(const PeerInfo& peer);
  void finish_response(const PeerInfo& peer, HttpResponse& response);
  std::size_t open_sockets() const { return network_->clients.size() + network_->pending.size(); }
  void serve_once();
  void await_signal();
  void on_stop_signal();
  void on_hang_up();
  void shut_down();
  void reload_certificate();

  NetworkOptions options_;
  Log log_;
  SignalHooks hooks_;
  EventLoop loop_;
  HttpServer http_;
  std::optional<Network> network_;
  /// The sessions of the sockets that have made a request under /v1/, by their peer's number.
  std::map<std::uint64_t, std::shared_ptr<ApiSession>> api_sessions_;
  SpinWait spin_wait_;
  Timer grace_timer_{loop_};
  bool is_stopping_ = false;
};

}  // namespace reprise
