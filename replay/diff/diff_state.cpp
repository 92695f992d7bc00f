#include "diff/diff_state.hpp"

#include <algorithm>
#include <ranges>

namespace reprise {
namespace {

/// An upper bound on the number of version differences that can be listed before the first state
/// difference.
constexpr std::size_t version_fields = 8;

bool is_about_state(const StateDifference& difference) {
  const bool is_cache_revision =
      difference.level == DifferenceLevel::Cache && difference.field == "simulation_revision";
  return difference.level != DifferenceLevel::Header &&
         difference.level != DifferenceLevel::Summary && !is_cache_revision;
}

KnownState only_bodies(const KnownState& state) {
  return KnownState::of_bodies(
      state.bodies(), [&](Id id) { return state.body_name(id); }, state.table().precision());
}

}  // namespace

KnownState KnownState::of_bodies(std::span<const protocol::BodyState> bodies,
                                 const std::function<std::string_view(Id)>& name_of,
                                 protocol::Precision precision) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<protocol::BodyRecord>> records;
  records.reserve(bodies.size());
  protocol::BodyRecordT record;
  for (const protocol::BodyState& body : bodies) {
    record.id = body.id();
    record.name = name_of(body.id());
    record.type = body.type();
    record.awake = body.awake();
    record.position = body.position();
    record.rotation = body.rotation();
    record.linear_velocity = body.linear_velocity();
    record.angular_velocity = body.angular_velocity();
    records.push_back(protocol::BodyRecord::Pack(builder, &record));
  }
  const auto list = builder.CreateVector(records);
  protocol::SnapshotBuilder snapshot(builder);
  snapshot.add_precision(precision);
  snapshot.add_bodies(list);
  protocol::FinishSizePrefixedSnapshotBuffer(builder, snapshot.Finish());
  return {{builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()}, false};
}

std::vector<protocol::BodyState> KnownState::bodies() const {
  const auto or_zero = []<class Value>(const Value* value) { return value ? *value : Value(); };
  std::vector<protocol::BodyState> states;
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(table().bodies()); ++i) {
    const protocol::BodyRecord& body = *table().bodies()->Get(i);
    states.emplace_back(body.id(), or_zero(body.position()), or_zero(body.rotation()),
                        or_zero(body.awake() ? body.linear_velocity() : nullptr),
                        or_zero(body.awake() ? body.angular_velocity() : nullptr), body.type(),
                        body.awake());
  }
  return states;
}

std::string_view KnownState::body_name(Id id) const {
  const auto* records = table().bodies();
  const auto places = std::views::iota(std::size_t{0}, flatbuffers::VectorLength(records));
  const auto record = [&](std::size_t place) {
    return records->Get(flatbuffers::uoffset_t(place));
  };
  const auto found =
      std::ranges::lower_bound(places, id, {}, [&](std::size_t i) { return record(i)->id(); });
  if (found == places.end() || record(*found)->id() != id) return {};
  return flatbuffers::GetStringView(record(*found)->name());
}

DiffStates compare_whole(const KnownState& a, const KnownState& b, std::size_t max_listed) {
  DiffStates states{a.table().tick(), a.whole, compare_snapshots(a.bytes, b.bytes, max_listed), {}};
  for (const Id id : states.comparison.bodies) {
    if (states.bodies.size() == max_listed) break;
    const std::string_view name = a.body_name(id);
    states.bodies.push_back({id, std::string(name.empty() ? b.body_name(id) : name)});
  }
  return states;
}

std::optional<DiffStates> compare_known(const KnownState& a, const KnownState& b,
                                        std::uint64_t tick, std::size_t max_listed) {
  if (a.whole != b.whole) return compare_known(only_bodies(a), only_bodies(b), tick, max_listed);
  DiffStates states = compare_whole(a, b, max_listed + version_fields);
  std::vector<StateDifference>& differences = states.comparison.differences;
  if (std::ranges::none_of(differences, is_about_state)) return std::nullopt;
  differences.resize(std::min(differences.size(), max_listed));
  states.bodies.resize(std::min(states.bodies.size(), max_listed));
  states.tick = tick;
  return states;
}

}  // namespace reprise
