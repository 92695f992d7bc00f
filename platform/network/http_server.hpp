// The HTTP server of both `reprise-server` and `reprise view`.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "platform/network/event_loop.hpp"
#include "platform/network/http.hpp"
#include "platform/network/http_exchange.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/address.hpp"

namespace reprise {

enum class Transport : std::uint8_t { Tcp, Unix, WebSocket, Http };

/// What is known about the other end of an accepted socket.
struct PeerInfo {
  /// A serial number, which rises with each socket.
  std::uint64_t number = 0;
  /// The peer's address as a log shows it.
  std::string address;
  Transport transport = Transport::Tcp;
  /// Whether the port has a certificate and this peer has not used it.
  bool lacks_tls = false;
  std::chrono::steady_clock::time_point handshake_deadline;
};

/// An accepted socket, at any stage of its life.
class OpenSocket {
 public:
  virtual ~OpenSocket() = default;
  /// Closes the socket as soon as the peer has been told that the server is stopping.
  virtual void shut_down() { close(); }
  /// Closes the socket at once.
  virtual void close() = 0;
};

/// Completes the WebSocket handshake, and gives the stream to `HttpHandler::on_stream`.
struct AcceptWebSocket {};
/// Sends `head` to the upstream server, and then passes bytes in both directions.
struct RelayUpstream {
  std::string head;
};
/// Leaves the body and the response to `start`. Only this keeps a connection for further requests.
struct StartExchange {
  std::function<void(std::shared_ptr<HttpExchange>)> start;
};
using HttpAction = std::variant<HttpResponse, AcceptWebSocket, RelayUpstream, StartExchange>;

/// The decisions that an HttpServer leaves to its user. It is called on the event loop.
class HttpHandler {
 public:
  virtual ~HttpHandler() = default;

  /// Returns whether to serve a new socket. If so, `on_close` or `on_stream` follows in the end.
  virtual bool on_accept(const PeerInfo& peer, std::shared_ptr<OpenSocket> socket) = 0;
  virtual void on_close(const PeerInfo& peer) = 0;
  virtual HttpAction on_request(const PeerInfo& peer, const HttpRequest& request) = 0;
  /// Is given the usual response to a request that is malformed (400), late (408) or too large
  /// (431). Returns the response to send, or nothing to close the socket without one.
  virtual std::optional<HttpResponse> on_bad_request(const PeerInfo& peer, HttpResponse usual) = 0;

  /// Takes over a stream of frames, either plain or in a WebSocket. `input` has been read from it.
  virtual void on_stream(const PeerInfo&, std::unique_ptr<Stream>, std::string_view /*input*/) {}
  /// Is told why a TLS or WebSocket handshake failed, or that a peer sent nothing in time.
  virtual void on_handshake_failed(const PeerInfo&, std::string_view /*reason*/) {}
  /// Is told once when accepting starts to fail, as it does when file descriptors have run out.
  virtual void on_accept_failed(const std::string& /*reason*/) {}
};

/// Where an HttpServer listens. An empty path means none.
struct ListenOptions {
  Address address = parse_address(default_address);
  std::filesystem::path unix_socket;
  /// With these two PEM files, the TCP port also takes TLS.
  std::filesystem::path tls_certificate;
  std::filesystem::path tls_key;
};

struct HttpServerOptions {
  ListenOptions listen;
  /// If it is set, this is thrown instead of binding an address that is not loopback.
  std::optional<Error> unless_loopback;
  /// Whether a socket's first byte chooses between TLS, HTTP and frames. Otherwise all is HTTP.
  bool detects_protocol = false;
  std::size_t max_head_bytes = 0;
  /// The time from accepting a socket, or from the first byte of a later request, to the end of the
  /// request's head.
  std::chrono::milliseconds handshake_time{};
  /// The time in which a peer must read its response and hang up. Without it, the socket closes as
  /// soon as the response is written, however long that takes.
  std::optional<std::chrono::milliseconds> closing_time;
  /// The time for which nothing is sent on an accepted WebSocket before its peer is pinged.
  std::chrono::milliseconds websocket_idle_time{limits::max_websocket_idle_ms};
  HttpExchange::Times exchange_times;
  /// Whole header lines that are added to every response but those of an exchange.
  std::string common_headers;
  /// The server for RelayUpstream. It is connected to once at the start, to see that it is there.
  std::optional<Address> upstream;
};

/// The error for an address or a path that cannot be listened on.
struct ListenError : Error {
  ListenError(const std::string& place, std::string why);
  std::string reason;
};

/// Accepts sockets and serves HTTP on them.
class HttpServer {
 public:
  /// Binds and listens, or throws Error. The handler is not called until the loop runs.
  HttpServer(EventLoop& loop, HttpServerOptions options, HttpHandler& handler);
  ~HttpServer();

  /// Returns the address as it was bound: a numeric host, and a real port in place of 0.
  Address address() const;
  bool is_loopback() const;

  /// Reads the certificate and its key again. Returns false if there is none. Throws Error.
  bool reload_certificate();
  /// Closes the listening sockets and removes the Unix socket's file. Accepted sockets stay open.
  void stop_listening();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace reprise
