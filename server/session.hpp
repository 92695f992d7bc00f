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

#include "call.hpp"
#include "host.hpp"
#include "reprise/protocol/framing.hpp"

namespace reprise {

/// One client's conversation: bytes in, bytes out. It knows no socket, and it is used from one
/// thread, on which it does no world's work.
///
/// Requests are served one after another, so replies keep their order.
class Session {
 public:
  /// What the session needs before `run` can do more.
  enum class Need : std::uint8_t {
    Input,
    /// A worker has its request. More input is welcome meanwhile, since it may hold a Cancel.
    Worker,
    /// Too much output is waiting to be taken.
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
  /// While output is left here, the client counts as slow.
  Bytes take_output() { return outbox_->take(); }
  /// See Outbox::lend. The end of the session ends the loan.
  void lend(Outbox::Writer writer) { outbox_->lend(std::move(writer)); }

  /// Stops a running step where it is, drops the waiting requests, and tells the client why.
  void end(const Error& reason);
  /// The client has closed its side.
  void end_of_input();

  bool has_shaken_hands() const { return has_shaken_hands_; }
  /// Whether a request has begun and `run` has not yet seen it answered.
  bool is_serving() const { return call_ != nullptr; }
  /// Input that no request being served accounts for.
  std::size_t backlog_bytes() const { return reader_.buffered_bytes() + bytes_ahead_; }
  std::uint64_t frames_taken() const { return frames_taken_; }
  /// Of this client's next request.
  std::size_t max_frame_bytes() const;
  /// Why the session ended, unless the client simply left.
  const std::optional<Error>& ending() const { return ending_; }

 private:
  /// A frame that waits behind the request being served.
  struct FrameAhead {
    Bytes bytes;
    /// The request that it cancels, or 0.
    std::uint64_t cancels;
  };

  bool begin_call();
  void look_ahead();
  void dispatch();
  void count_request();
  std::shared_ptr<HostedWorld> find_world() const;
  void note_attachment(const std::shared_ptr<HostedWorld>& world);
  protocol::WelcomeT shake_hands(const protocol::Hello& hello);
  Grant authenticate(std::string_view token);
  void stop_serving();

  template <class Answer>
  void answer(const Answer& value);
  void refuse(const Error& error);

  Host& host_;
  std::shared_ptr<Outbox> outbox_;
  FrameReader reader_;
  std::uint64_t frames_taken_ = 0;

  std::deque<FrameAhead> ahead_;
  std::size_t bytes_ahead_ = 0;
  std::multiset<std::uint64_t> cancelled_ids_;

  std::shared_ptr<Call> call_;
  /// Whether a worker had `call_` only to check it.
  bool awaits_check_ = false;

  Grant grant_;
  /// Of its pass. A later world of the same name is another.
  std::weak_ptr<HostedWorld> own_world_;
  std::string own_world_name_;
  /// The worlds that must hear when the client has gone.
  std::map<std::string, std::weak_ptr<HostedWorld>> attachments_;

  double request_allowance_ = 0;
  std::optional<Time> last_request_time_;

  bool has_shaken_hands_ = false;
  bool has_ended_ = false;
  bool has_said_why_ = false;
  std::optional<Error> ending_;
};

}  // namespace reprise
