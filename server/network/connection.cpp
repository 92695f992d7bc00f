#include "network/connection.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "reprise/protocol/framing.hpp"

namespace reprise {
namespace {

/// Most clients send only small requests, and a connection has its chunk even while it is idle.
constexpr std::size_t first_chunk_bytes = 512, full_chunk_bytes = 16384;

}  // namespace

Connection::Connection(Network& network, std::unique_ptr<Stream> stream, PeerInfo peer)
    : network_(network),
      stream_(std::move(stream)),
      peer_(std::move(peer)),
      timer_(network.loop),
      chunk_(first_chunk_bytes),
      magic_to_drop_(peer_.transport == Transport::WebSocket ? connection_magic.size() : 0),
      session_(network.host, [this] { schedule(); }) {}

template <class Work>
void Connection::pump_after(Work work) {
  if (is_closed_) return;
  try {
    work();
    if (!is_closed_) pump();
  } catch (const std::exception& fault) {
    close();
    network_.host.options().log(LogLevel::Error, "connection_failed",
                                {{"peer", peer_.address}, {"reason", fault.what()}});
  }
}

void Connection::start(std::span<const std::uint8_t> input) {
  pump_after([&] { take_input(input); });
}

void Connection::end(const Error& reason) {
  session_.end(reason);
  schedule();
}

void Connection::shut_down() {
  is_shutting_down_ = true;
  end(Error(ErrorCode::Io, "", "the server is stopping"));
}

void Connection::schedule() {
  if (is_scheduled_.exchange(true)) return;
  // A worker must never be the one to destroy the connection, so it holds only a weak pointer.
  network_.loop.post([weak = weak_from_this()] {
    if (const auto self = weak.lock()) {
      self->is_scheduled_ = false;
      self->pump_after([] {});
    }
  });
}

void Connection::take_input(std::span<const std::uint8_t> bytes) {
  network_.metrics.bytes_received += bytes.size();
  session_.receive(bytes);
}

Session::Need Connection::run_session() {
  const std::uint64_t frames_before = session_.frames_taken();
  const Session::Need need = session_.run();
  // Spinning pays for an owner that steps in a loop. For a guest it would be work outside any
  // budget.
  if (need == Session::Need::Worker && session_.frames_taken() != frames_before &&
      !session_.budget().is_guest()) {
    network_.expects_work = true;
  }
  // A socket that only waits to be closed is among the first to make way for a new one.
  set_client(session_.is_handshake_done() && !session_.has_ended());
  return need;
}

void Connection::set_client(bool is_client) {
  if (is_client != std::exchange(is_client_, is_client)) network_.set_client(peer_, is_client);
}

void Connection::pump() {
  const Session::Need need = run_session();
  // A write that ends at once has no handler to give the session its next turn.
  if (write() && sending_.empty() && (need == Session::Need::Drain || session_.has_output())) {
    schedule();
  }
  if (sending_.empty())
    session_.set_direct_writer([this](Frame frame) { return write_for_worker(frame); });
  if (need == Session::Need::Input || session_.has_room_for_input()) read();

  // A request that a worker still has is given the same time to end as the client has to read.
  if (session_.has_ended()) {
    // With Io the client has left, or the server is stopping.
    const std::optional<Error>& end_reason = session_.end_reason();
    if (deadline_ != Deadline::Closing && end_reason && end_reason->code() != ErrorCode::Io) {
      network_.count_refusal(peer_, end_reason->what());
    }
    set_deadline(Deadline::Closing);
    if (need == Session::Need::Nothing && sending_.empty() && !session_.has_output()) finish();
  } else if (!is_client_) {
    set_deadline(Deadline::Handshake);
  } else {
    const bool in_frame = need == Session::Need::Input && session_.backlog_bytes() > 0;
    set_deadline(in_frame ? Deadline::WholeFrame : Deadline::None);
  }
}

void Connection::read() {
  if (input_has_ended_ || std::exchange(is_reading_, true)) return;
  stream_->read_some(chunk_, [self = shared_from_this()](Stream::Status status, std::size_t size) {
    // This includes the next read, which copies the bytes at once if they are there.
    std::optional<WorkMeter> meter;
    if (size >= first_chunk_bytes)
      meter.emplace(self->network_.host.executor(), self->session_.budget());
    self->pump_after([&] {
      self->is_reading_ = false;
      if (size > 0) self->take_input({self->chunk_.data(), size});
      if (size == self->chunk_.size()) self->chunk_.resize(full_chunk_bytes);
      if (status) {
        self->input_has_ended_ = true;
        self->session_.end_of_input();
      }
    });
  });
}

bool Connection::write() {
  if (!sending_.empty() || is_finishing_) return false;
  Bytes output = session_.take_output();
  if (output.empty()) return false;
  std::size_t start = std::exchange(magic_to_drop_, 0);
  network_.metrics.bytes_sent += output.size() - start;
  start += stream_->try_write(std::span(output).subspan(start));
  if (start == output.size()) return true;

  sending_ = std::move(output);
  stream_->write(std::span(sending_).subspan(start),
                 [self = shared_from_this()](Stream::Status status, std::size_t) {
                   self->sending_ = Bytes();
                   if (status) self->close();
                   self->pump_after([] {});
                 });
  return true;
}

std::size_t Connection::write_for_worker(Frame frame) {
  const std::size_t written = stream_->try_write(frame);
  network_.metrics.bytes_sent += written;
  return written;
}

void Connection::finish() {
  // Closing with input unread resets the connection, which can cost the client its last replies.
  if (has_finished_ && (input_has_ended_ || is_shutting_down_)) return close();
  if (std::exchange(is_finishing_, true)) return;
  stream_->finish([self = shared_from_this()](Stream::Status status, std::size_t) {
    self->has_finished_ = true;
    if (status) self->close();
    self->pump_after([] {});
  });
}

void Connection::set_deadline(Deadline deadline) {
  const std::uint64_t frame = deadline == Deadline::WholeFrame ? session_.frames_taken() : 0;
  if (deadline == deadline_ && frame == deadline_frame_) return;
  deadline_ = deadline;
  deadline_frame_ = frame;
  if (deadline == Deadline::None) return timer_.cancel();

  const ServerLimits& allowed = network_.server_limits();
  const auto time = deadline == Deadline::WholeFrame ? allowed.frame_time : allowed.closing_time;
  timer_.set(deadline == Deadline::Handshake ? peer_.handshake_deadline
                                             : std::chrono::steady_clock::now() + time,
             [self = shared_from_this()] { self->on_deadline(); });
}

void Connection::on_deadline() {
  if (deadline_ == Deadline::Closing) return close();
  const bool handshake = deadline_ == Deadline::Handshake;
  const auto time =
      handshake ? network_.server_limits().handshake_time : network_.server_limits().frame_time;
  end(Error(ErrorCode::LimitExceeded, "",
            std::string(handshake ? "the handshake" : "a frame") + " was not complete after " +
                std::to_string(time.count()) + " ms (" +
                (handshake ? "--max-handshake-ms)" : "--max-frame-ms)")));
}

void Connection::close() {
  if (std::exchange(is_closed_, true)) return;
  const auto self = shared_from_this();
  set_client(false);
  network_.pending.erase(peer_.number);
  set_deadline(Deadline::None);
  // First, so that no worker writes to a socket that is closed.
  session_.end_of_input();
  stream_->close();
}

}  // namespace reprise
