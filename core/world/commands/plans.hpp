// The handler of each command. It checks all of the command against the draft, and may refuse it;
// the edit that it gives cannot fail.
#pragma once

#include <functional>

#include "reprise/protocol/commands_generated.h"
#include "world/commands/draft.hpp"

namespace reprise {

using Edit = std::function<void(WorldState&)>;

// geometry_commands.cpp
Edit plan(const protocol::GeometryDef& command, Draft& draft);
Edit plan(const protocol::DestroyGeometry& command, Draft& draft);

// body_commands.cpp
Edit plan(const protocol::BodyDef& command, Draft& draft);
Edit plan(const protocol::DestroyBody& command, Draft& draft);
Edit plan(const protocol::SetVelocity& command, Draft& draft);
Edit plan(const protocol::SetPose& command, Draft& draft);
Edit plan(const protocol::SetTarget& command, Draft& draft);
Edit plan(const protocol::SetBody& command, Draft& draft);
Edit plan(const protocol::SetMass& command, Draft& draft);
Edit plan(const protocol::SetType& command, Draft& draft);
Edit plan(const protocol::EnableBody& command, Draft& draft);
Edit plan(const protocol::DisableBody& command, Draft& draft);
Edit plan(const protocol::WakeBody& command, Draft& draft);
Edit plan(const protocol::SleepBody& command, Draft& draft);

// shape_commands.cpp
Edit plan(const protocol::AddShape& command, Draft& draft);
Edit plan(const protocol::SetShape& command, Draft& draft);
Edit plan(const protocol::RemoveShape& command, Draft& draft);
Edit plan(const protocol::SetMaterial& command, Draft& draft);

// load_commands.cpp
Edit plan(const protocol::ApplyImpulse& command, Draft& draft);
Edit plan(const protocol::ApplyAngularImpulse& command, Draft& draft);
Edit plan(const protocol::ApplyForce& command, Draft& draft);
Edit plan(const protocol::ApplyTorque& command, Draft& draft);
Edit plan(const protocol::SetGravity& command, Draft& draft);
Edit plan(const protocol::Explode& command, Draft& draft);

// character_commands.cpp
Edit plan(const protocol::CharacterDef& command, Draft& draft);
Edit plan(const protocol::MoveCharacter& command, Draft& draft);

// joint_commands.cpp
Edit plan(const protocol::JointDef& command, Draft& draft);
Edit plan(const protocol::SetJoint& command, Draft& draft);
Edit plan(const protocol::DestroyJoint& command, Draft& draft);

// game_commands.cpp
Edit plan(const protocol::AddPlayer& command, Draft& draft);
Edit plan(const protocol::RemovePlayer& command, Draft& draft);
Edit plan(const protocol::SetInput& command, Draft& draft);
Edit plan(const protocol::WriteMemory& command, Draft& draft);
Edit plan(const protocol::RaiseEvent& command, Draft& draft);

// figure/ragdoll.cpp
Edit plan(const protocol::RagdollDef& command, Draft& draft);

// figure/figure_commands.cpp
Edit plan(const protocol::FigureDef& command, Draft& draft);
Edit plan(const protocol::DestroyFigure& command, Draft& draft);
Edit plan(const protocol::WalkTo& command, Draft& draft);
Edit plan(const protocol::Sit& command, Draft& draft);
Edit plan(const protocol::StandUp& command, Draft& draft);
Edit plan(const protocol::LieDown& command, Draft& draft);
Edit plan(const protocol::GetUp& command, Draft& draft);
Edit plan(const protocol::SetFigureMode& command, Draft& draft);
Edit plan(const protocol::PoseFigure& command, Draft& draft);

}  // namespace reprise
