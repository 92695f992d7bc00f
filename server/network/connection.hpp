#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "network/network.hpp"
#include "platform/network/stream.hpp"
#include "sessions/session.hpp"

namespace reprise {

/// Carries a Session over a stream, and gives it its deadlines.
class Connection final : public OpenSocket, public std::enable_shared_from_this<Connection> {
 public:
  Connection(Network& network, std::unique_ptr<Stream> stream, PeerInfo peer);

  /// `input` is what has been read of the stream so far.
  void start(std::span<const std::uint8_t> input);
  /// Tells the client why, and closes once it has hung up or its time to do so has passed.
  void end(const Error& reason);
  void shut_down() override;
  void close() override;

 private:
  enum class Deadline : std::uint8_t { None, Handshake, WholeFrame, Closing };

  /// Any thread may call this.
  void schedule();
  /// Runs `work` and then all that can be done now. A fault closes only this connection.
  template <class Work>
  void pump_after(Work work);
  void pump();
  Session::Need run_session();
  void set_client(bool is_client);
  void take_input(std::span<const std::uint8_t> bytes);
  void read();
  /// Returns whether any output was taken from the session.
  bool write();
  /// Any thread may call this, while it is the session's direct writer.
  std::size_t write_for_worker(Frame frame);
  void finish();
  void set_deadline(Deadline deadline);
  void on_deadline();

  Network& network_;
  std::unique_ptr<Stream> stream_;
  PeerInfo peer_;
  Timer timer_;

  /// The buffer for reads. It grows the first time that it is full.
  Bytes chunk_;
  /// The bytes of the write in progress. It is empty between writes.
  Bytes sending_;
  /// A WebSocket's own handshake takes the place of the magic.
  std::size_t magic_to_drop_;
  std::atomic<bool> is_scheduled_ = false;
  bool is_client_ = false;
  bool is_reading_ = false;
  bool input_has_ended_ = false;
  bool is_finishing_ = false;
  bool has_finished_ = false;
  bool is_shutting_down_ = false;
  bool is_closed_ = false;

  Deadline deadline_ = Deadline::None;
  /// The number of the frame that a WholeFrame deadline is for.
  std::uint64_t deadline_frame_ = 0;

  /// This comes last, so that no worker calls `schedule` once the other members are gone.
  Session session_;
};

}  // namespace reprise
