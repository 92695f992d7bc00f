#include <fmt/format.h>

#include <chrono>

#include "platform/process.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/rollback_check.hpp"
#include "tool/scenes/run_files.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/game_fields.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/rules_option.hpp"
#include "tool/shared/state_lines.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {
namespace {

/// The second world of `--check-rollback`, which has the same script and rules and is rewound on
/// every tick.
class RollbackReplica {
 public:
  RollbackReplica(const RunRequest& request, const Input& input)
      : check_(input.world, static_cast<std::uint32_t>(*request.check_rollback), request.world),
        script_(input.script) {}

  /// These two say what differs from the input's world, if anything does.
  std::optional<std::string> stray_and_rewind(const World& world) {
    check_.stray_and_rewind();
    return check_.compare(world);
  }
  std::optional<std::string> step_and_compare(const World& world, const Rules& rules) {
    try {
      script_.apply(check_.twin());
      run_rules(check_.twin(), rules);
      check_.twin().step();
    } catch (const Error& error) {
      return fmt::format("only the world that was rewound fails to leave tick {}: {}",
                         check_.twin().tick(), error.what());
    }
    return check_.compare(world);
  }

 private:
  RollbackCheck check_;
  Script script_;
};

void start_game_as_asked(const RunRequest& request, World& world) {
  if (request.parameters.empty() && !request.seed) return;
  protocol::StartGameT start;
  start.parameters.assign(request.parameters.begin(), request.parameters.end());
  start.seed = request.seed;
  protocol::BatchT batch;
  batch.commands.push_back(std::make_unique<protocol::CommandT>());
  batch.commands[0]->action.Set(std::move(start));
  try {
    world.apply(batch);
  } catch (const Error& error) {
    throw Error(error.code(), request.parameters.empty() ? "--seed" : "--parameters",
                error.cause());
  }
}

/// Gives what `--check-rollback` found, if anything.
std::optional<std::string> run_ticks(const RunRequest& request, Input& input, const Rules& rules,
                                     std::uint64_t ticks, RunFiles& files) {
  const World& world = input.world;
  std::optional<RollbackReplica> twin;
  if (request.check_rollback) twin.emplace(request, input);
  StateLines lines(request.meshes);
  Progress progress(input.path);
  for (std::uint64_t done = 0;; ++done) {
    files.add_tick();
    const bool line_due = done == ticks || (request.every && done % *request.every == 0);
    if (request.json && line_due) print(lines.take_line(world));
    if (done == ticks) return std::nullopt;
    if (stop_requested()) {
      throw Error(ErrorCode::Io, printable_path(input.path),
                  fmt::format("interrupted at tick {}", world.tick()));
    }
    progress.update(world.tick(), static_cast<double>(done) / static_cast<double>(ticks));

    if (auto fault = twin ? twin->stray_and_rewind(world) : std::nullopt) return fault;
    input.script.apply(input.world);
    run_rules(input.world, rules);
    input.step();
    if (auto fault = twin ? twin->step_and_compare(world, rules) : std::nullopt) return fault;
    if (request.json) lines.note_events(world);
  }
}

std::string run_summary(const World& world, std::uint64_t ticks, double seconds) {
  std::string text = fmt::format("tick {}  hash {}  digest {}\n", world.tick(),
                                 format_hash(world.hash()), format_hash(world.digest()));
  if (ticks > 0 && seconds > 0) {
    text +=
        fmt::format("{} in {:.3f} s, {:.0f} ticks per second; {} of {} bodies awake\n",
                    count_with_noun(ticks, "tick"), seconds, static_cast<double>(ticks) / seconds,
                    world.awake_count(), world.body_count());
  }
  ResultFields game;
  add_game(world, game);
  return text + game.format(false);
}

}  // namespace

ExitStatus run(const RunRequest& request) {
  Input input = Input::load(request.input, request.world, request.revision);
  const std::uint64_t ticks = input.ticks_to_run(request.ticks);
  const NamedRules named = request.rules ? load_rules_and_warn(*request.rules) : NamedRules();
  start_game_as_asked(request, input.world);
  catch_stop_signals();
  RunFiles files(request, input, input.world.tick() + ticks);
  if (named.rules) files.note_rules(named.identity);

  const auto start = std::chrono::steady_clock::now();
  try {
    if (const auto fault = run_ticks(request, input, named.rules, ticks, files)) {
      report(fmt::format("{}: {}", printable_path(input.path), printable(*fault)));
      files.finish_recording_early();
      return ExitStatus::Diverged;
    }
  } catch (const Error&) {
    files.finish_recording_early();
    throw;
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  files.finish();
  if (!request.json) print(run_summary(input.world, ticks, elapsed.count()));
  return ExitStatus::Done;
}

}  // namespace reprise::cli
