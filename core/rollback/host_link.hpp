// A client's end of the messages: it puts the host's log together again, and repeats its own inputs
// and checks until they are acknowledged.
#pragma once

#include <deque>

#include "rollback/messages.hpp"
#include "rollback/pace.hpp"

namespace reprise {

class HostLink {
 public:
  HostLink() = default;
  HostLink(const protocol::MatchWelcomeT& welcome, std::uint64_t tick);

  /// Gives the facts that the message completes. If it throws, nothing has changed.
  std::vector<Fact> receive(std::span<const std::uint8_t> bytes);
  std::vector<Bytes> take_messages();

  /// The highest value that each of the host's fields has had.
  const HostMessage& heard() const { return heard_; }
  /// The client has all facts of the ticks before this one.
  std::uint64_t complete_tick() const { return complete_tick_; }
  const Pace& pace() const { return pace_; }

  /// The first tick for which the host still needs an input that has not been added.
  std::uint64_t next_input_tick() const { return heard_.next_input_tick + inputs_.size(); }
  void add_input(PlayerInput input) { inputs_.push_back(std::move(input)); }
  /// Of those that are not acknowledged, in order.
  std::vector<Bytes> once_inputs_from(std::uint64_t tick) const;
  void add_check(const StateCheck& check);

 private:
  std::vector<Fact> add_to_log(std::uint64_t position, Bytes piece);
  void hear(const HostMessage& message);

  HostMessage heard_;
  std::uint64_t complete_tick_ = 0;
  Pace pace_;

  /// The log is whole up to here. `unread_` is its end, which is less than a fact.
  std::uint64_t log_position_ = 0;
  Bytes unread_;
  /// By position: the pieces that wait for an earlier one.
  std::map<std::uint64_t, Bytes> pieces_;
  /// By the position that the log must reach: the confirmed tick that then holds.
  std::map<std::uint64_t, std::uint64_t> claims_;

  /// From the host's `next_input_tick` on.
  std::deque<PlayerInput> inputs_;
  std::deque<StateCheck> checks_;
};

}  // namespace reprise
