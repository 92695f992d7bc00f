#pragma once

#include <array>
#include <vector>

#include "platform/network/http_server.hpp"
#include "platform/network/tls.hpp"

namespace reprise {

/// What all the connections of one HttpServer share.
struct HttpServerContext {
  EventLoop& loop;
  HttpServerOptions options;
  HttpHandler& handler;
  std::optional<Tls> tls;
  std::vector<Socket::endpoint_type> upstream;
};

/// One accepted socket, until its last HTTP request is answered or its stream goes to the handler.
class HttpConnection final : public OpenSocket,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(const HttpServerContext& server, Socket socket, PeerInfo peer);

  void start();
  void shut_down() override;
  void close() override;

 private:
  enum class Stage : std::uint8_t {
    Silent,
    Negotiating,
    Reading,
    Exchanging,
    Responding,
    Relaying,
    Gone
  };

  /// Returns a handler that calls `step`, unless the stage has changed in the meantime.
  Stream::Done in_this_stage(Stream::Done step);
  /// Returns such a handler that closes the connection instead if the operation has failed.
  Stream::Done on_success(std::function<void(std::size_t)> step);
  void set_deadline(std::chrono::steady_clock::time_point time);
  void on_deadline();

  void on_first_byte();
  void read_more();
  void on_read(std::size_t size);
  void serve_request(std::string_view head);
  void start_exchange(HttpRequest request, std::size_t head_bytes, const StartExchange& action);
  void resume(std::string input);
  void reject_request(unsigned status, std::string reason);
  void respond(HttpResponse response);
  void send_and_close(bool waits_for_hang_up);
  void await_hang_up();
  void relay(std::string head);
  void pump(Stream& from, Stream& to, std::vector<std::uint8_t>& buffer);
  void release_stream();
  void fail_handshake(std::string_view reason);

  const HttpServerContext& server_;
  PeerInfo peer_;
  Stage stage_ = Stage::Silent;
  Timer timer_;
  /// A socket that has no stream yet: first the peer's, and later any to the upstream server.
  Socket socket_;
  std::unique_ptr<Stream> stream_;
  std::unique_ptr<Stream> upstream_;
  std::shared_ptr<HttpExchange> exchange_;
  /// Whether an exchange has been served, after which only HTTP can follow.
  bool is_kept_alive_ = false;

  std::array<std::uint8_t, 2048> chunk_{};
  std::string input_;
  std::string output_;
  std::vector<std::uint8_t> to_upstream_, from_upstream_;
};

}  // namespace reprise
