#include "tool/scenes/rollback_bench.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"

namespace reprise::cli {
namespace {

/// Gives the microseconds that the work took.
template <class Work>
double microseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

/// Makes an impulse such as a late input would cause. It changes the velocity of an awake body by 1
/// cm/s, and picks another body in each frame.
protocol::BatchT late_impulse(const World& past, std::uint64_t frame) {
  std::vector<Id> ids = past.changed_bodies();
  std::erase_if(ids, [&](Id id) {
    const auto body = past.body(id);
    return !body || !body->awake() || body->type() != protocol::BodyType::Dynamic;
  });
  protocol::BatchT batch;
  if (ids.empty()) return batch;
  protocol::ApplyImpulseT impulse;
  impulse.body = ids[std::size_t(frame % ids.size())];
  const double size = 0.01 * std::min(past.body_info(impulse.body)->mass, 1e9);
  impulse.impulse = std::make_unique<protocol::Vec3>(frame % 2 == 0 ? size : -size, 0, 0);
  batch.commands.push_back(std::make_unique<protocol::CommandT>());
  batch.commands[0]->action.Set(std::move(impulse));
  return batch;
}

}  // namespace

void add_rollback_timings(const BenchRequest& request, ResultFields& fields) {
  Input input = Input::load(request.input, request.world);
  World& world = input.world;
  const auto depth = static_cast<std::uint32_t>(*request.rollback);
  const auto take_tick = [&] {
    input.script.apply(world);
    input.step();
  };
  world.set_history({depth, Confirming::OnRequest});
  for (std::uint64_t done = 0; done < std::max<std::uint64_t>(request.skip, depth); ++done)
    take_tick();

  std::vector<double> frames_us;
  double save_us = 0, restore_us = 0, step_us = 0;
  std::size_t first_half_bytes = 0;
  Progress progress(input.path);
  for (std::uint64_t frame = 0; frame < request.frames; ++frame) {
    progress.update(world.tick(), static_cast<double>(frame) / static_cast<double>(request.frames));
    // The impulse is chosen before the rewind, since looking at the past would warm the caches for
    // the restore.
    const protocol::BatchT impulse = late_impulse(world, frame);
    world.save_checkpoint();
    double frame_us = microseconds_of([&] { world.rewind(world.tick() - depth); });
    restore_us += frame_us;
    input.script.rewind();
    const bool body_is_there =
        !impulse.commands.empty() && world.body(impulse.commands[0]->action.AsApplyImpulse()->body);
    if (body_is_there) frame_us += microseconds_of([&] { world.apply(impulse); });
    for (std::uint32_t done = 0; done < depth; ++done) {
      // A step hashes the world.
      const double tick_us = microseconds_of(take_tick);
      const double checkpoint_us = microseconds_of([&] { world.save_checkpoint(); });
      step_us += tick_us;
      save_us += checkpoint_us;
      frame_us += tick_us + checkpoint_us;
    }
    frames_us.push_back(frame_us);
    if (frame <= request.frames / 2) first_half_bytes = world.history_bytes();
    take_tick();
  }

  const auto frames = static_cast<double>(request.frames);
  std::ranges::sort(frames_us);
  fields.add_number("save_us", save_us / frames / depth);
  fields.add_number("restore_us", restore_us / frames);
  fields.add_number("rollback_ms", std::reduce(frames_us.begin(), frames_us.end()) / frames / 1000);
  fields.add_number("rollback_p99_ms", frames_us[(frames_us.size() * 99 + 99) / 100 - 1] / 1000);
  fields.add_number("rollback_tick_ms", step_us / frames / depth / 1000);
  fields.add_count("history_bytes", world.history_bytes());
  fields.add_count("history_bytes_halfway", first_half_bytes);
}

}  // namespace reprise::cli
