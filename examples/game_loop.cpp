// A game's frame, without a window: a display at 144 Hz shows a world that ticks at 60 Hz.
#include <iostream>
#include <map>

#include "reprise/body_tracker.hpp"
#include "reprise/debug_draw.hpp"
#include "reprise/json.hpp"
#include "reprise/plain/math.hpp"
#include "reprise/reprise.hpp"

using namespace reprise;

constexpr const char* level = R"({"bodies": [
  {"id": 1, "type": "static", "shapes": [{"box": {"half_extents": [9, 0.5, 9]}}]},
  {"id": 2, "position": [0, 3, 0], "shapes": [{"box": {"half_extents": [0.5, 0.5, 0.5]}}]}]})";

/// This stands for the engine's own job system, which would queue the job.
void queue_job(ThreadPool::Job job) { job(); }

int main() try {
  const auto pool = std::make_shared<ThreadPool>(4, [](ThreadPool::Job job) { queue_job(job); });
  World world = world_from_json(level, {.threads = pool});

  constexpr double tick_s = 1.0 / 60, frame_s = 1.0 / 144;
  std::map<Id, Pose> nodes;
  BodyTracker tracker;
  double unspent_s = 0;
  for (int frame = 0; frame < 300; ++frame) {
    unspent_s += frame_s;
    while (unspent_s >= tick_s) {
      world.step();
      unspent_s -= tick_s;
    }

    tracker.update(world);
    for (const Id id : tracker.removed()) nodes.erase(id);
    for (const MovedBody& body : tracker.moved())
      nodes[body.id] = interpolate(body.previous, body.pose, unspent_s / tick_s);

    if (frame == 0 || frame == 50) std::cout << "moved: " << tracker.moved().size() << '\n';
  }
  std::cout << "moved: " << tracker.moved().size() << '\n';
  std::cout.precision(2);
  std::cout << "the crate rests at " << nodes[2].position.y << '\n';

  DebugDrawing drawing;
  const DebugRegion near_camera{.low = {-20, -20, -20}, .high = {20, 20, 20}};
  debug_draw(world, {.contacts = true, .region = near_camera}, drawing);
  std::cout << "lines: " << drawing.lines.size() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
