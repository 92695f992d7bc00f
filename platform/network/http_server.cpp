#include "platform/network/http_server.hpp"

#include <list>
#include <utility>

#include "platform/network/http_connection.hpp"
#include "platform/network/sockets.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// The pause when no connection can be accepted, as when file descriptors have run out.
constexpr std::chrono::milliseconds accept_pause{50};

}  // namespace

ListenError::ListenError(const std::string& place, std::string why)
    : Error(ErrorCode::Io, "", "cannot listen on " + printable(place) + ": " + why),
      reason(std::move(why)) {}

class HttpServer::State {
 public:
  State(EventLoop& loop, HttpServerOptions chosen, HttpHandler& handler)
      : shared{loop, std::move(chosen), handler} {
    const HttpServerOptions& options = shared.options;
    load_certificate();
    if (options.upstream) shared.upstream = find_running_server(loop.context(), *options.upstream);
    ports_.emplace_back(
        loop, listen_on_tcp(loop.context(), options.listen.address, options.unless_loopback),
        Transport::Tcp);
    bound = ports_.back().acceptor.local_endpoint();
    if (const auto& path = options.listen.unix_socket; !path.empty()) {
      ports_.emplace_back(loop, listen_on_unix_socket(loop.context(), path), Transport::Unix);
    }
    for (Port& port : ports_) accept(port);
  }

  bool load_certificate() {
    const ListenOptions& files = shared.options.listen;
    if (!files.tls_certificate.empty()) shared.tls = Tls(files.tls_certificate, files.tls_key);
    return shared.tls.has_value();
  }

  void stop_listening() {
    for (Port& port : ports_) {
      if (port.transport == Transport::Unix && port.acceptor.is_open()) {
        std::error_code ignored;
        remove(shared.options.listen.unix_socket, ignored);
      }
      port.acceptor = Acceptor(shared.loop.context());
    }
  }

  HttpServerContext shared;
  Socket::endpoint_type bound;

 private:
  /// One listening socket.
  struct Port {
    Port(EventLoop& loop, Acceptor open, Transport kind)
        : acceptor(std::move(open)), transport(kind), pause(loop) {}

    Acceptor acceptor;
    Transport transport;
    Timer pause;
    /// The address of the peer that is being accepted.
    Socket::endpoint_type peer;
    bool is_failing = false;
  };

  void accept(Port& port) {
    if (!port.acceptor.is_open()) return;
    port.acceptor.async_accept(port.peer, [this, &port](Stream::Status status, Socket socket) {
      if (!port.acceptor.is_open()) return;
      const bool was_failing = std::exchange(port.is_failing, status.failed());
      if (status) {
        if (!was_failing) shared.handler.on_accept_failed(status.message());
        return port.pause.set(std::chrono::steady_clock::now() + accept_pause,
                              [this, &port] { accept(port); });
      }
      const Socket::endpoint_type peer = port.peer;
      accept(port);
      admit(std::move(socket), peer, port.transport);
    });
  }

  void admit(Socket socket, const Socket::endpoint_type& from, Transport transport) {
    const bool is_tcp = transport == Transport::Tcp;
    socket.non_blocking(true);
    if (is_tcp) tune_tcp_socket(socket);
    const PeerInfo peer{++accepted_, is_tcp ? format_address(tcp_address(from)) : "unix", transport,
                        is_tcp && shared.tls,
                        std::chrono::steady_clock::now() + shared.options.handshake_time};
    const auto connection = std::make_shared<HttpConnection>(shared, std::move(socket), peer);
    if (shared.handler.on_accept(peer, connection)) connection->start();
  }

  std::list<Port> ports_;
  std::uint64_t accepted_ = 0;
};

HttpServer::HttpServer(EventLoop& loop, HttpServerOptions options, HttpHandler& handler)
    : state_(std::make_unique<State>(loop, std::move(options), handler)) {}
HttpServer::~HttpServer() { stop_listening(); }

Address HttpServer::address() const { return tcp_address(state_->bound); }
bool HttpServer::is_loopback() const { return is_loopback_endpoint(state_->bound); }
bool HttpServer::reload_certificate() { return state_->load_certificate(); }
void HttpServer::stop_listening() { state_->stop_listening(); }

}  // namespace reprise
