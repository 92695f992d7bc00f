#include "reprise/rules.hpp"

#include <algorithm>

#include "math/float_mode.hpp"
#include "reprise/limits.hpp"
#include "reprise/plain/types.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/types.h"
#include "rollback/declared_rules.hpp"
#include "rollback/messages.hpp"
#include "world/facade/scoped_value.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"
#include "world/typed/packing.hpp"

namespace reprise {
namespace {

/// Changes that are closer than this share one command, since another would take as many bytes.
constexpr std::size_t memory_gap_bytes = 64;

/// `packed` is the buffer that holds the command and nothing else, or is empty.
void apply_as_rules(World& world, const protocol::Command& command,
                    std::span<const std::uint8_t> packed) {
  const protocol::Command* only = &command;
  WorldAccess::apply(world, {&only, 1}, protocol::BatchSource::Rules, packed);
}

void check_is_for_rules(protocol::Action action) {
  check_leaves_players_alone(action);
  if (action == protocol::Action::WriteMemory)
    refuse("write_memory", "is not for the rules, which change their memory in place");
  if (action == protocol::Action::DeclareRules || action == protocol::Action::StartGame)
    refuse("", "only the world's owner may declare rules or start a game");
}

/// Returns whether `give` applied its command, and otherwise keeps the reason.
template <class Give>
bool try_as_rules(const World& world, std::optional<Error>& refusal, Give give) {
  refusal.reset();
  const std::uint64_t batches = WorldAccess::core(world).batch_count;
  try {
    give();
  } catch (const Error& error) {
    // The world took the command, and its observer failed.
    if (WorldAccess::core(world).batch_count != batches) throw;
    refusal = error;
  }
  return !refusal;
}

void write_run(World& world, const Bytes& memory, std::size_t begin, std::size_t end) {
  const auto size = std::uint32_t(memory.size());
  reprise_write_memory_t write = REPRISE_WRITE_MEMORY_INIT;
  if (size != world.memory().size()) write.size = &size;
  write.offset = std::uint32_t(begin);
  // Observers may rely on the list, even if it is empty.
  const std::uint8_t none = 0;
  write.bytes = begin < end ? &memory[begin] : &none;
  write.bytes_count = end - begin;
  const PackedCommand packed(REPRISE_ACTION_WRITE_MEMORY, &write);
  apply_as_rules(world, packed.command(), packed.bytes());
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
  if (const auto* declared = rules.target<DeclaredRules>())
    give_declaration(world, *declared->declaration);
  if (world.game().result) return;
  WorldCore& core = WorldAccess::core(world);
  core.rules_memory = core.state_to_drive().memory;
  // The rules may go on reading the game after they have finished it.
  const SharedGame kept = core.state->game;
  {
    const HostCallFloatMode mode;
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
  return try_as_rules(world_, refusal_, [&] {
    check_is_for_rules(command.action_type());
    apply_as_rules(world_, command, {});
  });
}

bool RulesTick::give(std::uint32_t action, const void* command) {
  return try_as_rules(world_, refusal_, [&] {
    check_is_for_rules(protocol::Action(action));
    WorldAccess::give(world_, action, command, protocol::BatchSource::Rules);
  });
}

const reprise_query_result_t* RulesTick::ask(std::uint32_t kind, const void* query,
                                             plain::Scratch& scratch) const {
  const reprise_query_result_t* result = nullptr;
  try_as_rules(world_, refusal_, [&] { result = world_.ask(kind, query, scratch); });
  return result;
}

std::optional<plain::BodyState> RulesTick::body_state(Id id) const { return world_.body_state(id); }

plain::List<plain::BodyState> RulesTick::body_states() const { return world_.body_states(); }

plain::List<plain::Event> RulesTick::read_events() const { return world_.read_events(); }

plain::List<plain::Player> RulesTick::read_players() const { return world_.read_players(); }

bool RulesTick::apply(const protocol::CommandT& command) {
  return apply(*flatbuffers::GetSizePrefixedRoot<protocol::Command>(pack_frame(command).data()));
}

}  // namespace reprise
