// Written by scripts/generate from the schemas. Do not edit.
// clang-format off
#pragma once

#include "world/commands/edit.hpp"
#include "world/operations/checks.hpp"

namespace reprise {

Edit plan(const protocol::GeometryDef& command, Draft& draft);
Edit plan(const protocol::DestroyGeometry& command, Draft& draft);
Edit plan(const protocol::BodyDef& command, Draft& draft);
Edit plan(const protocol::DestroyBody& command, Draft& draft);
Edit plan(const protocol::JointDef& command, Draft& draft);
Edit plan(const protocol::DestroyJoint& command, Draft& draft);
Edit plan(const protocol::ApplyImpulse& command, Draft& draft);
Edit plan(const protocol::ApplyAngularImpulse& command, Draft& draft);
Edit plan(const protocol::ApplyForce& command, Draft& draft);
Edit plan(const protocol::ApplyTorque& command, Draft& draft);
Edit plan(const protocol::SetVelocity& command, Draft& draft);
Edit plan(const protocol::SetPose& command, Draft& draft);
Edit plan(const protocol::SetGravity& command, Draft& draft);
Edit plan(const protocol::SetBody& command, Draft& draft);
Edit plan(const protocol::SetMass& command, Draft& draft);
Edit plan(const protocol::SetType& command, Draft& draft);
Edit plan(const protocol::EnableBody& command, Draft& draft);
Edit plan(const protocol::DisableBody& command, Draft& draft);
Edit plan(const protocol::WakeBody& command, Draft& draft);
Edit plan(const protocol::SleepBody& command, Draft& draft);
Edit plan(const protocol::SetTarget& command, Draft& draft);
Edit plan(const protocol::AddShape& command, Draft& draft);
Edit plan(const protocol::SetShape& command, Draft& draft);
Edit plan(const protocol::RemoveShape& command, Draft& draft);
Edit plan(const protocol::SetMaterial& command, Draft& draft);
Edit plan(const protocol::Explode& command, Draft& draft);
Edit plan(const protocol::SetJoint& command, Draft& draft);
Edit plan(const protocol::RagdollDef& command, Draft& draft);
Edit plan(const protocol::CharacterDef& command, Draft& draft);
Edit plan(const protocol::MoveCharacter& command, Draft& draft);
Edit plan(const protocol::AddPlayer& command, Draft& draft);
Edit plan(const protocol::RemovePlayer& command, Draft& draft);
Edit plan(const protocol::SetInput& command, Draft& draft);
Edit plan(const protocol::WriteMemory& command, Draft& draft);
Edit plan(const protocol::RaiseEvent& command, Draft& draft);
Edit plan(const protocol::FigureDef& command, Draft& draft);
Edit plan(const protocol::DestroyFigure& command, Draft& draft);
Edit plan(const protocol::WalkTo& command, Draft& draft);
Edit plan(const protocol::Sit& command, Draft& draft);
Edit plan(const protocol::StandUp& command, Draft& draft);
Edit plan(const protocol::LieDown& command, Draft& draft);
Edit plan(const protocol::GetUp& command, Draft& draft);
Edit plan(const protocol::SetFigureMode& command, Draft& draft);
Edit plan(const protocol::PoseFigure& command, Draft& draft);

/// Calls the handler of whichever command this is, and puts its name before an error's field.
inline Edit plan_command(const protocol::Command& command, Draft& draft) {
  const auto handle = [&](std::string_view name, const auto* table) {
    return within(name, [&] {
      if (table == nullptr) refuse("", "has no value");
      return plan(*table, draft);
    });
  };
  switch (command.action_type()) {
    case protocol::Action::CreateGeometry:
      return handle("create_geometry", command.action_as_CreateGeometry());
    case protocol::Action::DestroyGeometry:
      return handle("destroy_geometry", command.action_as_DestroyGeometry());
    case protocol::Action::CreateBody:
      return handle("create_body", command.action_as_CreateBody());
    case protocol::Action::DestroyBody:
      return handle("destroy_body", command.action_as_DestroyBody());
    case protocol::Action::CreateJoint:
      return handle("create_joint", command.action_as_CreateJoint());
    case protocol::Action::DestroyJoint:
      return handle("destroy_joint", command.action_as_DestroyJoint());
    case protocol::Action::ApplyImpulse:
      return handle("apply_impulse", command.action_as_ApplyImpulse());
    case protocol::Action::ApplyAngularImpulse:
      return handle("apply_angular_impulse", command.action_as_ApplyAngularImpulse());
    case protocol::Action::ApplyForce:
      return handle("apply_force", command.action_as_ApplyForce());
    case protocol::Action::ApplyTorque:
      return handle("apply_torque", command.action_as_ApplyTorque());
    case protocol::Action::SetVelocity:
      return handle("set_velocity", command.action_as_SetVelocity());
    case protocol::Action::SetPose:
      return handle("set_pose", command.action_as_SetPose());
    case protocol::Action::SetGravity:
      return handle("set_gravity", command.action_as_SetGravity());
    case protocol::Action::SetBody:
      return handle("set_body", command.action_as_SetBody());
    case protocol::Action::SetMass:
      return handle("set_mass", command.action_as_SetMass());
    case protocol::Action::SetType:
      return handle("set_type", command.action_as_SetType());
    case protocol::Action::EnableBody:
      return handle("enable_body", command.action_as_EnableBody());
    case protocol::Action::DisableBody:
      return handle("disable_body", command.action_as_DisableBody());
    case protocol::Action::WakeBody:
      return handle("wake_body", command.action_as_WakeBody());
    case protocol::Action::SleepBody:
      return handle("sleep_body", command.action_as_SleepBody());
    case protocol::Action::SetTarget:
      return handle("set_target", command.action_as_SetTarget());
    case protocol::Action::AddShape:
      return handle("add_shape", command.action_as_AddShape());
    case protocol::Action::SetShape:
      return handle("set_shape", command.action_as_SetShape());
    case protocol::Action::RemoveShape:
      return handle("remove_shape", command.action_as_RemoveShape());
    case protocol::Action::SetMaterial:
      return handle("set_material", command.action_as_SetMaterial());
    case protocol::Action::Explode:
      return handle("explode", command.action_as_Explode());
    case protocol::Action::SetJoint:
      return handle("set_joint", command.action_as_SetJoint());
    case protocol::Action::CreateRagdoll:
      return handle("create_ragdoll", command.action_as_CreateRagdoll());
    case protocol::Action::CreateCharacter:
      return handle("create_character", command.action_as_CreateCharacter());
    case protocol::Action::MoveCharacter:
      return handle("move_character", command.action_as_MoveCharacter());
    case protocol::Action::AddPlayer:
      return handle("add_player", command.action_as_AddPlayer());
    case protocol::Action::RemovePlayer:
      return handle("remove_player", command.action_as_RemovePlayer());
    case protocol::Action::SetInput:
      return handle("set_input", command.action_as_SetInput());
    case protocol::Action::WriteMemory:
      return handle("write_memory", command.action_as_WriteMemory());
    case protocol::Action::RaiseEvent:
      return handle("raise_event", command.action_as_RaiseEvent());
    case protocol::Action::CreateFigure:
      return handle("create_figure", command.action_as_CreateFigure());
    case protocol::Action::DestroyFigure:
      return handle("destroy_figure", command.action_as_DestroyFigure());
    case protocol::Action::WalkTo:
      return handle("walk_to", command.action_as_WalkTo());
    case protocol::Action::Sit:
      return handle("sit", command.action_as_Sit());
    case protocol::Action::StandUp:
      return handle("stand_up", command.action_as_StandUp());
    case protocol::Action::LieDown:
      return handle("lie_down", command.action_as_LieDown());
    case protocol::Action::GetUp:
      return handle("get_up", command.action_as_GetUp());
    case protocol::Action::SetFigureMode:
      return handle("set_figure_mode", command.action_as_SetFigureMode());
    case protocol::Action::PoseFigure:
      return handle("pose_figure", command.action_as_PoseFigure());
    case protocol::Action::NONE:
      break;
  }
  refuse("", "names no command that this build knows");
}

}  // namespace reprise
