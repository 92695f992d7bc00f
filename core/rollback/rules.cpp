#include "reprise/rules.hpp"

#include <algorithm>

#include "math/float_mode.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/framing.hpp"
#include "rollback/messages.hpp"
#include "world/facade/scoped_value.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

/// Changes that are closer than this share one command, since another would take as many bytes.
constexpr std::size_t memory_gap_bytes = 64;

void apply_as_rules(World& world, const protocol::Command* command) {
  world.apply({&command, 1}, protocol::BatchSource::Rules);
}

void write_run(World& world, const Bytes& memory, std::size_t begin, std::size_t end) {
  flatbuffers::FlatBufferBuilder builder;
  const auto bytes = builder.CreateVector(memory.data() + begin, end - begin);
  flatbuffers::Optional<std::uint32_t> size = flatbuffers::nullopt;
  if (memory.size() != world.memory().size()) size = std::uint32_t(memory.size());
  const auto write = protocol::CreateWriteMemory(builder, size, std::uint32_t(begin), bytes);
  builder.Finish(protocol::CreateCommand(builder, protocol::Action::WriteMemory, write.Union()));
  apply_as_rules(world, flatbuffers::GetRoot<protocol::Command>(builder.GetBufferPointer()));
}

void write_changes(World& world, const Bytes& memory) {
  if (memory.size() != world.memory().size()) write_run(world, memory, 0, 0);
  // The memory has its final size, so the writes below do not move it.
  const std::span<const std::uint8_t> old = world.memory();
  if (std::ranges::equal(old, memory)) return;
  for (std::size_t begin = 0; begin < memory.size(); ++begin) {
    if (old[begin] == memory[begin]) continue;
    std::size_t end = begin + 1;
    for (std::size_t i = end; i < memory.size() && i < end + memory_gap_bytes; ++i) {
      if (old[i] != memory[i]) end = i + 1;
    }
    write_run(world, memory, begin, end);
    begin = end - 1;
  }
}

}  // namespace

void run_rules(World& world, const Rules& rules) {
  if (!rules) return;
  WorldCore& core = WorldAccess::core(world);
  core.rules_memory = core.state_to_drive().memory;
  {
    const StandardFloatMode mode;
    const ScopedValue in_rules(core.in_rules, true);
    RulesTick tick(world, core.rules_memory);
    rules(tick);
  }
  write_changes(world, core.rules_memory);
}

void RulesTick::resize_memory(std::size_t size) {
  memory_.resize(check_count("size", size, 0, limits::max_memory_bytes));
}

bool RulesTick::apply(const protocol::Command& command) {
  refusal_.reset();
  const std::uint64_t batches = WorldAccess::core(world_).batch_count;
  try {
    check_leaves_players_alone(command);
    if (command.action_type() == protocol::Action::WriteMemory)
      refuse("write_memory", "is not for the rules, which change their memory in place");
    apply_as_rules(world_, &command);
  } catch (const Error& error) {
    // The world took the command, and its observer failed.
    if (WorldAccess::core(world_).batch_count != batches) throw;
    refusal_ = error;
  }
  return !refusal_;
}

bool RulesTick::apply(const protocol::CommandT& command) {
  return apply(*flatbuffers::GetSizePrefixedRoot<protocol::Command>(pack_frame(command).data()));
}

}  // namespace reprise
