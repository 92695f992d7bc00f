#include "saved_states.hpp"

#include <utility>

#include "data_folder.hpp"
#include "in_field.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {

void SavedStates::save(std::string_view name, const World& world, std::size_t max_count) {
  in_field("name", [&] { check_hosted_name(name); });
  if (states_.size() >= max_count && !states_.contains(name)) {
    throw Error(ErrorCode::LimitExceeded, "name",
                "a world keeps at most " + std::to_string(max_count) + " saved states");
  }
  State state{world.snapshot_without_geometry(), {}};
  for (const std::uint64_t content : world.geometry_hashes()) {
    std::shared_ptr<const Bytes>& data = state.geometry[content];
    for (auto other = states_.begin(); other != states_.end() && !data; ++other) {
      const auto found = other->second.geometry.find(content);
      if (found != other->second.geometry.end()) data = found->second;
    }
    if (!data) data = std::make_shared<Bytes>(world.geometry_data(content));
  }
  states_.insert_or_assign(std::string(name), std::move(state));
}

SavedStates::Map::const_iterator SavedStates::find(std::string_view name) const {
  const auto found = states_.find(name);
  if (found != states_.end()) return found;
  throw Error(ErrorCode::NotFound, "name", "there is no saved state " + excerpt(name));
}

World SavedStates::load(std::string_view name, const WorldOptions& options) const {
  const State& state = find(name)->second;
  return World::from_snapshot(state.snapshot, options, [&](std::uint64_t content) {
    return std::span<const std::uint8_t>(*state.geometry.at(content));
  });
}

void SavedStates::drop(std::string_view name) { states_.erase(find(name)); }

}  // namespace reprise
