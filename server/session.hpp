#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "host.hpp"
#include "reprise/protocol/framing.hpp"
#include "step_job.hpp"

namespace reprise {

/// One client's conversation: bytes in, bytes out. It knows no socket and no clock.
///
/// Requests are served one after another, so replies keep their order.
class Session {
 public:
  /// What the session needs before `run` can do more.
  enum class Need : std::uint8_t {
    Input,
    /// Another slice.
    Time,
    /// The world is serving another session. `wake` is called when it is free.
    Turn,
    /// Too much output is waiting to be taken.
    Drain,
    /// It has ended: send the output, then close.
    Nothing,
  };

  /// `wake` may only schedule a later call of `run`.
  Session(Host& host, std::function<void()> wake);

  void receive(std::span<const std::uint8_t> bytes);
  /// Serves requests until it needs something. Bad input becomes output; it does not throw.
  Need run(const SliceIsOver& slice_is_over);
  Bytes take_output();

  /// Stops a running step where it is, drops the waiting requests, and tells the client why.
  void end(const Error& reason);
  /// The client has closed its side.
  void end_of_input();

  bool has_shaken_hands() const { return has_shaken_hands_; }
  /// Whether a request has begun and is not yet answered.
  bool is_serving() const { return request_ != nullptr; }
  /// Input that no request being served accounts for.
  std::size_t backlog_bytes() const { return reader_.buffered_bytes(); }
  std::uint64_t frames_taken() const { return frames_taken_; }
  /// Why the session ended, unless the client simply left.
  const std::optional<Error>& ending() const { return ending_; }

 private:
  bool take_frame();
  void read_request();
  /// Returns what the request still needs, if it is not yet answered.
  std::optional<Need> serve(const SliceIsOver& slice_is_over);
  bool serve_without_world();
  bool take_turn();
  void serve_in_one_go(HostedWorld& hosted);
  protocol::WelcomeT shake_hands(const protocol::Hello& hello);

  template <class Answer>
  void answer(Answer value);
  void refuse(const Error& error);
  void send(std::uint64_t id, protocol::OutcomeUnion outcome);
  void release_request();

  Host& host_;
  std::function<void()> wake_;
  FrameReader reader_;
  std::uint64_t frames_taken_ = 0;
  Bytes output_;
  bool has_sent_magic_ = false;
  bool has_shaken_hands_ = false;
  bool has_ended_ = false;
  std::optional<Error> ending_;

  // The request being served. Each member depends on those above it.
  Bytes frame_;
  std::uint64_t request_id_ = 0;
  const protocol::Request* request_ = nullptr;
  std::optional<Turn> turn_;
  std::optional<StepJob> step_;
};

}  // namespace reprise
