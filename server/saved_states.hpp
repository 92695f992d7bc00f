#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "reprise/world.hpp"

namespace reprise {

/// The named states of a hosted world. They are kept apart from the World, which every load
/// replaces, and they share their geometry. An Error's field is `name`.
class SavedStates {
 public:
  /// In place of any other of that name.
  void save(std::string_view name, const World& world, std::size_t max_count);
  World load(std::string_view name, const WorldOptions& options) const;
  void drop(std::string_view name);

 private:
  struct State {
    Bytes snapshot;
    std::map<std::uint64_t, std::shared_ptr<const Bytes>> geometry;
  };
  using Map = std::map<std::string, State, std::less<>>;

  Map::const_iterator find(std::string_view name) const;

  Map states_;
};

}  // namespace reprise
