#include "world/operations/figure_bindings.hpp"

#include "figure/pose_math.hpp"
#include "figure/rig.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/proxies.hpp"
#include "world/operations/waking.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

Id filter_id(const Figure& figure, std::size_t bone) {
  return figure.first_joint + ragdoll_joint_count + bone;
}

/// The joint's slot, if it is there and is the figure's own.
Index find_filter(const WorldState& world, const Figure& figure, std::size_t bone) {
  const auto found = world.joint_slots.find(filter_id(figure, bone));
  if (found == world.joint_slots.end()) return no_index;
  const JointSlot& joint = world.joints[found->second];
  return joint.body_a == figure.passing && joint.body_b == figure.first_body + bone ? found->second
                                                                                    : no_index;
}

bool can_add_filter(const WorldState& world, const Figure& figure, std::size_t bone) {
  return !world.joint_slots.contains(filter_id(figure, bone)) &&
         world.joint_slots.size() < world.settings.max_joints;
}

void pass_through(WorldState& world, Figure& figure, Id body) {
  for (std::size_t bone = 0; bone < bone_count_without_ankles; ++bone) {
    const Index slot = find_filter(world, figure, bone);
    if (slot != no_index) remove_joint(world, slot);
  }
  figure.passing = body;
  if (body == 0) return;
  wake_dynamic(world, world.order.find(body));
  for (std::size_t bone = 0; bone < bone_count_without_ankles; ++bone) {
    if (!can_add_filter(world, figure, bone)) continue;
    JointSlot joint;
    joint.joint.id = filter_id(figure, bone);
    // A motor joint without motors holds nothing, but unlike a filter it passes waking along.
    joint.joint.type = bone == pelvis_index ? JointType::Motor : JointType::Filter;
    joint.body_a = body;
    joint.body_b = figure.first_body + bone;
    add_joint(world, std::move(joint));
  }
}

void set_powered(WorldState& world, const Figure& figure, bool powered) {
  for (std::size_t bone = 0; bone < figure.rig->bones(); ++bone) {
    const Index slot = world.order.find(figure.first_body + bone);
    before_body_write(world, slot);
    Body& body = world.bodies[slot];
    body.powered = powered;
    if (powered) {
      PairLists::for_each(body, world.pairs, [&](Index pair, Index other) {
        if (world.bodies[other].figure == figure.id) remove_pair(world, pair);
      });
    } else {
      for_each_shape(world, body, [&](Index shape) { queue_pair_search(world, shape); });
    }
  }
}

void mark_bones(WorldState& world, const Figure& figure, Id owner) {
  for (std::size_t bone = 0; bone < figure.rig->bones(); ++bone) {
    const Index slot = world.order.find(figure.first_body + bone);
    before_body_write(world, slot);
    world.bodies[slot].figure = owner;
    world.bodies[slot].pelvis = owner != 0 && bone == pelvis_index;
  }
}

}  // namespace

void add_figure(WorldState& world, const Figure& figure) {
  mark_bones(world, figure, figure.id);
  world.figures.by_id.emplace(figure.id, figure);
  set_powered(world, figure, figure.activity != FigureActivity::Limp);
}

void dissolve_figure(WorldState& world, Id id) {
  Figure& figure = world.figures.by_id.at(id);
  for (std::size_t bone = 0; bone < figure.rig->bones(); ++bone)
    wake(world, world.order.find(figure.first_body + bone));
  set_powered(world, figure, false);
  pass_through(world, figure, 0);
  mark_bones(world, figure, 0);
  world.figures.by_id.erase(id);
}

void update_powered(WorldState& world, const Figure& figure) {
  const bool powered = figure.activity != FigureActivity::Limp;
  if (world.bodies[world.order.find(figure.first_body)].powered != powered)
    set_powered(world, figure, powered);
}

void update_seat_filters(WorldState& world, Figure& figure) {
  const bool passes = figure.activity == FigureActivity::Seat ||
                      figure.activity == FigureActivity::FaceUp ||
                      figure.activity == FigureActivity::FaceDown;
  const Id wanted = passes ? figure.support : 0;
  if (wanted == figure.passing) return;
  const Index slot = world.order.find(wanted);
  pass_through(world, figure,
               slot != no_index && world.bodies[slot].figure != figure.id ? wanted : 0);
}

bool is_still_bound_to_seat(const WorldState& world, const Figure& figure) {
  return figure.passing == 0 || find_filter(world, figure, pelvis_index) != no_index ||
         !can_add_filter(world, figure, pelvis_index);
}

void wake_figures_on(WorldState& world, Index body) {
  if (world.figures.by_id.empty()) return;
  JointLists::for_each(world.bodies[body], world.joints, [&](Index, Index other) {
    if (world.bodies[other].pelvis) wake(world, other);
  });
}

FigurePose pose_of_bodies(const WorldState& world, const Figure& figure, const WorldFrame& frame) {
  FigurePose pose;
  for (std::size_t i = 0; i < figure.rig->bones(); ++i)
    pose[i] = to_frame(frame, frame_of(world.bodies[world.order.find(figure.first_body + i)]));
  if (!figure.rig->traits.ankles) fix_feet_to_calves(*figure.rig, pose);
  return pose;
}

}  // namespace reprise
