#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>
#include "reprise/limits.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// SavedStates keeps states of worlds in memory under names. The states share their geometry with
/// the worlds that they came from, and outlive them. A call that is refused throws Error for the
/// field `name`.
class SavedStates {
 public:
  /// Keeps the world's state in place of any other of that name. A new name is refused once there
  /// are `max_count` states.
  void save(std::string_view name, const World& world,
            std::size_t max_count = limits::max_saved_states);
  /// Makes a new world, with no history, from the state of that name.
  World load(std::string_view name, WorldOptions options = {}) const;
  /// Forgets the state of that name.
  void drop(std::string_view name);
  /// Returns the names of all the states, sorted.
  std::vector<std::string> names() const;
  /// Returns the number of bytes of memory that the states keep alive. Each geometry counts once,
  /// even if a world uses it too.
  std::size_t bytes() const { return bytes_; }

 private:
  struct State;
  void count_bytes();

  std::map<std::string, std::shared_ptr<const State>, std::less<>> states_;
  std::size_t bytes_ = 0;
};

}  // namespace reprise
