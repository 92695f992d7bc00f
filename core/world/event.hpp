#pragma once

#include <tuple>

#include "reprise/protocol/results_generated.h"
#include "world/pair.hpp"

namespace reprise {

using EventKind = protocol::EventKind;

struct Event {
  EventKind kind = EventKind::ContactBegin;
  /// A sensor comes first, whatever its id.
  ContactKey key;
  std::uint32_t triangle = 0;

  /// The order in which a tick reports events. Ends come before begins, so that a contact of an id
  /// which is destroyed and made again ends first.
  friend bool operator<(const Event& a, const Event& b) {
    return std::tuple(rank(a.kind), a.key, a.triangle) <
           std::tuple(rank(b.kind), b.key, b.triangle);
  }

 private:
  static int rank(EventKind kind) {
    switch (kind) {
      case EventKind::ContactEnd:
        return 0;
      case EventKind::ContactBegin:
        return 1;
      case EventKind::SensorEnd:
        return 2;
      case EventKind::SensorBegin:
        break;
    }
    return 3;
  }
};

}  // namespace reprise
