#include "support/playback.hpp"

#include <bit>

#include "support/field_locations.hpp"

namespace reprise::support {
namespace {

std::vector<std::uint64_t> take_readings(const RandomScenario& scenario, const World& world) {
  std::vector<std::uint64_t> readings = world.changed_bodies();
  for (const protocol::EventT& event : world.events()) {
    readings.insert(readings.end(), {event.tick, std::uint64_t(event.kind), event.body_a,
                                     event.body_b, event.shape_a, event.shape_b, event.triangle});
  }
  for (const ScenarioRay& ray : scenario.rays) {
    const protocol::HitT hit =
        world.cast_ray(ray.origin, ray.translation).value_or(protocol::HitT{});
    readings.insert(readings.end(), {hit.body, hit.shape, hit.triangle});
    for (const double real : {hit.fraction, hit.point.x(), hit.point.y(), hit.point.z(),
                              hit.normal.x(), hit.normal.y(), hit.normal.z()}) {
      readings.push_back(std::bit_cast<std::uint64_t>(real));
    }
  }
  return readings;
}

}  // namespace

Observations play(const RandomScenario& scenario, World world, const Playback& playback) {
  Observations observations;
  for (const auto& batches : scenario.ticks) {
    TickObservation& observation = observations.emplace_back();
    playback.before_commands(world);
    for (const ScenarioBatch& sent : batches) {
      if (const auto error = refusal_of([&] { playback.apply(world, sent.batch); })) {
        observation.refusals += std::string(error->what()) + "\n";
      }
    }
    playback.step(world);
    observation.snapshot = world.snapshot();
    observation.readings = take_readings(scenario, world);
  }
  return observations;
}

Observations play(const RandomScenario& scenario, const Playback& playback) {
  return play(scenario, world_of(scenario.scene), playback);
}

std::string snapshot_difference(const Bytes& a, const Bytes& b) {
  if (a == b) return "";
  const auto left = field_locations<protocol::Snapshot>(a),
             right = field_locations<protocol::Snapshot>(b);
  for (std::size_t i = 0; i < left.size() && i < right.size(); ++i) {
    const FieldLocation& location = left[i];
    if (location.path != right[i].path)
      return "one has " + location.path + ", the other " + right[i].path;
    if (!location.type->is_scalar() || location.path == "hash" || location.path == "digest")
      continue;
    if (std::memcmp(&a[location.offset], &b[right[i].offset], location.type->size) != 0) {
      return location.path + " differs";
    }
  }
  return "the snapshots' bytes differ";
}

std::string difference(const Observations& a, const Observations& b) {
  if (a.size() != b.size()) return "the lengths differ";
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::string found = snapshot_difference(a[i].snapshot, b[i].snapshot);
    if (found.empty() && a[i].readings != b[i].readings) found = "the readings differ";
    if (a[i].refusals != b[i].refusals) found = a[i].refusals + " against " + b[i].refusals;
    if (!found.empty()) return "at tick " + std::to_string(i + 1) + ": " + found;
  }
  return "";
}

}  // namespace reprise::support
