#pragma once

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "session.hpp"

namespace reprise {

/// Carries a Session over a TCP socket, and gives it its time and its deadlines.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Socket = boost::asio::ip::tcp::socket;

  /// `on_closed` is called once, after which the connection does nothing more.
  Connection(Socket socket, Host& host, std::function<void(Connection&)> on_closed);

  void start();
  /// Tells the client why, and closes once it has hung up or its time to do so has passed.
  void end(const Error& reason);
  /// The same, but closes as soon as the output is sent.
  void shut_down(const Error& reason);

 private:
  enum class Deadline : std::uint8_t { None, Handshake, Frame, Closing };

  void schedule();
  void pump();
  bool has_room_for_input() const;
  void read();
  void read_what_has_arrived();
  void write();
  void watch(Deadline deadline);
  void on_deadline();
  void close();

  Socket socket_;
  boost::asio::steady_timer timer_;
  const ServerOptions& options_;
  std::function<void(Connection&)> on_closed_;
  std::string peer_;
  Session session_;

  std::array<std::uint8_t, 32768> chunk_;
  /// What the write that is under way sends. Empty between writes.
  Bytes sending_;
  bool is_scheduled_ = false;
  bool is_reading_ = false;
  bool input_has_ended_ = false;
  bool waits_for_hang_up_ = true;

  Deadline deadline_ = Deadline::None;
  /// Which frame a Frame deadline is for.
  std::uint64_t deadline_frame_ = 0;
  /// Tells the timer's current wait from one that had already fired when it was replaced.
  std::uint64_t deadline_serial_ = 0;
};

}  // namespace reprise
