#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "reprise/protocol/framing.hpp"
#include "sessions/call.hpp"
#include "sessions/host.hpp"
#include "sessions/spectator_link.hpp"

namespace reprise {

/// The protocol state of one client: it takes bytes and gives bytes, and knows no socket. It is
/// used from one thread, on which it does no world's work. Requests are served one after another,
/// so replies keep their order.
class Session {
 public:
  /// What the session needs before `run` can do more.
  enum class Need : std::uint8_t {
    Input,
    /// A worker has its request, or the request's world is not back yet. More input is welcome
    /// meanwhile, since it may hold a Cancel.
    Worker,
    /// Too much output is waiting to be taken, or the client has spent its budget of work.
    Drain,
    /// It has ended: send the output, then close.
    Nothing,
  };

  /// `wake` is called from any thread, though never after the destructor. It may only schedule a
  /// later `run` and `take_output`.
  Session(Host& host, std::function<void()> wake);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void receive(std::span<const std::uint8_t> bytes);
  /// Serves requests until it needs something. Bad input becomes output; it does not throw.
  Need run();
  /// Takes the next bytes to send. While output is left here, the client counts as slow.
  Bytes take_output() { return outbox_->take(); }
  bool has_output() const { return outbox_->has_output(); }
  /// See Outbox::set_direct_writer. The writer is not called once the session has ended.
  void set_direct_writer(Outbox::Writer writer) { outbox_->set_direct_writer(std::move(writer)); }

  /// Stops a running step where it is, drops the waiting requests, and tells the client why.
  void end(const Error& reason);
  /// Tells the session that the client has closed its side.
  void end_of_input();

  bool is_handshake_done() const { return is_handshake_done_; }
  /// Returns what the client may spend. The handshake replaces it.
  ClientBudget& budget() const { return outbox_->budget(); }
  /// Returns whether the session serves no further request.
  bool has_ended() const { return has_ended_; }
  /// Returns whether to read on, although the session does not need input yet.
  bool has_room_for_input() const;
  /// Returns the size of the input that is waiting behind the request being served.
  std::size_t backlog_bytes() const { return reader_.buffered_bytes() + queued_bytes_; }
  std::uint64_t frames_taken() const { return frames_taken_; }
  /// Returns why the session ended, unless the client simply left.
  const std::optional<Error>& end_reason() const { return end_reason_; }

 private:
  /// A frame that waits behind the request being served.
  struct QueuedFrame {
    Bytes bytes;
    /// The request that it cancels, or 0.
    std::uint64_t cancels;
  };

  /// Returns the size limit of this client's next request.
  std::size_t max_frame_bytes() const;
  /// Returns whether a guest's next request must wait, and if so sees to it that it is woken.
  bool must_pause(std::uint64_t frames_this_run);
  bool awaits_recovery() const;
  bool begin_call();
  void look_ahead();
  void dispatch();
  void count_request();
  void list_worlds();
  /// Returns the world that serves the pass's requests, or null if there is none any more.
  std::shared_ptr<WorldActor> own_world() const;
  std::shared_ptr<WorldActor> find_world() const;
  void track_attachment(const std::shared_ptr<WorldActor>& world);
  void do_handshake(const protocol::Hello& hello);
  Grant authenticate(std::string_view token);
  void stop_serving();

  template <class Answer>
  void answer(const Answer& value);
  /// Answers with the exception that is being handled.
  void refuse();

  Host& host_;
  std::shared_ptr<Outbox> outbox_;
  FrameReader reader_;
  Reservation backlog_reservation_;
  std::uint64_t frames_taken_ = 0;

  std::deque<QueuedFrame> queued_frames_;
  std::size_t queued_bytes_ = 0;
  std::multiset<std::uint64_t> cancelled_ids_;

  std::shared_ptr<Call> call_;
  /// Whether `call_` is still to be dispatched, once a worker has checked it or its world is back.
  bool awaits_dispatch_ = false;

  Grant grant_;
  /// The world that its pass is for. The pass does not reach a later world of the same name.
  std::weak_ptr<WorldActor> own_world_;
  std::string own_world_name_;
  /// It is null unless its pass is a spectator's, and the match has a delay.
  std::shared_ptr<SpectatorLink> spectator_link_;
  /// The worlds that must be told when the client has gone.
  std::map<std::string, std::weak_ptr<WorldActor>> attachments_;

  double rate_limit_tokens_ = 0;
  std::optional<Time> last_request_time_;
  /// When the timer that ends a pause fires.
  Time pause_end_;

  bool is_handshake_done_ = false;
  bool has_ended_ = false;
  bool has_sent_end_reason_ = false;
  std::optional<Error> end_reason_;
};

}  // namespace reprise
