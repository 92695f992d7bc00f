// The players, as the rules see them.
#pragma once

#include <algorithm>
#include <vector>

#include "reprise/protocol/players_generated.h"

namespace reprise {

using Player = protocol::PlayerT;

/// In a list that is in id order: the player, or else where it belongs.
template <class Players>
auto place_of_player(Players& players, std::uint64_t id) {
  return std::ranges::lower_bound(players, id, {}, &Player::id);
}

/// Null if there is none.
template <class Players>
auto* find_player(Players& players, std::uint64_t id) {
  const auto place = place_of_player(players, id);
  return place != players.end() && place->id == id ? &*place : nullptr;
}

inline void end_players_tick(std::vector<Player>& players) {
  std::erase_if(players, [](const Player& player) { return player.leaving; });
  for (Player& player : players) player.once.clear();
}

}  // namespace reprise
