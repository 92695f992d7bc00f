#include "rollback/peers.hpp"

#include <algorithm>

#include "reprise/limits.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

constexpr std::size_t log_trim_step_bytes = 16384;

void freeze_state(Peers::Peer& peer, const World& world, std::uint64_t tick) {
  DesyncReport& report = peer.desync.value();
  const World& past = world.at(tick);
  peer.own_state_bytes = past.snapshot_without_geometry().size();
  report.host_state = past.snapshot();
  report.state_tick = tick;
}

bool same_kind(Id player, Id other) { return (player == 0) == (other == 0); }

}  // namespace

std::string describe(const DesyncReport& report) {
  std::string text = report.player != 0 ? "player " + std::to_string(report.player)
                                        : "spectator " + std::to_string(report.peer);
  text += " first differs from the host at tick " + std::to_string(report.tick);
  text += report.host_hash != report.peer_hash ? ", in the hash" : ", in the digest alone";
  if (report.host_state.empty())
    return text + "; no states were kept, since the host was waiting for too many others";
  if (report.oversized_state_bytes > 0) {
    return text + "; its state of " + std::to_string(report.oversized_state_bytes) +
           " bytes was not kept, since the limit is " +
           std::to_string(limits::max_peer_state_ratio) + " times the size of the host's";
  }
  if (report.peer_state.empty()) return text + "; it did not send its state";
  text += report.state_tick == report.tick
              ? "; "
              : "; at tick " + std::to_string(report.state_tick) + ", ";
  const auto& differences = report.comparison.differences;
  if (differences.empty()) return text + "the state that it sent is the same as the host's";
  return text + "with the host as A: " + describe(differences.front());
}

const Peers::Peer& Peers::at(std::uint64_t peer) const {
  const auto found = peers_.find(peer);
  if (found == peers_.end()) {
    refuse("peer", std::to_string(peer) + " is not connected to the match; join again",
           ErrorCode::NotFound);
  }
  return found->second;
}

bool Peers::all_checked(std::uint64_t tick) const {
  return std::ranges::all_of(peers_, [&](const auto& entry) {
    const Peer& peer = entry.second;
    return peer.checked_tick >= tick && (!peer.desync || peer.reported);
  });
}

void Peers::check_room(Id player) const {
  const auto replaced = [&](const auto& entry) {
    return player != 0 && entry.second.player == player;
  };
  if (peers_.size() < limits::max_match_peers || std::ranges::any_of(peers_, replaced)) return;
  refuse("", "the match has its limit of " + std::to_string(limits::max_match_peers) + " peers",
         ErrorCode::LimitExceeded);
}

void Peers::remove_player(Id player) {
  const auto found =
      std::ranges::find(peers_, player, [](const auto& entry) { return entry.second.player; });
  if (found != peers_.end()) remove(found->first);
}

std::uint64_t Peers::add(Id player, std::uint64_t tick) {
  if (player != 0) remove_player(player);
  peers_[++last_peer_] = {.player = player, .log_position = log_end(), .checked_tick = tick};
  return last_peer_;
}

void Peers::remove(std::uint64_t number) {
  const auto found = peers_.find(number);
  if (found == peers_.end()) return;
  if (found->second.desync && !found->second.reported) report(found->second);
  peers_.erase(found);
}

void Peers::publish(const TimelineEntry& entry) {
  append_entry(entry, log_);
  if (log_.size() >= trim_at_bytes_) trim_log();
}

void Peers::trim_log() {
  std::uint64_t needed = log_end();
  for (auto next = peers_.begin(); next != peers_.end();) {
    const auto& [number, peer] = *next++;
    if (log_end() - peer.log_position > limits::max_match_log_bytes) {
      remove(number);
    } else {
      needed = std::min(needed, peer.log_position);
    }
  }
  log_.erase(log_.begin(), log_.begin() + std::ptrdiff_t(needed - log_start_));
  log_start_ = needed;
  trim_at_bytes_ = log_.size() + log_trim_step_bytes;
}

void Peers::invalidate_from(std::uint64_t tick) {
  for (auto& [number, peer] : peers_) peer.invalid_from = std::min(peer.invalid_from, tick);
}

void Peers::add_check(const StateCheck& check) {
  if (checks_.size() == limits::max_kept_checks) checks_.pop_front();
  checks_.push_back(check);
}

void Peers::receive(const PeerMessage& message, const World& world, MatchStatistics& statistics) {
  Peer& peer = peers_.at(message.peer);
  peer.log_position = std::clamp(message.log_position, peer.log_position, log_end());
  if (message.frame > peer.frame) {
    peer.frame = message.frame;
    peer.frame_arrival_tick = world.tick();
  }
  // A message that has overtaken another waits for its repeat, so that the first mismatch is found.
  if (message.previous_check_tick <= peer.checked_tick) compare(message, world, statistics);
}

