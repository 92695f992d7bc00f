#include "connection.hpp"

#include <algorithm>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <chrono>
#include <utility>

#include "reprise/protocol/address.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

using SocketStatus = boost::system::error_code;

std::string peer_of(const Connection::Socket& socket) {
  SocketStatus status;
  const auto endpoint = socket.remote_endpoint(status);
  return status ? "a client" : format_address({endpoint.address().to_string(), endpoint.port()});
}

}  // namespace

Connection::Connection(Socket socket, Host& host, std::function<void(Connection&)> on_closed)
    : socket_(std::move(socket)),
      timer_(socket_.get_executor()),
      options_(host.options()),
      on_closed_(std::move(on_closed)),
      peer_(peer_of(socket_)),
      session_(host, [this, executor = socket_.get_executor()] {
        boost::asio::post(executor, [weak = weak_from_this()] {
          if (const auto self = weak.lock()) self->pump();
        });
      }) {}

void Connection::start() {
  SocketStatus status;
  status = socket_.set_option(boost::asio::ip::tcp::no_delay(true), status);
  if (status) return close();
  schedule();
}

void Connection::end(const Error& reason) {
  session_.end(reason);
  schedule();
}

void Connection::shut_down(const Error& reason) {
  waits_for_hang_up_ = false;
  end(reason);
}

void Connection::schedule() {
  if (std::exchange(is_scheduled_, true)) return;
  boost::asio::post(socket_.get_executor(), [self = shared_from_this()] {
    self->is_scheduled_ = false;
    self->pump();
  });
}

void Connection::pump() {
  if (is_scheduled_ || !socket_.is_open()) return;
  const Session::Need need = session_.run();

  write();
  if (need == Session::Need::Input || has_room_for_input()) read();

  if (need == Session::Need::Nothing) {
    watch(Deadline::Closing);
    if (!sending_.empty()) return;
    // Closing with input unread resets the connection, which can cost the client its last replies.
    SocketStatus status;
    status = socket_.shutdown(Socket::shutdown_send, status);
    if (status || input_has_ended_ || !waits_for_hang_up_) close();
  } else if (!session_.has_shaken_hands()) {
    watch(Deadline::Handshake);
  } else {
    const bool in_frame = need == Session::Need::Input && session_.backlog_bytes() > 0;
    watch(in_frame ? Deadline::Frame : Deadline::None);
  }
}

bool Connection::has_room_for_input() const {
  // A hang-up arrives behind all that the client sent before it, so only reading reveals it. That
  // matters while a request holds or awaits a world, and is worth as much memory as one frame.
  return session_.backlog_bytes() <
         (session_.is_serving() ? std::max(options_.limits.frame_bytes, limits::max_backlog_bytes)
                                : limits::max_backlog_bytes);
}

void Connection::read_what_has_arrived() {
  SocketStatus status;
  std::size_t left = socket_.available(status);
  while (left > 0 && !status && has_room_for_input()) {
    const std::size_t size = socket_.read_some(boost::asio::buffer(chunk_, left), status);
    session_.receive({chunk_.data(), size});
    left -= size;
  }
}

void Connection::read() {
  if (input_has_ended_ || std::exchange(is_reading_, true)) return;
  socket_.async_read_some(boost::asio::buffer(chunk_),
                          [self = shared_from_this()](SocketStatus status, std::size_t size) {
                            self->is_reading_ = false;
                            self->session_.receive({self->chunk_.data(), size});
                            if (status) {
                              self->input_has_ended_ = true;
                              self->session_.end_of_input();
                            } else if (self->session_.is_serving()) {
                              // One chunk for each slice is too slow where a tick is long.
                              self->read_what_has_arrived();
                            }
                            self->pump();
                          });
}

void Connection::write() {
  if (!sending_.empty()) return;
  sending_ = session_.take_output();
  if (sending_.empty()) return;
  boost::asio::async_write(socket_, boost::asio::buffer(sending_),
                           [self = shared_from_this()](SocketStatus status, std::size_t) {
                             self->sending_ = Bytes();
                             if (status) self->close();
                             self->pump();
                           });
}

void Connection::watch(Deadline deadline) {
  const std::uint64_t frame = deadline == Deadline::Frame ? session_.frames_taken() : 0;
  if (deadline == deadline_ && frame == deadline_frame_) return;
  deadline_ = deadline;
  deadline_frame_ = frame;
  const std::uint64_t serial = ++deadline_serial_;
  timer_.cancel();
  if (deadline == Deadline::None) return;

  const ServerLimits& allowed = options_.limits;
  timer_.expires_after(deadline == Deadline::Handshake ? allowed.handshake_time
                       : deadline == Deadline::Frame   ? allowed.frame_time
                                                       : allowed.closing_time);
  timer_.async_wait([self = shared_from_this(), serial](SocketStatus) {
    if (serial == self->deadline_serial_) self->on_deadline();
  });
}

void Connection::on_deadline() {
  if (deadline_ == Deadline::Closing) return close();
  const bool handshake = deadline_ == Deadline::Handshake;
  const auto time = handshake ? options_.limits.handshake_time : options_.limits.frame_time;
  end(Error(ErrorCode::LimitExceeded, "",
            std::string(handshake ? "the handshake" : "a frame") + " was not complete after " +
                std::to_string(time.count()) + " ms"));
}

void Connection::close() {
  if (!socket_.is_open()) return;
  session_.end_of_input();
  if (session_.ending() && waits_for_hang_up_) {
    options_.log(LogLevel::Warning, "connection_ended",
                 {{"peer", peer_}, {"cause", session_.ending()->what()}});
  }
  watch(Deadline::None);
  socket_ = Socket(socket_.get_executor());
  on_closed_(*this);
}

}  // namespace reprise
