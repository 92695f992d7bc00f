// A subscriber's copy of a world.
#pragma once

#include <cstdint>
#include <map>

#include "reprise/protocol/wire_generated.h"
#include "reprise/world.hpp"

namespace reprise {

struct BodyMirror {
  void apply(const protocol::UpdateT& update) {
    if (update.complete) bodies.clear();
    for (const protocol::BodyState& body : update.bodies) bodies[body.id()] = body;
    for (const Id id : update.destroyed) bodies.erase(id);
    tick = update.tick;
  }

  /// The world hash, as determinism.md defines it.
  std::uint64_t hash() const {
    std::uint64_t sum = 0xcbf29ce484222325;
    const auto add = [&](auto value) {
      const auto* bytes = reinterpret_cast<const std::uint8_t*>(&value);
      for (std::size_t i = 0; i < sizeof value; ++i) sum = (sum ^ bytes[i]) * 0x100000001b3;
    };
    const auto add_reals = [&](std::initializer_list<double> values) {
      const bool is_single = precision() == protocol::Precision::Single;
      for (const double value : values) is_single ? add(static_cast<float>(value)) : add(value);
    };
    for (const auto& [id, body] : bodies) {
      add(body.position());
      const protocol::Quat& q = body.rotation();
      add_reals({q.x(), q.y(), q.z(), q.w()});
      if (!body.awake()) continue;
      for (const protocol::Vec3& v : {body.linear_velocity(), body.angular_velocity()}) {
        add_reals({v.x(), v.y(), v.z()});
      }
    }
    return sum;
  }

  std::map<Id, protocol::BodyState> bodies;
  std::uint64_t tick = 0;
};

}  // namespace reprise
