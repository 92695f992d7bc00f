#include "tool/scenes/bench_rollback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "tool/scenes/stage_times.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"

namespace reprise::cli {
namespace {

/// A late impulse changes a velocity by this much.
constexpr double late_nudge_m_per_s = 0.01;
/// A late input turns a character by about this many radians, or a vehicle's wheel by this share.
constexpr double late_turn = 0.1;

/// Enough that only a few of the frames and the plain ticks find the caches cold.
constexpr std::uint64_t frames_per_turn = 25;

/// Gives the microseconds that the work took.
template <class Work>
double microseconds_of(Work work) {
  const auto start = BenchClock::now();
  work();
  return std::chrono::duration<double, std::micro>(BenchClock::now() - start).count();
}

template <class Action>
void add_late_command(protocol::BatchT& batch, Action action) {
  batch.commands.emplace_back(std::make_unique<protocol::CommandT>())
      ->action.Set(std::move(action));
}

bool is_awake_and_dynamic(const World& world, Id id) {
  const auto body = world.body(id);
  return body && body->awake() && body->type() == protocol::BodyType::Dynamic;
}

/// What a frame changes in the past, as late inputs would. Each frame goes the other way.
class LateInputs {
 public:
  LateInputs(const BenchRequest& request, const World& world) : request_(request) {
    if (request.late_players == 0) return;
    for (const protocol::BodyState& body : world.bodies()) {
      if (world.character(body.id())) characters_.push_back(body.id());
    }
    for (const protocol::VehicleStateT& vehicle : world.vehicles()) vehicles_.push_back(vehicle.id);
    const std::size_t found = characters_.size() + vehicles_.size();
    if (found < request.late_players) {
      throw Error(ErrorCode::InvalidValue, "--late-players",
                  fmt::format("is {}, but the characters and vehicles at tick {} number {}",
                              request.late_players, world.tick(), found));
    }
    while (characters_.size() + vehicles_.size() > request.late_players)
      (characters_.size() > vehicles_.size() ? characters_ : vehicles_).pop_back();
  }

  /// Before the rewind, since looking at the past would warm the caches for the restore.
  void choose_bodies(const World& present, std::uint64_t frame) {
    if (request_.late_players > 0) return;
    bodies_ = present.changed_bodies();
    std::erase_if(bodies_, [&](Id id) { return !is_awake_and_dynamic(present, id); });
    if (!request_.late_for_all_bodies && !bodies_.empty())
      bodies_ = {bodies_[std::size_t(frame % bodies_.size())]};
  }

  protocol::BatchT batch_for(const World& past, std::uint64_t frame) const {
    const double way = frame % 2 == 0 ? 1 : -1;
    protocol::BatchT batch;
    for (const Id id : bodies_) {
      const auto info = past.body_info(id);
      if (!info || past.body(id)->type() != protocol::BodyType::Dynamic) continue;
      protocol::ApplyImpulseT impulse;
      impulse.body = id;
      const double size = late_nudge_m_per_s * std::min(info->mass, 1e9);
      impulse.impulse = std::make_unique<protocol::Vec3>(way * size, 0, 0);
      add_late_command(batch, std::move(impulse));
    }
    for (const Id id : characters_) {
      const auto character = past.character(id);
      if (!character) continue;
      const protocol::Vec3 walk = character->walk_velocity;
      // One that stands still takes a step.
      const double ahead = walk.x() == 0 && walk.z() == 0 ? 1 : walk.z();
      protocol::MoveCharacterT move;
      move.body = id;
      move.velocity = std::make_unique<protocol::Vec3>(walk.x() + way * late_turn * ahead, 0,
                                                       walk.z() - way * late_turn * walk.x());
      add_late_command(batch, std::move(move));
    }
    for (const Id id : vehicles_) {
      const auto vehicle = past.vehicle(id);
      if (!vehicle) continue;
      protocol::DriveVehicleT drive;
      drive.vehicle = id;
      const double steer = vehicle->steer + way * late_turn;
      drive.steer = std::abs(steer) <= 1 ? steer : vehicle->steer - way * late_turn;
      add_late_command(batch, drive);
    }
    return batch;
  }

