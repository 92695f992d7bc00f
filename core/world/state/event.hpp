#pragma once

#include <algorithm>
#include <tuple>

#include "reprise/protocol/results_generated.h"
#include "world/state/pair.hpp"

namespace reprise {

using EventKind = protocol::EventKind;

inline bool is_joint_event(EventKind kind) {
  return kind == EventKind::JointBreak || kind == EventKind::JointOverload;
}

struct Event {
  EventKind kind = EventKind::ContactBegin;
  /// A sensor comes first, whatever its id.
  ContactKey key;
  std::uint32_t triangle = 0;
  /// Of a hit.
  Position point{};
  Vec3 normal{};
  Real speed = 0;
  Id joint = 0;
  /// Of a game's event.
  std::uint64_t code = 0, subject = 0;

  /// The order in which a tick reports events. Ends come before begins, so that a contact of an id
  /// which is destroyed and made again ends first.
  friend bool operator<(const Event& a, const Event& b) {
    return std::tuple(rank(a.kind), a.joint, a.key, a.triangle, a.code, a.subject) <
           std::tuple(rank(b.kind), b.joint, b.key, b.triangle, b.code, b.subject);
  }

 private:
  static std::ptrdiff_t rank(EventKind kind) {
    constexpr EventKind order[] = {
        EventKind::ContactEnd, EventKind::ContactBegin,  EventKind::Hit,  EventKind::CharacterCrush,
        EventKind::SensorEnd,  EventKind::SensorBegin,   EventKind::Wake, EventKind::Sleep,
        EventKind::JointBreak, EventKind::JointOverload, EventKind::Game};
    static_assert(std::size(order) == std::size_t(EventKind::MAX) + 1);
    // Those of joints are one run, in the order of their ids.
    return std::ranges::find(order, is_joint_event(kind) ? EventKind::JointBreak : kind) - order;
  }
};

}  // namespace reprise
