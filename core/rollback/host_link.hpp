// A client's end of the message exchange. It reassembles the host's log, and resends its own inputs
// and checks until they are acknowledged.
#pragma once

#include <deque>

#include "rollback/messages.hpp"
#include "rollback/time_sync.hpp"

namespace reprise {

class HostLink {
 public:
  HostLink() = default;
  HostLink(const protocol::MatchWelcomeT& welcome, std::uint64_t tick);

  /// Gives the entries that the message completes. If it throws, nothing has changed.
  std::vector<TimelineEntry> receive(std::span<const std::uint8_t> bytes);
  std::vector<Bytes> take_messages();

  /// The highest value that each of the host's fields has had.
  const HostMessage& latest() const { return latest_; }
  /// The client has all entries of the ticks before this one.
  std::uint64_t complete_tick() const { return complete_tick_; }
  /// Whether the host's clock stood still at the welcome, and the host has not stepped since.
  bool is_waiting() const { return latest_.tick < running_from_; }
  const TimeSync& time_sync() const { return sync_; }

  /// The first tick for which the host still needs an input that has not been added.
  std::uint64_t next_input_tick() const { return latest_.next_input_tick + inputs_.size(); }
  void add_input(PlayerInput input) { inputs_.push_back(std::move(input)); }
  /// Returns the unacknowledged one-off inputs from `tick` on, in order.
  std::vector<Bytes> once_inputs_from(std::uint64_t tick) const;
  void add_check(const StateCheck& check);

 private:
  std::vector<TimelineEntry> add_to_log(std::uint64_t position, Bytes piece);
  void take_header(const HostMessage& message);

  HostMessage latest_;
  std::uint64_t complete_tick_ = 0;
  /// The first of the host's ticks that shows its clock to be running.
  std::uint64_t running_from_ = 0;
  TimeSync sync_;

  /// The log has arrived without gaps up to here. `unread_` is its tail, which is less than one
  /// entry.
  std::uint64_t log_position_ = 0;
  Bytes unread_;
  /// The pieces of the log that wait for an earlier one, by position.
  std::map<std::uint64_t, Bytes> pieces_;
  /// For each log position, the tick that is confirmed once the log has arrived up to there.
  std::map<std::uint64_t, std::uint64_t> confirmations_;

  /// The unacknowledged inputs, from the host's `next_input_tick` on.
  std::deque<PlayerInput> inputs_;
  std::deque<StateCheck> checks_;
};

}  // namespace reprise