 private:
  const BenchRequest& request_;
  std::vector<Id> bodies_, characters_, vehicles_;
};

/// A step hashes the world.
void take_scripted_tick(Input& input) {
  input.script.apply(input.world);
  input.step();
}

/// Takes the ticks that the frames redo, in a world that keeps no history. It takes turns with the
/// frames, so that a slow spell of the machine strikes both.
class PlainTicks {
 public:
  PlainTicks(const BenchRequest& request, std::uint64_t first)
      : input_(Input::load(request.input, request.world, request.revision)) {
    for (std::uint64_t done = 0; done < first; ++done) take_scripted_tick(input_);
  }

  void go_on_until(std::uint64_t ticks) {
    total_us_ += microseconds_of([&] {
      for (; ticks_ < ticks; ++ticks_) take_scripted_tick(input_);
    });
  }
  double mean_us() const { return total_us_ / static_cast<double>(ticks_); }

 private:
  Input input_;
  std::uint64_t ticks_ = 0;
  double total_us_ = 0;
};

}  // namespace

void add_rollback_timings(const BenchRequest& request, ResultFields& fields) {
  WorldOptions options = request.world;
  options.redo = request.redo;
  StageTimes stages;
  bool redoing = false;
  options.on_stage_end = [&](std::string_view name) {
    if (redoing) stages.end_stage(name);
  };
  Input input = Input::load(request.input, options, request.revision);
  World& world = input.world;
  const auto depth = static_cast<std::uint32_t>(*request.rollback);
  const std::uint64_t lead = std::max<std::uint64_t>(request.skip, depth);
  world.set_history({depth, Confirming::OnRequest});
  for (std::uint64_t done = 0; done < lead; ++done) take_scripted_tick(input);

  PlainTicks plain(request, lead - depth);
  LateInputs late(request, world);
  std::vector<double> frames_us;
  double save_us = 0, restore_us = 0, step_us = 0;
  std::size_t first_half_bytes = 0;
  Progress progress(input.path);
  for (std::uint64_t frame = 0; frame < request.frames; ++frame) {
    progress.update(world.tick(), static_cast<double>(frame) / static_cast<double>(request.frames));
    late.choose_bodies(world, frame);
    world.save_checkpoint();
    double frame_us = microseconds_of([&] { world.rewind(world.tick() - depth); });
    restore_us += frame_us;
    input.script.rewind();
    frame_us += microseconds_of([&] { input.script.apply(world); });
    const protocol::BatchT batch = late.batch_for(world, frame);
    frame_us += microseconds_of([&] { world.apply(batch); });
    redoing = true;
    for (std::uint32_t done = 0; done < depth; ++done) {
      const double tick_us = microseconds_of([&] {
        input.script.apply(world);
        stages.begin_step(BenchClock::now());
        input.step();
      });
      const double checkpoint_us = microseconds_of([&] { world.save_checkpoint(); });
      step_us += tick_us;
      save_us += checkpoint_us;
      frame_us += tick_us + checkpoint_us;
    }
    redoing = false;
    frames_us.push_back(frame_us);
    if (frame <= request.frames / 2) first_half_bytes = world.history_bytes();
    take_scripted_tick(input);
    if ((frame + 1) % frames_per_turn == 0) plain.go_on_until(frame + depth);
  }
  plain.go_on_until(request.frames + depth - 1);

  const auto frames = static_cast<double>(request.frames);
  std::ranges::sort(frames_us);
  fields.add_number("save_us", save_us / frames / depth);
  fields.add_number("restore_us", restore_us / frames);
  fields.add_number("rollback_ms", std::reduce(frames_us.begin(), frames_us.end()) / frames / 1000);
  fields.add_number("rollback_p99_ms", frames_us[(frames_us.size() * 99 + 99) / 100 - 1] / 1000);
  fields.add_number("rollback_tick_ms", step_us / frames / depth / 1000);
  fields.add_number("plain_tick_ms", plain.mean_us() / 1000);
  fields.add_number("reused_share", world.redo_statistics().reused_share());
  fields.add_hash("rollback_hash", world.hash());
  fields.add_count("history_bytes", world.history_bytes());
  fields.add_count("history_bytes_halfway", first_half_bytes);
  stages.add_to(fields, "rollback_stage_ms", frames * depth, step_us / frames / depth / 1000);
}

}  // namespace reprise::cli
