// The one door: every command that a world takes passes through this file.
#include "math/float_mode.hpp"
#include "reprise/plain/batch.hpp"
#include "reprise/types.h"
#include "world/commands/commands.hpp"
#include "world/facade/scoped_value.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"
#include "world/typed/packing.hpp"

namespace reprise {
namespace {

/// Has `change(state)` apply a batch, and returns false if that did not. `commands` and `packed`
/// describe the batch to the history and the observer.
template <class Change>
REPRISE_INLINE bool pass_door(World& world, WorldCore& core,
                              std::span<const protocol::Command* const> commands,
                              protocol::BatchSource source, std::span<const std::uint8_t> packed,
                              Change change) {
  WorldState& state = core.state_to_change();
  {
    const StandardFloatMode mode;
    core.history.before_batch(state);
    if (!change(state)) return false;
    core.history.note_batch(state, commands, source, packed);
  }
  core.stepped = false;
  ++core.batch_count;
  if (core.observer == nullptr || core.history.defers()) return true;
  const ScopedValue not_the_rules(core.in_rules, false);
  core.observer->on_commands(world, commands, source);
  return true;
}

REPRISE_INLINE Position position_of(const reprise_vec3& v) { return {v.x, v.y, v.z}; }

template <class Command>
REPRISE_INLINE bool read_load(const void* given, reprise_vec3 Command::* amount, Load& load) {
  const auto* command = static_cast<const Command*>(given);
  if constexpr (requires { command->point; }) {
    if (command->struct_size != REPRISE_SIZE_THROUGH(Command, point)) return false;
    if (command->point != nullptr) load.point = position_of(*command->point);
  } else if (command->struct_size != sizeof(Command)) {
    return false;
  }
  load.body = command->body;
  load.amount = position_of(command->*amount);
  return true;
}

/// Returns whether a command is a load, in a struct of this release.
REPRISE_INLINE bool read_load(std::uint32_t action, const void* command, Load& load) {
  load.is_impulse =
      action == REPRISE_ACTION_APPLY_IMPULSE || action == REPRISE_ACTION_APPLY_ANGULAR_IMPULSE;
  load.is_angular =
      action == REPRISE_ACTION_APPLY_TORQUE || action == REPRISE_ACTION_APPLY_ANGULAR_IMPULSE;
  if (command == nullptr) return false;
  if (action == REPRISE_ACTION_APPLY_IMPULSE)
    return read_load(command, &reprise_apply_impulse_t::impulse, load);
  if (action == REPRISE_ACTION_APPLY_FORCE)
    return read_load(command, &reprise_apply_force_t::force, load);
  if (action == REPRISE_ACTION_APPLY_ANGULAR_IMPULSE)
    return read_load(command, &reprise_apply_angular_impulse_t::impulse, load);
  return action == REPRISE_ACTION_APPLY_TORQUE &&
         read_load(command, &reprise_apply_torque_t::torque, load);
}

[[gnu::noinline]] void give_packed(World& world, std::uint32_t action, const void* command,
                                   protocol::BatchSource source, const Load* load) {
  const PackedCommand packed(action, command);
  const protocol::Command* only = &packed.command();
  pass_door(world, WorldAccess::core(world), {&only, 1}, source, packed.bytes(),
            [&](WorldState& state) {
              if (load == nullptr || !try_load(state, *load)) apply_commands(state, {&only, 1});
              return true;
            });
}

}  // namespace

void WorldAccess::apply(World& world, std::span<const protocol::Command* const> commands,
                        protocol::BatchSource source, std::span<const std::uint8_t> packed) {
  if (commands.empty()) return;
  pass_door(world, core(world), commands, source, packed, [&](WorldState& state) {
    if (source > protocol::BatchSource::MAX) refuse("source", "is not one that this build knows");
    apply_commands(state, commands);
    return true;
  });
}

// Games give more loads than all other commands together, and planning one costs several times as
// much as applying it. So a valid one skips that, and is packed only for someone who will read it.
[[gnu::flatten]] void WorldAccess::give(World& world, std::uint32_t action, const void* command,
                                        protocol::BatchSource source) {
  WorldCore& own = core(world);
  Load load;
  const bool is_load = read_load(action, command, load);
  if (is_load && own.observer == nullptr && !own.history.defers() &&
      pass_door(world, own, {}, source, {},
                [&](WorldState& state) { return try_load(state, load); })) {
    return;
  }
  give_packed(world, action, command, source, is_load ? &load : nullptr);
}

void World::give(std::uint32_t action, const void* command) {
  WorldAccess::give(*this, action, command, protocol::BatchSource::Owner);
}

void World::apply(std::span<const protocol::Command* const> commands,
                  protocol::BatchSource source) {
  WorldAccess::apply(*this, commands, source, {});
}

void World::apply(const plain::Batch& batch) {
  plain::List<const protocol::Command*> commands(batch.size());
  for (std::size_t i = 0; i < commands.size(); ++i)
    commands[i] = reinterpret_cast<const protocol::Command*>(&batch.commands_[batch.starts_[i]]);
  WorldAccess::apply(*this, commands, protocol::BatchSource::Owner, batch.commands_);
}

}  // namespace reprise
