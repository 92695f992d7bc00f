#pragma once

#include <string>

#include "reprise/world.hpp"

namespace reprise {

/// The files of one desync report.
struct DesyncFiles {
  std::string world;
  /// The player whose peer differed, or 0 for a spectator.
  Id player = 0;
  /// The start of each file's name, which is WORLD.tickN.playerN.peerN.
  std::string stem;
  Bytes host_state;
  /// This is empty if the peer sent no state.
  Bytes peer_state;
  std::string text;
};

}  // namespace reprise
