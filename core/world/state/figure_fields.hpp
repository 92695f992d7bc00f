// A figure's part of the list of state (fields.hpp).
#pragma once

#include "figure/traits.hpp"
#include "world/state/fields.hpp"

namespace reprise {

void figure_fields(auto& io, auto& figure, auto& traits, protocol::FigureRecordT& record) {
  constexpr Bounds id_or_none = bounds::up_to(bounds::id.high);
  constexpr Bounds far = bounds::around_zero(4 * limits::max_position_m);
  constexpr Bounds near = bounds::around_zero(10 * limits::max_figure_extent_m);
  constexpr Bounds speed = bounds::around_zero(limits::max_speed_m_per_s);
  constexpr Bounds seconds = bounds::around_zero(100);
  constexpr Bounds limb{limits::min_limb_factor, limits::max_limb_factor};
  const auto pose_fields = [&](auto& pose, protocol::BonePoseT& item, Bounds range) {
    io("position", pose.position, item.position, range);
    io("rotation", pose.rotation, item.rotation);
  };
  const auto frame = [&](std::string_view name, auto& pose, auto& field, Bounds range) {
    io.table(name, field, [&](protocol::BonePoseT& item) { pose_fields(pose, item, range); });
  };
  const auto frames = [&](std::string_view name, auto& poses, auto& field, Bounds range) {
    std::size_t count = poses.size();
    io.list(name, count, field, {double(count), double(count)},
            [&](std::size_t i, protocol::BonePoseT& item) { pose_fields(poses[i], item, range); });
  };

  io("id", figure.id, record.id, bounds::id);
  io("name", traits.name, record.name);
  io("first_body", figure.first_body, record.first_body, {1, bounds::id.high - (bone_count - 1)});
  io("first_joint", figure.first_joint, record.first_joint,
     {1, bounds::id.high - (figure_joint_count - 1)});
  io("height", traits.proportions.height, record.height,
     {limits::min_figure_height_m, limits::max_figure_height_m});
  io("physique", traits.proportions.physique, record.physique);
  io("legs", traits.proportions.legs, record.legs, limb);
  io("arms", traits.proportions.arms, record.arms, limb);
  io("ankles", traits.ankles, record.ankles);
  io("skin", traits.skin, record.skin);
  io("knockdown_speed", traits.knockdown_speed, record.knockdown_speed,
     bounds::up_to(limits::max_speed_m_per_s));
  io("gets_up", traits.gets_up, record.gets_up);

  io("activity", figure.activity, record.activity);
  io("failure", figure.failure, record.failure);
  io("descending", figure.descending, record.descending);
  io("recovering", figure.recovering, record.recovering);
  io("clock", figure.clock, record.clock, seconds);
  io("beat", figure.beat, record.beat);
  io("velocity", figure.velocity, record.velocity, speed);
  frame("frame", figure.frame, record.frame, far);
  frames("pose", figure.pose, record.pose, near);
  frames("given", figure.given, record.given, near);
  io("blend", figure.blend, record.blend, bounds::up_to(1));
  frames("feet", figure.feet, record.feet, far);
  io("hip_height", figure.hip_height, record.hip_height, near);
  frame("floor", figure.floor, record.floor, near);
  io("seated_hips", figure.seated_hips, record.seated_hips, near);
  io("flexed_hip_height", figure.flexed_hip_height, record.flexed_hip_height, near);
  io("support", figure.support, record.support, id_or_none);
  frame("support_frame", figure.support_frame, record.support_frame, far);
  io("passing", figure.passing, record.passing, id_or_none);

  auto& goal = figure.goal;
  io("errand", goal.kind, record.errand);
  frame("goal", goal.target, record.goal, far);
  io("speed", goal.speed, record.speed, bounds::up_to(10 * limits::max_walking_speed_m_per_s));
  io("seat", goal.seat, record.seat, id_or_none);
  frame("seat_frame", goal.seat_frame, record.seat_frame, far);
  io("nearest", goal.nearest, record.nearest, bounds::non_negative);
  io("stalled", goal.stalled, record.stalled, seconds);
  io("detour", goal.detour, record.detour, {-1, 1});
  io("lying_down", goal.lying_down, record.lying_down);
  frame("bed", goal.bed, record.bed, far);

  auto& footstep = figure.footstep;
  io("stepping", footstep.stepping, record.stepping);
  io("swing", footstep.swing, record.swing, bounds::up_to(1));
  io("closing", footstep.closing, record.closing, bounds::up_to(2));
  io("step_time", footstep.time, record.step_time, bounds::up_to(seconds.high));
  io("lift", footstep.lift, record.lift, near);
  frame("landing", footstep.landing, record.landing, far);
  io("landing_body", footstep.landing_body, record.landing_body, id_or_none);
  io("landing_hip_height", footstep.landing_hip_height, record.landing_hip_height, near);
  io("start_velocity", footstep.start_velocity, record.start_velocity, speed);
  io("end_velocity", footstep.end_velocity, record.end_velocity, speed);
}

}  // namespace reprise
