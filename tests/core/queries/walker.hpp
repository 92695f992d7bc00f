// A world with one character in it.
#pragma once

#include "core/queries/json_world.hpp"

namespace reprise::mechanics {

/// Body 1, with its top at a height of 0.
inline std::string level_floor(V origin = {}) {
  return fixed_body(1, origin + V{0, -1, 0}, box({40, 1, 40}));
}

struct Walker {
  static constexpr int id = 100;
  World world;

  /// `more` is further keys of the character.
  Walker(const std::string& bodies, V feet, const std::string& more = "",
         const std::string& geometry = "")
      : world(world_with(fill(R"("geometry": [$], "bodies": [$],
                                 "characters": [{"id": $, "position": $, $}])",
                              geometry, bodies, id, feet, more))) {}

  protocol::CharacterStateT state() const { return world.character(id).value(); }
  V feet() const { return read(state().position); }
  V position_of(Id body) const { return read(world.body(body).value().position()); }
  bool awake() const { return world.body(id).value().awake(); }
  void move(V velocity, double jump = 0) {
    send(world,
         fill(R"("move_character": {"body": $, "velocity": $, "jump": $})", id, velocity, jump));
  }
  /// Gives the number of ticks that ended in the air.
  int run(int ticks) {
    int airborne = 0;
    for (int i = 0; i < ticks; ++i) {
      world.step();
      airborne += state().grounded ? 0 : 1;
    }
    world.validate();
    return airborne;
  }
};

}  // namespace reprise::mechanics
