// Reads a batch of joints into lanes, and writes their impulses back.
#pragma once

#include "dynamics/kernels/joint_kernel.hpp"

namespace reprise::REPRISE_ISA {

REPRISE_INLINE void choose_rows(JointRows& rows, int lane, const Joint& joint) {
  const Vec3 impulse = joint.angular_impulse;
  if (joint.swing_locked) {
    set_row(rows.angular[0], lane, 0, 0, impulse.x);
    set_row(rows.angular[1], lane, 0, 0, impulse.y);
    rows.any_hinge = true;
  } else if (joint.limit_swing) {
    set_row(rows.angular[0], lane, -unbounded, 0, impulse.x);
    rows.has_cone.set(lane, 1);
    rows.cone_x.set(lane, joint.swing_about_x);
    rows.cone_y.set(lane, joint.swing_about_y);
    rows.any_cone = true;
  }
  if (joint.limit_twist || joint.twist_locked) {
    set_row(rows.angular[2], lane, joint.twist_low, joint.twist_high, impulse.z);
    rows.any_twist = true;
  }
}

REPRISE_PHASE void prepare_general(const GroupData& group, const Batch& batch, JointLanes& j) {
  __builtin_memset(static_cast<void*>(&j.general), 0, sizeof j.general);
  for (int lane = 0; lane < width; ++lane) {
    const Joint& joint = *item_in(group, batch, lane).joint;
    if (!joint.point_locked) set_lane(j.point_impulse, lane, {});
    if (joint.solved_whole)
      choose_whole(j, lane, joint, j.a.rows.body(group, lane), j.b.rows.body(group, lane));
    choose_terms(group.step->h, j, lane, joint);
  }
}

REPRISE_INLINE void prepare_rows(const GroupData& group, const Batch& batch, JointRows& rows) {
  const auto joint = [&](int lane) { return item_in(group, batch, lane).joint; };
  const Wide zero = Real(0);
  for (Row& row : rows.angular) row = {zero, zero, zero, zero, zero_vector(), zero, zero};
  rows.has_cone = zero;
  rows.cone_x = rows.cone_y = Real(1);
  rows.any_cone = rows.any_hinge = rows.any_twist = false;
  for (int lane = 0; lane < width; ++lane) {
    if (!joint(lane)->solved_whole) choose_rows(rows, lane, *joint(lane));
  }
  rows.frame_a = gather([&](int lane) { return &joint(lane)->frame_a.rotation; });
  rows.frame_b = gather([&](int lane) { return &joint(lane)->frame_b.rotation; });
}

/// Of the next batch: the parts of the bodies that `prepare_anchors` reads.
REPRISE_INLINE void fetch_next_bodies(const GroupData& group, const RowHandle* handles) {
  if (!group.exceeds_cache) return;
  for (int lane = 0; lane < width; ++lane) {
    const RigidBody& body = SideRows{handles + width, 0}.body(group, lane);
    prefetch(&body.position);
    prefetch(&body.local_centre);
  }
}

REPRISE_INLINE void prepare_anchors(const GroupData& group, const Batch& batch, JointLanes& j) {
  const RigidBody *a[width], *b[width];
  for (int lane = 0; lane < width; ++lane) {
    a[lane] = &j.a.rows.body(group, lane);
    b[lane] = &j.b.rows.body(group, lane);
    set_lane(j.offset, lane, convert<Real>(b[lane]->position - a[lane]->position));
  }
  // Each load takes four reals, and so runs on into the next field.
  const auto joint = [&](int lane) { return item_in(group, batch, lane).joint; };
  const auto read = [](auto address) { return gather(address).vector(); };
  j.anchor_a = read([&](int lane) { return &joint(lane)->frame_a.position; }) -
               read([&](int lane) { return &a[lane]->local_centre; });
  j.anchor_b = read([&](int lane) { return &joint(lane)->frame_b.position; }) -
               read([&](int lane) { return &b[lane]->local_centre; });
  j.point_impulse = read([&](int lane) { return &joint(lane)->linear_impulse; });
  j.offset += read([&](int lane) { return &b[lane]->centre_offset; }) -
              read([&](int lane) { return &a[lane]->centre_offset; });
}

REPRISE_PHASE void prepare_joints(const GroupData& group, JointBlock& block) {
  for (const JointPass& pass : block) {
    const Batch& batch = *pass.batch;
    JointLanes& j = *pass.lanes;
    fetch_items<0, sizeof(Joint), 2>(group, pass.batch[1], 0);
    j.a.bind(group, group.rows_a + batch.first);
    fetch_next_bodies(group, j.a.rows.handles);
    j.b.bind(group, group.rows_b + batch.first);
    fetch_next_bodies(group, j.b.rows.handles);
    prepare_anchors(group, batch, j);
    fetch_items<0, sizeof(Joint), 2>(group, pass.batch[1], 1);
    if (pass.has_rows()) prepare_rows(group, batch, j.rows);
    if (pass.is_general()) prepare_general(group, batch, j);
  }
  for (const JointPass& pass : block) {
    if (!pass.has_rows()) continue;
    JointRows& rows = pass.lanes->rows;
    rows.cone_x = Real(1) / max(rows.cone_x, Wide(least_swing_rad));
    rows.cone_y = Real(1) / max(rows.cone_y, Wide(least_swing_rad));
  }
  measure_joints(group, block, false);
  warm_start_joints(group, block);
}

/// What only some joints keep.
REPRISE_PHASE void store_joint_lanes(const GroupData& group, const JointPass& pass) {
  const JointLanes& j = *pass.lanes;
  for (int lane = 0; lane < pass.batch->count; ++lane) {
    Joint& joint = *item_in(group, *pass.batch, lane).joint;
    if (joint.solved_whole) {
      store_whole(j, lane, joint);
    } else if (joint.counts_turns) {
      joint.turned = estimate_turn(group, j, lane, joint);
    }
    if (pass.is_general() && joint.extras.find() != nullptr) {
      store_terms(group.step->h, j, lane, *joint.extras.find());
    }
  }
}

REPRISE_PHASE void store_joints(const GroupData& group, JointBlock& block) {
  for (const JointPass& pass : block) {
    const JointLanes& j = *pass.lanes;
    WideVec linear = j.point_impulse, angular = zero_vector();
    if (pass.has_rows()) {
      const Row* rows = j.rows.angular;
      angular = {storable(rows[0].impulse), storable(rows[1].impulse), storable(rows[2].impulse)};
    }
    if (pass.is_general()) {
      const Row* rows = j.general.linear;
      linear += WideVec{rows[0].impulse, rows[1].impulse, rows[2].impulse};
    }
    static_assert(offsetof(JointImpulses, angular_impulse) ==
                  offsetof(JointImpulses, linear_impulse) + sizeof(Vec3));
    scatter_six([&](int lane) { return &item_in(group, *pass.batch, lane).joint->linear_impulse; },
                all_lanes, {{storable(linear.x), storable(linear.y), storable(linear.z)}, angular});
    if (pass.has_rows()) store_joint_lanes(group, pass);
  }
}

}  // namespace reprise::REPRISE_ISA
