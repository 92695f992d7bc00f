// The handler of each command. It checks all of the command against the draft, and may refuse it;
// the edit that it gives cannot fail.
#pragma once

#include <functional>

#include "reprise/protocol/commands_generated.h"
#include "world/draft.hpp"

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

// load_commands.cpp
Edit plan(const protocol::ApplyImpulse& command, Draft& draft);
Edit plan(const protocol::ApplyAngularImpulse& command, Draft& draft);
Edit plan(const protocol::ApplyForce& command, Draft& draft);
Edit plan(const protocol::ApplyTorque& command, Draft& draft);
Edit plan(const protocol::SetGravity& command, Draft& draft);

// joint_commands.cpp
Edit plan(const protocol::JointDef& command, Draft& draft);
Edit plan(const protocol::DestroyJoint& command, Draft& draft);

}  // namespace reprise
