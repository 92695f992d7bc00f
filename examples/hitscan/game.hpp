// What the hitscan game's rules and its clients agree on.
#pragma once

#include <algorithm>
#include <cstdint>

namespace hitscan {

using Id = std::uint64_t;

inline constexpr Id max_players = 8, floor_body = 1;
inline constexpr double walk_m_per_s = 5, eye_height_m = 1.6, range_m = 100;
/// How far back a player may claim to have looked. It is 400 ms, which covers a round trip of
/// 150 ms with jitter and loss. It is also how long after taking cover a player can be hit.
inline constexpr std::uint32_t max_rewind_ticks = 24;
/// This is longer than the match's `event_slack_ticks`, so two hits are never taken for one.
inline constexpr std::uint64_t reload_ticks = 8;
inline constexpr std::uint64_t hit_code = 1;

constexpr Id body_of(Id player) { return 100 + player; }
/// A hit's event says who hit whom. A count of hits would change when a rollback adds an earlier
/// one.
constexpr std::uint64_t hit_subject(Id shooter, Id victim) { return 100 * shooter + victim; }
constexpr Id shooter_of(std::uint64_t subject) { return subject / 100; }

/// The held part of an input. Each axis goes from -100 to 100.
struct Stick {
  std::int8_t x, z;
};

/// The once part of an input. It has only whole numbers, so that any bytes are a valid shot.
struct Shot {
  /// The tick as of which the shooter saw the other players.
  std::uint64_t seen_tick;
  /// The point under the crosshair.
  std::int64_t x_mm, y_mm, z_mm;
};

struct Memory {
  /// Both are by player.
  std::uint64_t loaded_tick[max_players + 1], score[max_players + 1];
};

/// Returns the tick that a player gets who claims at the tick `now` to have seen `claimed`.
inline std::uint64_t allowed_tick(std::uint64_t now, std::uint64_t claimed) {
  return std::clamp(claimed, now - std::min<std::uint64_t>(now, max_rewind_ticks), now);
}

}  // namespace hitscan