void Peers::compare(const PeerMessage& message, const World& world, MatchStatistics& statistics) {
  Peer& peer = peers_.at(message.peer);
  for (const StateCheck& theirs : message.checks) {
    if (theirs.tick <= peer.checked_tick || theirs.tick > world.confirmed_tick()) continue;
    peer.checked_tick = theirs.tick;
    const auto own = std::ranges::lower_bound(checks_, theirs.tick, {}, &StateCheck::tick);
    if (peer.desync || own == checks_.end() || own->tick != theirs.tick) continue;
    ++statistics.checks_compared;
    if (own->hash == theirs.hash && own->digest == theirs.digest) continue;
    ++statistics.desyncs;
    const bool may_freeze = may_freeze_for(peer);
    peer.desync = DesyncReport{message.peer, peer.player, theirs.tick,  own->hash,
                               own->digest,  theirs.hash, theirs.digest};
    if (may_freeze) {
      freeze_state(peer, world, std::max(theirs.tick, world.oldest_tick()));
    } else {
      report(peer);
    }
  }
}

bool Peers::may_freeze_for(const Peer& peer) const {
  const auto frozen = std::ranges::count_if(peers_, [&](const auto& entry) {
    const Peer& other = entry.second;
    return other.desync && !other.reported && same_kind(peer.player, other.player);
  });
  return frozen < (peer.player != 0 ? limits::max_frozen_player_states
                                    : limits::max_frozen_spectator_states);
}

std::vector<Bytes> Peers::messages_for(std::uint64_t number, const World& world,
                                       std::uint64_t next_input_tick) const {
  const Peer& peer = at(number);
  HostMessage message{.peer = number,
                      .tick = world.tick(),
                      .confirmed_tick = std::min(world.confirmed_tick(), peer.invalid_from),
                      .log_end = log_end(),
                      .next_input_tick = next_input_tick,
                      .checked_tick = peer.checked_tick,
                      .echoed_frame = peer.frame,
                      .echo_tick = peer.frame_arrival_tick,
                      .desync_tick = peer.desync ? peer.desync->tick : 0,
                      .wanted_tick = peer.desync ? peer.desync->state_tick : 0,
                      .reported = peer.reported || peer.invalid_from != no_tick ? 1U : 0U,
                      .log_position = peer.log_position};
  std::vector<Bytes> messages;
  do {
    const auto rest = std::span(log_).subspan(std::size_t(message.log_position - log_start_));
    const auto piece =
        rest.first(std::min(rest.size(), limits::max_match_message_bytes - message_head_bytes));
    message.log.assign(piece.begin(), piece.end());
    messages.push_back(encode_message(message));
    message.log_position += piece.size();
  } while (message.log_position < log_end() && messages.size() < limits::max_match_messages);
  return messages;
}

void Peers::receive_state(std::uint64_t number, std::uint64_t tick,
                          std::span<const std::uint8_t> state, const World& world) {
  if (!at(number).desync) refuse("", "the host has not asked for this peer's state");
  Peer& peer = peers_.at(number);
  if (peer.reported) return;
  DesyncReport& desync = *peer.desync;
  if (tick < desync.tick || tick > world.confirmed_tick())
    refuse("tick", std::to_string(tick) + " is not a confirmed tick since the desync");
  if (tick != desync.state_tick && tick < world.oldest_tick()) {
    // It has left both rings, so ask for one that is still in them.
    freeze_state(peer, world, world.confirmed_tick());
    return;
  }
  const std::size_t own_bytes = tick == desync.state_tick
                                    ? peer.own_state_bytes
                                    : world.at(tick).snapshot_without_geometry().size();
  if (state.size() > limits::max_peer_state_ratio * own_bytes + limits::peer_state_slack_bytes) {
    // This is no error, since an honest peer's world may have run away, and it must still rejoin.
    desync.oversized_state_bytes = state.size();
    report(peer);
    return;
  }
  Bytes own = tick == desync.state_tick ? desync.host_state : world.at(tick).snapshot();
  try {
    desync.comparison = compare_snapshots(own, state);
  } catch (const Error& error) {
    refuse("state", error.cause(), error.code());
  }
  desync.state_tick = tick;
  desync.host_state = std::move(own);
  desync.peer_state.assign(state.begin(), state.end());
  report(peer);
}

void Peers::report(Peer& peer) {
  peer.reported = true;
  const DesyncReport rest{.tick = peer.desync->tick, .state_tick = peer.desync->state_tick};
  // Each holds two snapshots, and nobody may be taking them.
  const auto waiting = std::ranges::count_if(
      reports_, [&](const DesyncReport& other) { return same_kind(peer.player, other.player); });
  if (std::size_t(waiting) < limits::max_waiting_desync_reports)
    reports_.push_back(std::move(*peer.desync));
  peer.desync = rest;
}

}  // namespace reprise
