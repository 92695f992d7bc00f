// Trackers, debug drawing and the host's job system.
#include <cstddef>

#include "c_api/boundary.hpp"
#include "reprise/body_tracker.hpp"
#include "world/facade/world_access.hpp"
#include "world/queries/drawing.hpp"

using namespace reprise;
using namespace reprise::c_api;

struct reprise_tracker {
  BodyTracker tracker;
};

namespace {

// The TypeScript package reads the struct by these offsets.
static_assert(sizeof(reprise_moved_body) == 128 && offsetof(reprise_moved_body, added) == 120);

reprise_vec3 frame_vector(const plain::Vec3& v) { return {v.x, v.y, v.z}; }
reprise_quat frame_rotation(const plain::Quat& q) { return {q.x, q.y, q.z, q.w}; }
reprise_debug_colour frame_colour(plain::DebugColour c) {
  return {c.red, c.green, c.blue, c.alpha};
}

reprise_moved_body moved_body_to_c(const plain::MovedBody& body) {
  return {body.id,
          frame_vector(body.pose.position),
          frame_rotation(body.pose.rotation),
          frame_vector(body.previous.position),
          frame_rotation(body.previous.rotation),
          body.added ? 1U : 0U};
}

plain::DebugDrawOptions draw_options_from_c(const reprise_debug_drawing& given) {
  if (given.size < sizeof given)
    refuse("size", "is too small; start from REPRISE_DEBUG_DRAWING_INIT");
  if (given.flags >= 2 * REPRISE_DRAW_WHEELS)
    refuse("flags", "has one that this build does not know");
  if (given.max_lines > 0) required("lines", given.lines);
  if (given.max_triangles > 0) required("triangles", given.triangles);
  const auto has = [&](std::uint32_t flag) { return (given.flags & flag) != 0; };
  plain::DebugDrawOptions options{.wire_shapes = has(REPRISE_DRAW_WIRE_SHAPES),
                                  .solid_shapes = has(REPRISE_DRAW_SOLID_SHAPES),
                                  .bounds = has(REPRISE_DRAW_BOUNDS),
                                  .contacts = has(REPRISE_DRAW_CONTACTS),
                                  .joints = has(REPRISE_DRAW_JOINTS),
                                  .centres_of_mass = has(REPRISE_DRAW_CENTRES_OF_MASS),
                                  .velocities = has(REPRISE_DRAW_VELOCITIES),
                                  .characters = has(REPRISE_DRAW_CHARACTERS),
                                  .wheels = has(REPRISE_DRAW_WHEELS),
                                  .max_lines = given.max_lines,
                                  .max_triangles = given.max_triangles,
                                  .round_sides = given.round_sides,
                                  .marker_size = given.marker_size};
  if (given.region != nullptr) {
    const auto& [low, high] = *given.region;
    options.region = plain::DebugRegion{{low.x, low.y, low.z}, {high.x, high.y, high.z}};
  }
  drawing::check_options(options);
  return options;
}

}  // namespace

std::shared_ptr<ThreadPool> reprise::c_api::pool_on_jobs(std::uint32_t threads,
                                                         reprise_submit_job submit, void* user) {
  if (submit == nullptr) refuse("submit", "is NULL");
  return std::make_shared<ThreadPool>(
      threads, [submit, user](ThreadPool::Job job) { submit(user, job.function, job.argument); });
}

reprise_status reprise_tracker_create(reprise_tracker** tracker) {
  return guarded([&] {
    required("tracker", tracker) = nullptr;
    *tracker = std::make_unique<reprise_tracker>().release();
  });
}

void reprise_tracker_destroy(reprise_tracker* tracker) { delete tracker; }

reprise_status reprise_tracker_update(reprise_tracker* tracker, reprise_world* world) {
  return guarded(
      [&] { required("tracker", tracker).tracker.update(required("world", world).read()); });
}

reprise_status reprise_tracker_moved(reprise_tracker* tracker, reprise_moved_body* items,
                                     size_t item_size, size_t capacity, size_t* count) {
  return guarded([&] {
    write_list(required("tracker", tracker).tracker.moved(), moved_body_to_c, items, item_size,
               capacity, count);
  });
}

reprise_status reprise_tracker_removed(reprise_tracker* tracker, const uint64_t** ids,
                                       size_t* count) {
  return guarded([&] {
    const std::span<const Id> removed = required("tracker", tracker).tracker.removed();
    required("ids", ids) = removed.data();
    required("count", count) = removed.size();
  });
}

reprise_status reprise_debug_draw(reprise_world* world, reprise_debug_drawing* drawing) {
  return guarded([&] {
    const World& shown = required("world", world).read();
    reprise_debug_drawing& out = required("drawing", drawing);
    const auto options = within("drawing", [&] { return draw_options_from_c(out); });
    out.line_count = out.triangle_count = 0;
    const auto line = [&](const plain::DebugLine& item) {
      out.lines[out.line_count++] = {frame_vector(item.from), frame_vector(item.to),
                                     frame_colour(item.colour)};
    };
    const auto triangle = [&](const plain::DebugTriangle& item) {
      out.triangles[out.triangle_count++] = {frame_vector(item.a), frame_vector(item.b),
                                             frame_vector(item.c), frame_colour(item.colour)};
    };
    const bool truncated =
        drawing::draw_world(WorldAccess::state(shown), options, {line, triangle});
    out.truncated = truncated ? 1 : 0;
  });
}

reprise_status reprise_world_set_job_system(reprise_world* world, uint32_t threads,
                                            reprise_submit_job submit, void* user) {
  return guarded([&] {
    WorldCore& core = WorldAccess::core(required("world", world).own());
    core.options.threads = pool_on_jobs(threads, submit, user);
    core.state->use_threads(core.options.threads);
  });
}
