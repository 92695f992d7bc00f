// A client of the game, which dodges at random and shoots at what it is shown.
#pragma once

#include <random>

#include "game.hpp"
#include "reprise/predicting_session.hpp"

namespace hitscan {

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

template <class Input>
Bytes write_input(const Input& input) {
  Bytes bytes(sizeof input);
  std::memcpy(bytes.data(), &input, sizeof input);
  return bytes;
}

/// Returns where to draw a player, or null if it was not there at that tick.
inline std::unique_ptr<protocol::PastPoseT> pose_to_draw(const World& world, Id player,
                                                         std::uint64_t tick) {
  protocol::ReadPastPoseT read;
  read.body = body_of(player);
  read.tick = tick;
  protocol::QueryT query;
  query.kind.Set(read);
  return world.query(query).past_pose;
}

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
      if (status == protocol::EventStatus::Predicted) ++hits.predicted;
      if (status == protocol::EventStatus::Confirmed) ++hits.confirmed;
      if (status == protocol::EventStatus::Cancelled) ++hits.cancelled;
    }
    return update;
  }

  HitCounts hits;

 private:
  void dodge(PredictingSession& session) {
    const auto own = session.world().body(body_of(session.player()));
    const double x = own ? own->position().x() : 0;
    const bool goes_right = std::abs(x) > 4 ? x < 0 : random_() % 2 == 0;
    session.hold(write_input(Stick{std::int8_t(goes_right ? 100 : -100), 0}));
  }

  void shoot(PredictingSession& session) {
    const World& world = session.world();
    const std::uint64_t seen_tick =
        allowed_tick(world, view_ == View::Confirmed ? world.confirmed_tick() : world.tick());
    const auto seen = pose_to_draw(world, target_, seen_tick);
    if (!seen) return;
    // The bot's aim is off by up to the target's radius, so some of its hits only graze.
    const std::int64_t error_mm = std::int64_t(random_() % 601) - 300;
    const auto mm = [](double metres) { return std::int64_t(1000 * metres); };
    const protocol::Vec3& feet = seen->position;
    session.send_once(write_input(
        Shot{seen_tick, mm(feet.x()) + error_mm, mm(feet.y() + seen->height / 2), mm(feet.z())}));
  }

  Id target_;
  View view_;
  std::mt19937 random_;
  std::uint64_t frames_ = 0;
};

}  // namespace hitscan
