// Each tick's exact body states, which a recording stores as differences.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/protocol/recording_generated.h"
#include "reprise/world.hpp"

namespace reprise {

/// The bodies as of the last Keyframe or Tick record. Writer and reader each keep one.
class StoredStates {
 public:
  void reset(const protocol::Snapshot& keyframe);
  void add(const protocol::TickStates& difference);
  /// Packs the difference between these states and the world's, and then updates these. Names are
  /// compared only if commands could have changed them.
  flatbuffers::Offset<protocol::TickStates> advance_to(const World& world, bool had_commands,
                                                       flatbuffers::FlatBufferBuilder& builder);

  std::vector<protocol::BodyState> bodies() const;
  std::string_view name(Id id) const;

 private:
  struct Body {
    protocol::BodyState state;
    std::string name;
  };

  std::map<Id, Body> bodies_;
};

}  // namespace reprise
