// What a joint's terms ask of its free rows in one substep.
#pragma once

#include "dynamics/joint_system.hpp"

namespace reprise {

/// Notes how far each spring is from its target, at the start of a substep.
void note_spring_errors(const Joint& joint, const JointCoordinates& coordinates,
                        const JointSystem& system, WholeJointMemory& memory);

/// The free rows with their mass and drives. Their momentum and bounds are left to the caller.
SpeedProblem driven_rows(const Joint& joint, const JointCoordinates& coordinates,
                         const JointSystem& system, const WholeJointMemory& memory, double h);

/// Whether a motor or a load is moving the joint its own way.
bool is_running(const Joint& joint, const JointCoordinates& coordinates,
                const JointVelocities& velocities);

}  // namespace reprise
