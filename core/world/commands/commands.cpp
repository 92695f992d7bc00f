#include "world/commands/commands.hpp"

#include "reprise/limits.hpp"
#include "reprise/plain/list.hpp"
#include "world/commands/command_handlers.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/pose_keeping.hpp"
#include "world/operations/waking.hpp"

namespace reprise {
namespace {

/// Whether it can change what a figure finds to stand, sit or lie on.
bool changes_ground(protocol::Action action) {
  using enum protocol::Action;
  switch (action) {
    case CreateBody:
    case DestroyBody:
    case SetPose:
    case SetMass:
    case SetType:
    case EnableBody:
    case DisableBody:
    case AddShape:
    case SetShape:
    case RemoveShape:
    case CreateRagdoll:
    case CreateFigure:
      return true;
    default:
      return false;
  }
}

template <class Change>
void change_as_batch(WorldState& world, Change change) {
  world.changed.clear();
  world.hash.reset();
  change();
  if (world.prune_due) prune_active_lists(world);
}

void commit(WorldState& world, std::span<Edit> edits) {
  change_as_batch(world, [&] {
    for (Edit& edit : edits) {
      edit(world);
      // Each is dropped as it is done, so that a large scene is not held twice.
      edit.reset();
    }
  });
}

Edit plan_in_batch(WorldState& world, const protocol::Command* command, std::size_t place,
                   BatchValidator& validator) {
  return within("commands", place, [&] {
    if (command == nullptr) refuse("", "names no command");
    const protocol::Action action = command->action_type();
    if (changes_ground(action)) validator.note_changed_ground();
    if (action == protocol::Action::Sit || action == protocol::Action::LieDown)
      world.broad_phase.refresh();
    return plan_command(*command, validator);
  });
}

}  // namespace

void apply_commands(WorldState& world, std::span<const protocol::Command* const> commands) {
  BatchValidator validator(world);
  if (commands.size() == 1) {
    Edit edit = plan_in_batch(world, commands[0], 0, validator);
    commit(world, {&edit, 1});
  } else {
    plain::List<Edit> edits;
    edits.reserve(commands.size());
    for (std::size_t i = 0; i < commands.size(); ++i)
      edits.push_back(plan_in_batch(world, commands[i], i, validator));
    commit(world, edits);
  }
  world.after_commands = true;
}

bool try_load(WorldState& world, const Load& load) {
  const auto is_within = [](const Position& value, double limit) {
    return abs(value.x) <= limit && abs(value.y) <= limit && abs(value.z) <= limit;
  };
  const Index slot = world.order.find(load.body);
  if (slot == no_index || !is_within(load.amount, limits::max_load) ||
      (load.point && !is_within(*load.point, limits::max_position_m))) {
    return false;
  }
  change_as_batch(world, [&] { apply_load(world, slot, load); });
  world.after_commands = true;
  return true;
}

void check_command_values(const WorldState& empty_world, const protocol::Command& command) {
  BatchValidator validator = BatchValidator::lenient(empty_world);
  try {
    plan_command(command, validator);
  } catch (const Error& error) {
    // What is valid from there on depends on the geometry's form or the joint's type.
    if (error.code() != ErrorCode::NotFound) throw;
  }
}

void apply_scene(WorldState& world, const protocol::Scene& scene) {
  BatchValidator validator(world);
  std::vector<Edit> edits;
  const auto plan_list = [&](std::string_view name, const auto* list) {
    for (Index i = 0; i < size_of(list); ++i) {
      edits.push_back(within(name, i, [&] { return plan(*list->Get(i), validator); }));
    }
  };
  plan_list("geometry", scene.geometry());
  plan_list("bodies", scene.bodies());
  plan_list("ragdolls", scene.ragdolls());
  plan_list("figures", scene.figures());
  plan_list("characters", scene.characters());
  plan_list("joints", scene.joints());
  plan_list("vehicles", scene.vehicles());
  if (scene.game() != nullptr)
    edits.push_back(within("game", [&] { return plan(*scene.game(), validator); }));
  commit(world, edits);
  // Unlike what commands create, a scene is there when its tick is reached.
  while (!world.pose_histories.all().empty())
    drop_pose_history(world, world.pose_histories.all().back().slot);
}

}  // namespace reprise
