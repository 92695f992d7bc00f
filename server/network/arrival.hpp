#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "network/http_routes.hpp"
#include "network/network.hpp"
#include "network/socket_stream.hpp"

namespace reprise {

/// A socket until it is known what it speaks. The first byte tells TLS, HTTP and frames apart. This
/// answers HTTP itself, and hands frames and WebSocket over to a Connection.
class Arrival final : public Peer, public std::enable_shared_from_this<Arrival> {
 public:
  /// `transport` is Tcp or Unix.
  Arrival(Network& network, Socket socket, Caller caller, Transport transport);

  void start();
  void shut_down() override { close(); }
  void close() override;

 private:
  enum class Stage : std::uint8_t { Silent, Negotiating, Reading, Responding, Gone };

  /// A handler that calls `step`, unless the stage has changed meanwhile.
  template <class Step>
  Stream::Done in_this_stage(Step step);
  void set_deadline(std::chrono::steady_clock::time_point time);
  void on_deadline();

  void on_first_byte();
  void read_more();
  void on_read(std::size_t size);
  void serve_http(std::string_view head);
  void respond(const HttpResponse& response, bool with_body = true);
  void send_and_close(bool waits_for_hang_up);
  void await_hang_up();
  void hand_over();
  void refuse(std::string_view reason);

  Network& network_;
  Caller caller_;
  Transport transport_;
  Stage stage_ = Stage::Silent;
  /// The port has a certificate, and this client has not used it.
  bool lacks_tls_;
  boost::asio::steady_timer timer_;
  /// Until it moves into `stream_`.
  Socket socket_;
  std::unique_ptr<Stream> stream_;

  std::array<std::uint8_t, 2048> chunk_{};
  std::string input_;
  std::string output_;
};

}  // namespace reprise
