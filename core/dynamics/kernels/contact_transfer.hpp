// Reads a batch of patches into lanes, and writes their impulses back.
#pragma once

#include "dynamics/kernels/contact_kernel.hpp"

namespace reprise::REPRISE_ISA {

/// The four reals at an offset in each of the batch's patches.
REPRISE_INLINE WideQuat read_patches(const GroupData& group, const Batch& batch,
                                     std::size_t offset) {
  return gather([&](int lane) {
    return reinterpret_cast<const char*>(item_in(group, batch, lane).patch) + offset;
  });
}

/// The inverse mass among the six coordinates, in blocks. The third is `slide_response`.
struct PatchMobility {
  WideSym press, slide;
};

/// With `Add`, it is added to `total`.
template <bool Add>
REPRISE_INLINE void find_mobility(ContactLanes& c, WideVec bitangent, const ContactSide& side,
                                  PatchMobility& total) {
  const auto put = [](Wide& sum, Wide value) { sum = Add ? sum + value : value; };
  const Matrix3<Wide> press{cross(side.arm, c.normal), -bitangent, c.tangent};
  const Matrix3<Wide> slide{cross(side.arm, c.tangent), cross(side.arm, bitangent), c.normal};
  // A column at a time, which keeps few values alive.
  const WideSym& inertia = side.inverse_inertia;
  WideVec turn = inertia * slide.x;
  put(total.slide.xx, dot(slide.x, turn) + side.inverse_mass);
  turn = inertia * slide.y;
  put(total.slide.xy, dot(slide.x, turn));
  put(total.slide.yy, dot(slide.y, turn) + side.inverse_mass);
  const auto put_slide = [&](WideVec& column) {
    put(column.x, dot(slide.x, turn));
    put(column.y, dot(slide.y, turn));
    put(column.z, dot(slide.z, turn));
  };
  turn = inertia * press.x;
  put(total.press.xx, dot(press.x, turn) + side.inverse_mass);
  put_slide(c.slide_response.x);
  if (c.central) return;
  turn = inertia * press.y;
  put(total.press.xy, dot(press.x, turn));
  put(total.press.yy, dot(press.y, turn));
  put_slide(c.slide_response.y);
  turn = inertia * press.z;
  put(total.press.xz, dot(press.x, turn));
  put(total.press.yz, dot(press.y, turn));
  put(total.press.zz, dot(press.z, turn));
  put_slide(c.slide_response.z);
  turn = inertia * slide.z;
  put(total.slide.xz, dot(slide.x, turn));
  put(total.slide.yz, dot(slide.y, turn));
  put(total.slide.zz, dot(slide.z, turn));
}

REPRISE_INLINE bool is_at_rest(const Twist& velocity) {
  return !any(!(velocity.linear == zero_vector() && velocity.angular == zero_vector()));
}

/// Gives the inverse mass of both bodies together along each axis.
REPRISE_INLINE WideVec bind_sides(const GroupData& group, const Batch& batch, ContactLanes& c) {
  const SideMass a = c.rows_a().mass(group), b = c.rows_b().mass(group);
  c.a.inverse_mass = a.inverse_mass;
  c.a.inverse_inertia = a.inverse_inertia;
  c.b.inverse_mass = b.inverse_mass;
  c.b.inverse_inertia = b.inverse_inertia;
  c.writable_a = std::uint16_t(a.writable());
  c.writable_b = std::uint16_t(b.writable());
  c.on_ground = c.writable_a == 0 && !any(a.inverse_mass > Real(0)) &&
                is_at_rest(c.rows_a().read(group.velocity));
  c.any_locked = a.any_locked() || b.any_locked();
  const Wide straight = a.inverse_mass + b.inverse_mass;
  if (!c.any_locked) return {straight, straight, straight};
  RareContactLanes& rare = rare_lanes(group, batch);
  rare.mobility_a = a.mobility();
  rare.mobility_b = b.mobility();
  return rare.mobility_a + rare.mobility_b;
}

/// The rows have been accelerated already, but the bodies still have their first velocities.
REPRISE_PHASE void find_approach(const GroupData& group, const Batch& batch,
                                 const ContactLanes& c) {
  const auto velocity = [&](SideRows rows, WideVec arm) {
    const Twist twist{
        gather([&](int lane) { return &rows.body(group, lane).linear_velocity; }).vector(),
        gather([&](int lane) { return &rows.body(group, lane).angular_velocity; }).vector()};
    return Twist{at_arm(twist, arm), twist.angular};
  };
  const Twist a = velocity(c.rows_a(), c.a.arm);
  const Twist b = velocity(c.rows_b(), c.b.arm);
  RareContactLanes& rare = rare_lanes(group, batch);
  rare.approach =
      press_of(c, cross(c.normal, c.tangent), {b.linear - a.linear, b.angular - a.angular});
  for (Wide& impulse : rare.bounce) impulse = Real(0);
}

REPRISE_INLINE void prepare_frame(const GroupData& group, const Batch& batch, ContactLanes& c) {
  const WideQuat normal = read_patches(group, batch, offsetof(Patch, normal));
  c.friction = normal.w;
  const WideVec tangent = perpendicular(normal.vector());
  const Matrix3<Wide> axes = to_matrix(c.rows_a().rotation(group));
  c.normal = axes * normal.vector();
  const WideQuat arm = read_patches(group, batch, offsetof(Patch, arm));
  c.b.arm = axes * arm.vector();
  c.a.arm = axes * (read_patches(group, batch, offsetof(Patch, offset)).vector() + arm.vector());
  c.tangent = axes * tangent;
  c.any_bouncing = any(arm.w > Real(0)) || group.step->restitution_propagation;
  if (!c.any_bouncing) return;
  rare_lanes(group, batch).restitution = arm.w;
  find_approach(group, batch, c);
}

REPRISE_INLINE void read_friction(const GroupData& group, const Batch& batch, ContactLanes& c) {
  const WideQuat friction = read_patches(group, batch, offsetof(Patch, friction_impulse));
  c.sliding.u = friction.x;
  c.sliding.v = friction.y;
  c.twisting = friction.z;
  c.total_friction = zero_vector();
  const WideQuat surface = read_patches(group, batch, offsetof(Patch, rolling_impulse));
  c.any_rolling = any(friction.w > Real(0));
  c.any_conveyor = any(!(surface.z == Real(0) && surface.w == Real(0)));
  if (!c.any_rolling && !c.any_conveyor) return;
  RareContactLanes& rare = rare_lanes(group, batch);
  rare.conveyor_u = surface.z;
  rare.conveyor_v = surface.w;
  rare.rolling_lever = friction.w;
  rare.rolling.u = surface.x;
  rare.rolling.v = surface.y;
}

REPRISE_INLINE void read_points(const GroupData& group, const Batch& batch, ContactLanes& c) {
  const int count = c.point_count;
  const auto read = [&](std::size_t offset, Wide PointLanes::* field) {
    const WideQuat values = read_patches(group, batch, offset);
    c.points[0].*field = values.x;
    if (count > 1) c.points[1].*field = values.y;
    if (count > 2) c.points[2].*field = values.z;
    if (count > 3) c.points[3].*field = values.w;
  };
  read(offsetof(Patch, u), &PointLanes::u);
  read(offsetof(Patch, v), &PointLanes::v);
  read(offsetof(Patch, gap), &PointLanes::gap);
  read(offsetof(Patch, impulse), &PointLanes::impulse);
  const PointLanes& first = c.points[0];
  c.central = count == 1 && !c.any_rolling && !c.any_conveyor && !c.any_bouncing &&
              !any(!(first.u == Real(0) && first.v == Real(0) && c.twisting == Real(0)));
}

REPRISE_INLINE void prepare_masses(const GroupData& group, const Batch& batch, ContactLanes& c,
                                   const PatchMobility& mobility) {
  const WideSym &press = mobility.press, &slide = mobility.slide;
  c.sliding.set_mobility(slide.xx, slide.xy, slide.yy);
  const int count = c.point_count;
  for (int i = 0; i < count; ++i) {
    c.points[i].first_gap = c.points[i].gap;
    c.points[i].total_impulse = Real(0);
  }
  if (c.central) {
    c.points[0].mass = inverse_or_zero(press.xx);
    return;
  }
  c.twist_mass = inverse_or_zero(slide.zz);
  c.twist_to_u = slide.xz;
  c.twist_to_v = slide.yz;
  if (c.any_rolling) rare_lanes(group, batch).rolling.set_mobility(press.yy, press.yz, press.zz);
  const Wide point_count = read_patches(group, batch, offsetof(Patch, offset)).w;
#pragma GCC unroll 4
  for (int i = 0; i < max_manifold_points; ++i) {
    PointLanes& point = c.points[i];
    point.radius = sqrt(point.u * point.u + point.v * point.v);
    point.response = press * WideVec{Real(1), point.u, point.v};
    point.mass = select(point_count > Real(i), inverse_or_zero(point.of(point.response)), Real(0));
    if (i + 1 == count) break;
  }
}

REPRISE_PHASE void prepare_contacts(const GroupData& group, ContactBlock& block) {
  for (const ContactPass& pass : block) {
    const Batch& batch = *pass.batch;
    ContactLanes& c = *pass.lanes;
    const auto fetch = [&](int part) {
      fetch_items<0, offsetof(Patch, separation), 4>(group, pass.batch[1], part);
      block.fetch_ahead();
    };
    fetch(0);
    c.handles_a = group.rows_a + batch.first;
    c.handles_b = group.rows_b + batch.first;
    c.writable_a = c.writable_b = 0;
    c.point_count = std::uint8_t(points_of(batch.kind));
    prepare_frame(group, batch, c);
    read_friction(group, batch, c);
    read_points(group, batch, c);

    fetch(1);
    const WideVec freedom = bind_sides(group, batch, c);
    const WideVec bitangent = cross(c.normal, c.tangent);
    PatchMobility mobility{};
    find_mobility<false>(c, bitangent, c.b, mobility);
    fetch(2);
    if (!c.on_ground) find_mobility<true>(c, bitangent, c.a, mobility);

    fetch(3);
    const StepParameters& step = *group.step;
    const WideMask ground = c.a.inverse_mass == Real(0);
    c.scale = min(select(ground, step.ground_contact.scale, step.contact.scale),
                  Real(1) - read_patches(group, batch, offsetof(Patch, total_friction)).w);
    // Where locks keep the patch from moving along its normal, an overlap stays. Pushing on it
    // would only build up a false load for friction.
    const Wide straight = c.a.inverse_mass + c.b.inverse_mass;
    const Wide locked = straight - dot(c.normal, multiply(freedom, c.normal));
    c.rate = select(mobility.press.xx - locked > Real(0.01) * straight,
                    select(ground, step.ground_contact.rate, step.contact.rate), Real(0));
    prepare_masses(group, batch, c, mobility);
  }
  warm_start_contacts(group, block);
}

/// Whether the point approached fast enough and was stopped in this tick. Needs `any_bouncing`.
REPRISE_INLINE WideMask bounces(const StepParameters& step, const RareContactLanes& rare,
                                const PointLanes& point) {
  return rare.restitution > Real(0) && point.total_impulse > Real(0) &&
         point.of(rare.approach) < -step.restitution_threshold;
}

REPRISE_PHASE void store_contacts(const GroupData& group, ContactBlock& block) {
  for (const ContactPass& pass : block) {
    const Batch& batch = *pass.batch;
    const ContactLanes& c = *pass.lanes;
    const RareContactLanes& rare = rare_lanes(group, batch);
    Wide impulse[max_manifold_points] = {Real(0), Real(0), Real(0), Real(0)};
    Wide total[max_manifold_points] = {Real(0), Real(0), Real(0), Real(0)};
    Wide bounce = Real(0);
    for (int i = 0; i < c.point_count; ++i) {
      impulse[i] = c.points[i].impulse;
      total[i] = c.points[i].total_impulse;
      if (!c.any_bouncing) continue;
      total[i] += rare.bounce[i];
      bounce += select(bounces(*group.step, rare, c.points[i]), rare.bounce[i], Real(0));
    }
    // A patch that bounced is coming apart, so the next tick should not repeat its impulses.
    const auto warm = [&](Wide value) {
      return select(bounce > Real(0), Real(0), storable(value));
    };
    const auto to = [items = group.items + batch.first](std::size_t offset, WideQuat values) {
      scatter([&](int lane) { return reinterpret_cast<char*>(items[lane].patch) + offset; },
              all_lanes, values);
    };
    to(offsetof(Patch, impulse),
       {warm(impulse[0]), warm(impulse[1]), warm(impulse[2]), warm(impulse[3])});
    to(offsetof(Patch, friction_impulse), {warm(c.sliding.u), warm(c.sliding.v), warm(c.twisting),
                                           c.any_rolling ? rare.rolling_lever : Wide(0)});
    if (c.any_rolling) {
      to(offsetof(Patch, rolling_impulse),
         {warm(rare.rolling.u), warm(rare.rolling.v), rare.conveyor_u, rare.conveyor_v});
    }
    to(offsetof(Patch, total_impulse),
       {storable(total[0]), storable(total[1]), storable(total[2]), storable(total[3])});
    const WideVec friction = c.total_friction;
    to(offsetof(Patch, total_friction),
       quad_of({storable(friction.x), storable(friction.y), storable(friction.z)}));
  }
}

}  // namespace reprise::REPRISE_ISA
