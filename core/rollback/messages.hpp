// The messages between a host and its peers; docs/reference/match-messages.md has their layout.
//
// They are packed by hand, since each repeats all that is unacknowledged: as FlatBuffers tables the
// inputs of one round trip would not fit in a packet. One function lists each message's fields, for
// writing and for reading.
#pragma once

#include <optional>
#include <span>

#include "rollback/timeline.hpp"

namespace reprise {

/// The hash and digest of one confirmed tick.
struct StateCheck {
  std::uint64_t tick = 0, hash = 0, digest = 0;
};

struct PeerMessage {
  std::uint64_t peer = 0;
  /// Counts the ticks of the peer's clock, from 1.
  std::uint64_t frame = 0;
  /// How much of the host's log the peer has.
  std::uint64_t log_position = 0;
  std::uint64_t first_input_tick = 0;
  /// The inputs of consecutive ticks, from `first_input_tick` on.
  std::vector<PlayerInput> inputs;
  /// The tick of the check before these, or 0 if the peer holds none that is older.
  std::uint64_t previous_check_tick = 0;
  std::vector<StateCheck> checks;
};

struct HostMessage {
  std::uint64_t peer = 0;
  std::uint64_t tick = 0;
  /// All entries of the ticks before `confirmed_tick` are in the log before `log_end`.
  std::uint64_t confirmed_tick = 0, log_end = 0;
  /// These acknowledge the peer's inputs and checks.
  std::uint64_t next_input_tick = 0, checked_tick = 0;
  /// The peer's latest frame, and the host's tick when that arrived.
  std::uint64_t echoed_frame = 0, echo_tick = 0;
  /// Each is 0 if there is none. No check is of tick 0.
  std::uint64_t desync_tick = 0, wanted_tick = 0;
  /// 1 once the peer should rejoin, as when the host has its state.
  std::uint64_t reported = 0;
  /// A piece of the log, which may start and end within an entry.
  std::uint64_t log_position = 0;
  Bytes log;
};

/// The most bytes that a message takes apart from its inputs, checks and log.
inline constexpr std::size_t message_head_bytes = 112;
/// The most bytes that one input takes in a message.
std::size_t message_bytes(const PlayerInput& input);
inline constexpr std::size_t check_message_bytes = 24;

Bytes encode_message(const PeerMessage& message);
Bytes encode_message(const HostMessage& message);
/// Both decoders accept untrusted bytes.
PeerMessage decode_peer_message(std::span<const std::uint8_t> bytes);
HostMessage decode_host_message(std::span<const std::uint8_t> bytes);

void append_entry(const TimelineEntry& entry, Bytes& log);
/// Decodes the whole entries at the start of any bytes, and gives how many bytes they took.
std::size_t decode_entries(std::span<const std::uint8_t> log, std::vector<TimelineEntry>& entries,
                           std::size_t most = SIZE_MAX);
/// The same for bytes that must end with a whole entry.
std::vector<TimelineEntry> decode_all_entries(std::span<const std::uint8_t> log,
                                              std::size_t most = SIZE_MAX);

/// Starts a list that has all entries from `tick` on, though that tick may be confirmed. The mark
/// is an input of player 0, which changes nothing for a peer that does not know it.
void append_start_mark(std::uint64_t tick, Bytes& log);
/// Removes that mark and returns its tick, if the entries start with one.
std::optional<std::uint64_t> take_start_mark(std::vector<TimelineEntry>& entries);

/// An aligned copy of any bytes that are a size-prefixed Batch which a match may carry.
Bytes verified_batch(std::span<const std::uint8_t> bytes);
/// Throws for a command of a verified batch that no world would take.
void check_scheduled_commands(std::span<const std::uint8_t> batch);
/// Throws for a command that only a match's own timeline may give.
void check_leaves_players_alone(protocol::Action action);

}  // namespace reprise
