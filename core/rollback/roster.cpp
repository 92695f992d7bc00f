#include "rollback/roster.hpp"

namespace reprise {
namespace {

/// The last of the player's seats that began by the tick.
template <class Seats>
auto* seat_at(Seats& seats, Id player, std::uint64_t tick) {
  const auto after = seats.upper_bound({player, tick});
  const bool found = after != seats.begin() && std::prev(after)->first.first == player;
  return found ? &std::prev(after)->second : nullptr;
}

void take_next_input(Id player, Roster::Seat& seat, PlayerInput input, Roster::Publish publish) {
  const std::uint64_t tick = seat.next++;
  if (input.held == seat.held && input.once.empty()) return;
  seat.held = input.held;
  publish({.tick = tick, .kind = FactKind::Input, .sender = player, .input = std::move(input)});
}

void take_early_inputs(Id player, Roster::Seat& seat, Roster::Publish publish) {
  while (!seat.early.empty() && seat.early.begin()->first == seat.next)
    take_next_input(player, seat, std::move(seat.early.extract(seat.next).mapped()), publish);
}

}  // namespace

const Roster::Seat* Roster::find(Id player) const { return seat_at(seats_, player, no_tick); }

void Roster::join(Id player, std::uint64_t tick, Bytes held) {
  seats_[{player, tick}] = {.joined = tick, .next = tick, .held = std::move(held)};
}

void Roster::leave(Id player, std::uint64_t tick) {
  Seat& seat = *seat_at(seats_, player, no_tick);
  seat.left = tick;
  seat.early.erase(seat.early.lower_bound(tick), seat.early.end());
}

bool Roster::add_input(Id player, std::uint64_t tick, const PlayerInput& input, Publish publish) {
  Seat* seat = seat_at(seats_, player, tick);
  if (seat == nullptr || tick < seat->next || tick >= seat->left) return false;
  if (tick > seat->next) return seat->early.try_emplace(tick, input).second;
  take_next_input(player, *seat, input, publish);
  take_early_inputs(player, *seat, publish);
  return true;
}

std::uint64_t Roster::substitute_before(std::uint64_t tick, protocol::Substitute with,
                                        Publish publish) {
  std::uint64_t count = 0;
  for (auto& [key, seat] : seats_) {
    for (; seat.next < std::min(tick, seat.left); ++count) {
      take_next_input(key.first, seat, {with == protocol::Substitute::Repeat ? seat.held : Bytes{}},
                      publish);
      take_early_inputs(key.first, seat, publish);
    }
  }
  return count;
}

std::uint64_t Roster::awaited_tick(Id player) const {
  for (auto entry = seats_.lower_bound({player, 0});
       entry != seats_.end() && entry->first.first == player; ++entry) {
    if (entry->second.next < entry->second.left) return entry->second.next;
  }
  return no_tick;
}

std::uint64_t Roster::first_incomplete_tick() const {
  std::uint64_t first = no_tick;
  for (const auto& [key, seat] : seats_) {
    if (seat.next < seat.left) first = std::min(first, seat.next);
  }
  return first;
}

void Roster::forget_before(std::uint64_t tick) {
  std::erase_if(seats_, [&](const auto& entry) { return entry.second.left < tick; });
}

}  // namespace reprise
