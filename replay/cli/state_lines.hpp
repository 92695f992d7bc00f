#pragma once

#include <string>

#include "reprise/world.hpp"

namespace reprise::cli {

/// Makes the lines of `reprise run --json`.
class StateLines {
 public:
  /// Keeps the events of the world's last step for the next line.
  void note_events(const World& world);
  /// The world as it is, with the events noted since the line before.
  std::string take_line(const World& world);

 private:
  std::string events_;
};

}  // namespace reprise::cli
