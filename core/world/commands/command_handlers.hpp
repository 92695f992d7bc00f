// Written by scripts/generate from the schemas. Do not edit.
// clang-format off
#pragma once

#include "world/commands/batch_validator.hpp"
#include "world/operations/checks.hpp"

namespace reprise {

Edit plan(const protocol::GeometryDef& command, BatchValidator& validator);
Edit plan(const protocol::DestroyGeometry& command, BatchValidator& validator);
Edit plan(const protocol::BodyDef& command, BatchValidator& validator);
Edit plan(const protocol::DestroyBody& command, BatchValidator& validator);
Edit plan(const protocol::JointDef& command, BatchValidator& validator);
Edit plan(const protocol::DestroyJoint& command, BatchValidator& validator);
Edit plan(const protocol::ApplyImpulse& command, BatchValidator& validator);
Edit plan(const protocol::ApplyAngularImpulse& command, BatchValidator& validator);
Edit plan(const protocol::ApplyForce& command, BatchValidator& validator);
Edit plan(const protocol::ApplyTorque& command, BatchValidator& validator);
Edit plan(const protocol::SetVelocity& command, BatchValidator& validator);
Edit plan(const protocol::SetPose& command, BatchValidator& validator);
Edit plan(const protocol::SetGravity& command, BatchValidator& validator);
Edit plan(const protocol::SetBody& command, BatchValidator& validator);
Edit plan(const protocol::SetMass& command, BatchValidator& validator);
Edit plan(const protocol::SetType& command, BatchValidator& validator);
Edit plan(const protocol::EnableBody& command, BatchValidator& validator);
Edit plan(const protocol::DisableBody& command, BatchValidator& validator);
Edit plan(const protocol::WakeBody& command, BatchValidator& validator);
Edit plan(const protocol::SleepBody& command, BatchValidator& validator);
Edit plan(const protocol::SetTarget& command, BatchValidator& validator);
Edit plan(const protocol::AddShape& command, BatchValidator& validator);
Edit plan(const protocol::SetShape& command, BatchValidator& validator);
Edit plan(const protocol::RemoveShape& command, BatchValidator& validator);
Edit plan(const protocol::SetMaterial& command, BatchValidator& validator);
Edit plan(const protocol::Explode& command, BatchValidator& validator);
Edit plan(const protocol::SetJoint& command, BatchValidator& validator);
Edit plan(const protocol::RagdollDef& command, BatchValidator& validator);
Edit plan(const protocol::CharacterDef& command, BatchValidator& validator);
Edit plan(const protocol::MoveCharacter& command, BatchValidator& validator);
Edit plan(const protocol::AddPlayer& command, BatchValidator& validator);
Edit plan(const protocol::RemovePlayer& command, BatchValidator& validator);
Edit plan(const protocol::SetInput& command, BatchValidator& validator);
Edit plan(const protocol::WriteMemory& command, BatchValidator& validator);
Edit plan(const protocol::RaiseEvent& command, BatchValidator& validator);
Edit plan(const protocol::FigureDef& command, BatchValidator& validator);
Edit plan(const protocol::DestroyFigure& command, BatchValidator& validator);
Edit plan(const protocol::WalkTo& command, BatchValidator& validator);
Edit plan(const protocol::Sit& command, BatchValidator& validator);
Edit plan(const protocol::StandUp& command, BatchValidator& validator);
Edit plan(const protocol::LieDown& command, BatchValidator& validator);
Edit plan(const protocol::GetUp& command, BatchValidator& validator);
Edit plan(const protocol::SetFigureMode& command, BatchValidator& validator);
Edit plan(const protocol::PoseFigure& command, BatchValidator& validator);
Edit plan(const protocol::VehicleDef& command, BatchValidator& validator);
Edit plan(const protocol::DestroyVehicle& command, BatchValidator& validator);
Edit plan(const protocol::DriveVehicle& command, BatchValidator& validator);
Edit plan(const protocol::SetVehicle& command, BatchValidator& validator);
Edit plan(const protocol::DeclareRules& command, BatchValidator& validator);
Edit plan(const protocol::StartGame& command, BatchValidator& validator);
Edit plan(const protocol::FinishGame& command, BatchValidator& validator);

/// Calls the handler of whichever command this is, and puts its name before an error's field.
inline Edit plan_command(const protocol::Command& command, BatchValidator& validator) {
  const auto handle = [&](std::string_view name, const auto* table) {
    return within(name, [&] {
      if (table == nullptr) refuse("", "has no value");
      return plan(*table, validator);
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
    case protocol::Action::CreateVehicle:
      return handle("create_vehicle", command.action_as_CreateVehicle());
    case protocol::Action::DestroyVehicle:
      return handle("destroy_vehicle", command.action_as_DestroyVehicle());
    case protocol::Action::DriveVehicle:
      return handle("drive_vehicle", command.action_as_DriveVehicle());
    case protocol::Action::SetVehicle:
      return handle("set_vehicle", command.action_as_SetVehicle());
    case protocol::Action::DeclareRules:
      return handle("declare_rules", command.action_as_DeclareRules());
    case protocol::Action::StartGame:
      return handle("start_game", command.action_as_StartGame());
    case protocol::Action::FinishGame:
      return handle("finish_game", command.action_as_FinishGame());
    case protocol::Action::NONE:
      break;
  }
  refuse("", "names no command that this build knows");
}

}  // namespace reprise
