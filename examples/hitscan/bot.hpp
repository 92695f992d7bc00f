// A client of the game, which dodges at random and shoots at what it is shown.
#pragma once

#include <random>
#include <reprise/predicting_session.hpp>
#include <reprise/reprise.hpp>

#include "game.hpp"

namespace hitscan {

using namespace reprise;

/// The tick as of which a client shows the other players.
enum class View : std::uint8_t {
  /// The last tick that is final, so the host has the very poses that the client shows.
  Confirmed,
  /// The predicted present, in which the others are only extrapolated. This is the mistake.
  Predicted,
};

/// What became of the hits that a client showed to its own player.
struct HitCounts {
  std::uint64_t predicted = 0, confirmed = 0, cancelled = 0;
};

class Bot {
 public:
  Bot(Id target, View view, std::uint32_t seed) : target_(target), view_(view), random_(seed) {}

  /// Gives one frame's input, and updates the session.
  const MatchUpdate& play(PredictingSession& session) {
    if (random_() % 6 == 0) dodge(session);
    if (++frames_ % (reload_ticks + 2) == 0) shoot(session);
    const MatchUpdate& update = session.update();
    for (const auto& [key, status, event] : update.events) {
      if (event.code != hit_code || shooter_of(event.subject) != session.player()) continue;
      if (status == EventStatus::Predicted) ++hits.predicted;
      if (status == EventStatus::Confirmed) ++hits.confirmed;
      if (status == EventStatus::Cancelled) ++hits.cancelled;
    }
    return update;
  }

  HitCounts hits;

 private:
  void dodge(PredictingSession& session) {
    const auto own = session.world().body_state(body_of(session.player()));
    const double x = own ? own->position.x : 0;
    const bool goes_right = std::abs(x) > 4 ? x < 0 : random_() % 2 == 0;
    session.hold(to_bytes(Stick{std::int8_t(goes_right ? 100 : -100), 0}));
  }

  void shoot(PredictingSession& session) {
    const World& world = session.world();
    const std::uint64_t seen_tick = allowed_tick(
        world.tick(), view_ == View::Confirmed ? world.confirmed_tick() : world.tick());
    const auto seen = world.read_past_pose(body_of(target_), seen_tick);
    if (!seen) return;
    // The bot's aim is off by up to the target's radius, so some of its hits only graze.
    const std::int64_t error_mm = std::int64_t(random_() % 601) - 300;
    const auto mm = [](double metres) { return std::int64_t(1000 * metres); };
    const auto& feet = seen->position;
    session.send_once(to_bytes(
        Shot{seen_tick, mm(feet.x) + error_mm, mm(feet.y + seen->height / 2), mm(feet.z)}));
  }

  Id target_;
  View view_;
  std::mt19937 random_;
  std::uint64_t frames_ = 0;
};

}  // namespace hitscan
