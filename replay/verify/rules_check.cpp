#include "reprise/replay/rules_check.hpp"

#include <fmt/format.h>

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

}  // namespace

TickApplier check_rules(Rules rules) {
  return [rules = std::move(rules)](World& world, std::span<const protocol::Batch* const> batches) {
    std::vector<Bytes> recorded;
    for (const protocol::Batch* batch : batches) {
      if (batch->source() != protocol::BatchSource::Rules) {
        world.apply(*batch);
      } else if (batch->commands() != nullptr) {
        for (const auto* command : *batch->commands())
          recorded.push_back(canonical_command(*command));
      }
    }
    GivenCommands given(world);
    // The recording has its own declaration among the owner's commands, and this wrapper has none.
    if (rules) run_rules(world, [&](RulesTick& tick) { rules(tick); });
    if (given.commands == recorded) return;
    const auto index =
        std::size_t(std::ranges::mismatch(recorded, given.commands).in1 - recorded.begin());
    throw Error(
        ErrorCode::InvalidValue, "",
        fmt::format("the rules differ at their command {}: they give {}, but the recording has {}",
                    index + 1, shown_command(given.commands, index),
                    shown_command(recorded, index)));
  };
}

}  // namespace reprise
