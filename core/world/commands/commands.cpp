#include "world/commands/commands.hpp"

#include <algorithm>

#include "world/commands/plans.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/waking.hpp"

namespace reprise {
namespace {

template <class Table>
Edit plan_as(std::string_view name, const protocol::Command& command, Draft& draft) {
  return within(name, [&] {
    const Table* table = command.action_as<Table>();
    if (table == nullptr) refuse("", "has no value");
    return plan(*table, draft);
  });
}

Edit plan_command(const protocol::Command& command, Draft& draft) {
  namespace p = protocol;
  switch (command.action_type()) {
    case p::Action::CreateGeometry:
      return plan_as<p::GeometryDef>("create_geometry", command, draft);
    case p::Action::DestroyGeometry:
      return plan_as<p::DestroyGeometry>("destroy_geometry", command, draft);
    case p::Action::CreateBody:
      return plan_as<p::BodyDef>("create_body", command, draft);
    case p::Action::DestroyBody:
      return plan_as<p::DestroyBody>("destroy_body", command, draft);
    case p::Action::CreateJoint:
      return plan_as<p::JointDef>("create_joint", command, draft);
    case p::Action::SetJoint:
      return plan_as<p::SetJoint>("set_joint", command, draft);
    case p::Action::CreateRagdoll:
      return plan_as<p::RagdollDef>("create_ragdoll", command, draft);
    case p::Action::DestroyJoint:
      return plan_as<p::DestroyJoint>("destroy_joint", command, draft);
    case p::Action::ApplyImpulse:
      return plan_as<p::ApplyImpulse>("apply_impulse", command, draft);
    case p::Action::ApplyAngularImpulse:
      return plan_as<p::ApplyAngularImpulse>("apply_angular_impulse", command, draft);
    case p::Action::ApplyForce:
      return plan_as<p::ApplyForce>("apply_force", command, draft);
    case p::Action::ApplyTorque:
      return plan_as<p::ApplyTorque>("apply_torque", command, draft);
    case p::Action::SetVelocity:
      return plan_as<p::SetVelocity>("set_velocity", command, draft);
    case p::Action::SetPose:
      return plan_as<p::SetPose>("set_pose", command, draft);
    case p::Action::SetTarget:
      return plan_as<p::SetTarget>("set_target", command, draft);
    case p::Action::SetBody:
      return plan_as<p::SetBody>("set_body", command, draft);
    case p::Action::SetMass:
      return plan_as<p::SetMass>("set_mass", command, draft);
    case p::Action::SetType:
      return plan_as<p::SetType>("set_type", command, draft);
    case p::Action::EnableBody:
      return plan_as<p::EnableBody>("enable_body", command, draft);
    case p::Action::DisableBody:
      return plan_as<p::DisableBody>("disable_body", command, draft);
    case p::Action::WakeBody:
      return plan_as<p::WakeBody>("wake_body", command, draft);
    case p::Action::SleepBody:
      return plan_as<p::SleepBody>("sleep_body", command, draft);
    case p::Action::AddShape:
      return plan_as<p::AddShape>("add_shape", command, draft);
    case p::Action::SetShape:
      return plan_as<p::SetShape>("set_shape", command, draft);
    case p::Action::RemoveShape:
      return plan_as<p::RemoveShape>("remove_shape", command, draft);
    case p::Action::SetMaterial:
      return plan_as<p::SetMaterial>("set_material", command, draft);
    case p::Action::Explode:
      return plan_as<p::Explode>("explode", command, draft);
    case p::Action::SetGravity:
      return plan_as<p::SetGravity>("set_gravity", command, draft);
    case p::Action::CreateCharacter:
      return plan_as<p::CharacterDef>("create_character", command, draft);
    case p::Action::MoveCharacter:
      return plan_as<p::MoveCharacter>("move_character", command, draft);
    case p::Action::AddPlayer:
      return plan_as<p::AddPlayer>("add_player", command, draft);
    case p::Action::RemovePlayer:
      return plan_as<p::RemovePlayer>("remove_player", command, draft);
    case p::Action::SetInput:
      return plan_as<p::SetInput>("set_input", command, draft);
    case p::Action::WriteMemory:
      return plan_as<p::WriteMemory>("write_memory", command, draft);
    case p::Action::RaiseEvent:
      return plan_as<p::RaiseEvent>("raise_event", command, draft);
    case p::Action::CreateFigure:
      return plan_as<p::FigureDef>("create_figure", command, draft);
    case p::Action::DestroyFigure:
      return plan_as<p::DestroyFigure>("destroy_figure", command, draft);
    case p::Action::WalkTo:
      return plan_as<p::WalkTo>("walk_to", command, draft);
    case p::Action::Sit:
      return plan_as<p::Sit>("sit", command, draft);
    case p::Action::StandUp:
      return plan_as<p::StandUp>("stand_up", command, draft);
    case p::Action::LieDown:
      return plan_as<p::LieDown>("lie_down", command, draft);
    case p::Action::GetUp:
      return plan_as<p::GetUp>("get_up", command, draft);
    case p::Action::SetFigureMode:
      return plan_as<p::SetFigureMode>("set_figure_mode", command, draft);
    case p::Action::PoseFigure:
      return plan_as<p::PoseFigure>("pose_figure", command, draft);
    case p::Action::NONE:
      break;
  }
  refuse("", "names no command that this build knows");
}

/// Whether it can change what a figure finds to stand, sit or lie on.
bool changes_ground(protocol::Action action) {
  using enum protocol::Action;
  constexpr protocol::Action changing[] = {CreateBody, DestroyBody, SetPose,       SetMass,
                                           SetType,    EnableBody,  DisableBody,   AddShape,
                                           SetShape,   RemoveShape, CreateRagdoll, CreateFigure};
  return std::ranges::find(changing, action) != std::end(changing);
}

void commit(WorldState& world, std::vector<Edit>& edits) {
  world.changed.clear();
  world.hash.reset();
  // Each is dropped as it is done, so that a large scene is not held twice.
  for (Edit& edit : edits) std::exchange(edit, nullptr)(world);
  if (world.prune_due) prune_active_lists(world);
}

}  // namespace

void apply_commands(WorldState& world, std::span<const protocol::Command* const> commands) {
  Draft draft(world);
  std::vector<Edit> edits;
  edits.reserve(commands.size());
  for (std::size_t i = 0; i < commands.size(); ++i) {
    edits.push_back(within("commands", i, [&] {
      if (commands[i] == nullptr) refuse("", "names no command");
      const protocol::Action action = commands[i]->action_type();
      if (changes_ground(action)) draft.note_changed_ground();
      if (action == protocol::Action::Sit || action == protocol::Action::LieDown)
        world.broad_phase.refresh();
      return plan_command(*commands[i], draft);
    }));
  }
  commit(world, edits);
  world.after_commands = true;
}

void check_command_values(const WorldState& empty_world, const protocol::Command& command) {
  Draft draft = Draft::lenient(empty_world);
  try {
    plan_command(command, draft);
  } catch (const Error& error) {
    // What is valid from there on depends on the geometry's form or the joint's type.
    if (error.code() != ErrorCode::NotFound) throw;
  }
}

void apply_scene(WorldState& world, const protocol::Scene& scene) {
  Draft draft(world);
  std::vector<Edit> edits;
  const auto plan_list = [&](std::string_view name, const auto* list) {
    for (Index i = 0; i < size_of(list); ++i) {
      edits.push_back(within(name, i, [&] { return plan(*list->Get(i), draft); }));
    }
  };
  plan_list("geometry", scene.geometry());
  plan_list("bodies", scene.bodies());
  plan_list("ragdolls", scene.ragdolls());
  plan_list("figures", scene.figures());
  plan_list("characters", scene.characters());
  plan_list("joints", scene.joints());
  commit(world, edits);
}

}  // namespace reprise
