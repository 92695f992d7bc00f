#include "recording/rules_replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "recording/replay_steps.hpp"
#include "reprise/protocol/json.hpp"

namespace reprise {
namespace {

/// Returns bytes that are the same for any two buffers that hold the same command.
Bytes canonical_command(const protocol::Command& command) {
  protocol::CommandT object;
  command.UnPackTo(&object);
  flatbuffers::FlatBufferBuilder builder;
  builder.ForceDefaults(true);
  builder.Finish(protocol::Command::Pack(builder, &object));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

std::string shown_command(const std::vector<Bytes>& commands, std::size_t index) {
  constexpr std::size_t most_characters = 400;
  if (index >= commands.size()) return "nothing more";
  const std::string text =
      to_json(*flatbuffers::GetRoot<protocol::Command>(commands[index].data()));
  return text.size() <= most_characters ? text : text.substr(0, most_characters) + "...";
}

/// Collects the commands that a world accepts for as long as this object exists.
class GivenCommands final : public WorldObserver {
 public:
  explicit GivenCommands(World& world) : world_(world) { world_.set_observer(this); }
  ~GivenCommands() override { world_.set_observer(nullptr); }
  GivenCommands(const GivenCommands&) = delete;
  GivenCommands& operator=(const GivenCommands&) = delete;

  void on_commands(const World&, std::span<const protocol::Command* const> batch,
                   protocol::BatchSource) override {
    for (const protocol::Command* command : batch) commands.push_back(canonical_command(*command));
  }
  void on_step(const World&) override {}

  std::vector<Bytes> commands;

 private:
  World& world_;
};

bool is_rules_batch(const protocol::Batch* batch) {
  return batch->source() == protocol::BatchSource::Rules;
}

bool is_timeline_batch(const protocol::Batch* batch) {
  return batch->source() == protocol::BatchSource::Timeline;
}

void run_recorded_rules(World& world, const Rules& rules) {
  try {
    // The recording has its own declaration among the owner's commands, and this wrapper has none.
    if (rules) run_rules(world, [&](RulesTick& tick) { rules(tick); });
  } catch (const Error& error) {
    // The recorder of a conversion has failed, and not the rules.
    if (error.code() == ErrorCode::Io) throw;
    throw Divergence(world.tick(), error.what());
  }
}

/// `own` is the rules' batches. In the form Inputs it is one without commands, which says only that
/// they gave some.
void compare_rules(World& world, RecordedBatches own, const Rules& rules) {
  std::vector<Bytes> recorded;
  for (const protocol::Batch* batch : own) {
    for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(batch->commands()); ++i)
      recorded.push_back(canonical_command(*batch->commands()->Get(i)));
  }
  GivenCommands given(world);
  run_recorded_rules(world, rules);
  if (recorded.empty() && !own.empty()) {
    if (!given.commands.empty()) return;
    throw Divergence(world.tick(), "the rules give no command, but the recorded ones did");
  }
  if (given.commands == recorded) return;
  const auto index =
      std::size_t(std::ranges::mismatch(recorded, given.commands).in1 - recorded.begin());
  throw Divergence(
      world.tick(),
      fmt::format("the rules differ at their command {}: they give {}, but the recording has {}",
                  index + 1, shown_command(given.commands, index), shown_command(recorded, index)));
}

/// Applies the batches in order, and calls `run` in place of each series of the rules' own.
template <class Run>
void apply_around_rules(World& world, RecordedBatches batches, const Run& run) {
  for (auto at = batches.begin(); at != batches.end();) {
    const auto end = std::find_if_not(at, batches.end(), is_rules_batch);
    if (end == at) {
      apply_recorded(world, **at++);
    } else {
      run(RecordedBatches(std::exchange(at, end), end));
    }
  }
}

}  // namespace

bool has_rules_batch(RecordedBatches batches) {
  return std::ranges::any_of(batches, is_rules_batch);
}

void apply_with_rules(World& world, RecordedBatches batches, const RulesChoice& choice) {
  apply_around_rules(world, batches, [&](RecordedBatches) {
    run_recorded_rules(world, choice.rules_for(world).rules);
  });
}

void apply_comparing_rules(World& world, RecordedBatches batches, const Rules& rules) {
  apply_around_rules(world, batches,
                     [&](RecordedBatches own) { compare_rules(world, own, rules); });
  if (!has_rules_batch(batches)) compare_rules(world, {}, rules);
}

RulesCheck::RulesCheck(const Recording& recording, std::vector<NamedRules> given)
    : choice_(recording, {recording.first_tick(), recording.last_tick()}, std::move(given)),
      notices_(choice_.notices()) {
  std::uint64_t ticks = 0, ticks_with_rules = 0;
  for (const TickRange& range : recording.tick_ranges()) {
    for (RecordingCursor cursor(recording, range.first_tick); cursor.tick() < range.last_tick;
         cursor.next()) {
      const RecordedBatches batches = cursor.batches();
      has_later_batches_ |= has_rules_batch(batches) && !is_rules_batch(batches.back());
      ++ticks;
      ticks_with_rules += have_run(cursor.tick(), batches) ? 1U : 0U;
    }
  }
  if (ticks_with_rules == 0) {
    notices_.emplace_back("it shows no tick in which rules ran, so none are checked");
  } else if (ticks_with_rules < ticks && !annotations().notes_rules()) {
    notices_.push_back(
        fmt::format("it does not say when its rules ran, so they are checked only in the {} of its "
                    "{} ticks that have their commands or a match's inputs",
                    ticks_with_rules, ticks));
  }
}

bool RulesCheck::have_run(std::uint64_t tick, RecordedBatches batches) const {
  if (has_rules_batch(batches)) return true;
  const protocol::MarkerT* named = annotations().rules_at(tick);
  if (named != nullptr && !is_inferred(*named)) return true;
  return (named != nullptr || !annotations().notes_rules()) &&
         std::ranges::any_of(batches, is_timeline_batch);
}

const NamedRules* RulesCheck::apply(World& world, RecordedBatches batches) const {
  const NamedRules* checked = nullptr;
  // The choice is made in the rules' place, since a batch before it may hold their declaration.
  const auto check = [&](RecordedBatches own) {
    checked = &choice_.rules_for(world);
    compare_rules(world, own, checked->rules);
  };
  // A recording that starts within a tick may start after the rules.
  const bool is_place_known = !world.after_commands() && (!has_later_batches_ || batches.empty());
  apply_around_rules(world, batches, check);
  if (checked == nullptr && is_place_known && have_run(world.tick(), batches)) check({});
  return checked;
}

}  // namespace reprise
