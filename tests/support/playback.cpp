#include "support/playback.hpp"

#include <bit>

#include "support/sites.hpp"

namespace reprise::support {
namespace {

std::vector<std::uint64_t> take_readings(const Story& story, const World& world) {
  std::vector<std::uint64_t> readings = world.changed_bodies();
  for (const protocol::EventT& event : world.events()) {
    readings.insert(readings.end(), {event.tick, std::uint64_t(event.kind), event.body_a,
                                     event.body_b, event.shape_a, event.shape_b, event.triangle});
  }
  for (const StoryRay& ray : story.rays) {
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

Film play(const Story& story, World world, const Playback& playback) {
  Film film;
  for (const auto& batches : story.ticks) {
    Shot& shot = film.emplace_back();
    playback.before_commands(world);
    for (const StoryBatch& sent : batches) {
      if (const auto error = refusal_of([&] { playback.apply(world, sent.batch); })) {
        shot.refusals += std::string(error->what()) + "\n";
      }
    }
    playback.step(world);
    shot.snapshot = world.snapshot();
    shot.readings = take_readings(story, world);
  }
  return film;
}

Film play(const Story& story, const Playback& playback) {
  return play(story, world_of(story.scene), playback);
}

std::string snapshot_difference(const Bytes& a, const Bytes& b) {
  if (a == b) return "";
  const auto left = sites_of<protocol::Snapshot>(a), right = sites_of<protocol::Snapshot>(b);
  for (std::size_t i = 0; i < left.size() && i < right.size(); ++i) {
    const Site& site = left[i];
    if (site.path != right[i].path) return "one has " + site.path + ", the other " + right[i].path;
    if (!site.type->is_scalar() || site.path == "hash" || site.path == "digest") continue;
    if (std::memcmp(&a[site.offset], &b[right[i].offset], site.type->size) != 0) {
      return site.path + " differs";
    }
  }
  return "the snapshots' bytes differ";
}

std::string difference(const Film& a, const Film& b) {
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
