// Contacts, a vector of patches at a time.
//
// A patch sees the relative motion of its bodies as six numbers. Three *press*: the speed along the
// normal at the centre, and its slopes along u and v, so that the point (u, v) moves at
// press . (1, u, v). Three *slide*: the speeds along u and v, and the spin about the normal. The
// points and the friction are solved among those six, and the bodies are touched once.
#pragma once

#include "dynamics/kernels/batch_side.hpp"

namespace reprise::REPRISE_ISA {

/// Overlap is pushed out no faster than this, so that bodies spawned inside each other do not fly.
inline constexpr Real max_push_speed_m_per_s = 3;

/// Over the points of a patch that can bounce, in each pass. After a single sweep, a hard flat
/// landing turns the body a little, and its next bounce goes askew.
inline constexpr int elastic_sweeps = 8;

struct PointLanes {
  Wide u, v;
  /// From the centre, for twisting friction.
  Wide radius;
  Wide gap;
  Wide mass;
  Wide impulse;
  /// Over the substeps so far.
  Wide total_impulse;
  /// The change of press from a unit impulse here.
  WideVec response;

  REPRISE_INLINE Wide of(WideVec press) const { return press.x + u * press.y + v * press.z; }
  REPRISE_INLINE WideVec spread(Wide amount) const { return {amount, u * amount, v * amount}; }
};

/// An impulse along u and v whose size is bounded: friction, or rolling resistance.
struct DiscLanes {
  Wide u, v;
  /// The 2 x 2 mass, and its least eigenvalue.
  Wide mass_uu, mass_uv, mass_vv, least_mass;

  REPRISE_INLINE void set_mobility(Wide uu, Wide uv, Wide vv) {
    // Scaled to a trace of 1, which keeps the determinant in range.
    const Wide scale = inverse_or_zero(uu + vv);
    uu = scale * uu;
    uv = scale * uv;
    vv = scale * vv;
    // The ridge keeps the inverse finite and positive when a lock leaves only one direction.
    constexpr Real ridge = Real(1e-5);
    const Wide determinant = max(uu * vv - uv * uv, Wide(0));
    const Wide factor = scale / (determinant + ridge);
    mass_uu = factor * (vv + ridge);
    mass_uv = -(factor * uv);
    mass_vv = factor * (uu + ridge);
    least_mass = scale / (Real(0.5) + sqrt(max(Real(0.25) - determinant, Wide(0))));
  }

  /// Stops the motion if an impulse within the limit can, and otherwise opposes it.
  REPRISE_INLINE void solve(Wide speed_u, Wide speed_v, Wide limit) {
    const Wide stick_u = u - (mass_uu * speed_u + mass_uv * speed_v);
    const Wide stick_v = v - (mass_uv * speed_u + mass_vv * speed_v);
    const WideMask sticks = stick_u * stick_u + stick_v * stick_v < limit * limit;
    // Shortening the sticking impulse would leave it askew to the slip on a long body. A step with
    // one mass for both directions settles exactly against the slip.
    const Wide slip_u = u - least_mass * speed_u, slip_v = v - least_mass * speed_v;
    const Wide size = sqrt(slip_u * slip_u + slip_v * slip_v);
    const Wide fraction =
        select(limit > Real(0), min(limit / max(size, Wide(tiny)), Wide(1)), Real(0));
    u = select(sticks, stick_u, fraction * slip_u);
    v = select(sticks, stick_v, fraction * slip_v);
  }
};

/// Only as many points as the batch needs have memory.
struct ContactLanes {
  BatchSide a, b;
  WideVec normal, tangent;
  /// The press travelled since the tick began.
  WideVec closing;
  Wide rate, scale;

  Wide friction;
  DiscLanes sliding;
  Wide twisting;
  WideVec total_friction;
  /// By columns: the change of slide from each unit of press impulse.
  Matrix3<Wide> slide_response;
  Wide twist_mass, twist_to_u, twist_to_v;

  // Each of these three groups is touched only if some lane needs it.
  bool any_rolling, any_conveyor, any_bouncing;
  Wide rolling_lever;
  DiscLanes rolling;

  Wide conveyor_u, conveyor_v;

  Wide restitution;
  /// The press at the impact.
  WideVec approach;
  Wide bounce[max_manifold_points];

  PointLanes points[max_manifold_points];

  REPRISE_INLINE WideVec bitangent() const { return cross(normal, tangent); }
};

constexpr Index contact_memory(Index points) {
  const std::size_t unused = (max_manifold_points - points) * sizeof(PointLanes);
  return memory_of<ContactLanes> - Index(unused / sizeof(QuadPair));
}

struct PatchMotion {
  WideVec press, slide;
};

REPRISE_INLINE PatchMotion relative_motion(const ContactLanes& c, const Twist& a, const Twist& b) {
  const WideVec linear = c.b.at_arm(b) - c.a.at_arm(a), angular = b.angular - a.angular;
  const WideVec bitangent = c.bitangent();
  return {{dot(linear, c.normal), -dot(angular, bitangent), dot(angular, c.tangent)},
          {dot(linear, c.tangent), dot(linear, bitangent), dot(angular, c.normal)}};
}

REPRISE_INLINE void apply(const GroupData& group, const ContactLanes& c, Twist a, Twist b,
                          WideVec press, WideVec slide) {
  const WideVec bitangent = c.bitangent();
  exchange(c.a, a, c.b, b, press.x * c.normal + slide.x * c.tangent + slide.y * bitangent,
           press.z * c.tangent - press.y * bitangent + slide.z * c.normal);
  c.a.write(group.velocity, a);
  c.b.write(group.velocity, b);
}

/// The inverse mass among the six coordinates, in blocks.
struct PatchMobility {
  WideSym press, slide;
  Matrix3<Wide> press_to_slide;
};

REPRISE_INLINE PatchMobility mobility_of(const ContactLanes& c, const BatchSide& side) {
  const WideVec bitangent = c.bitangent();
  const Matrix3<Wide> press{cross(side.arm, c.normal), -bitangent, c.tangent};
  const Matrix3<Wide> slide{cross(side.arm, c.tangent), cross(side.arm, bitangent), c.normal};
  const WideSym& inertia = side.inverse_inertia;
  PatchMobility result{project(press, inertia),
                       project(slide, inertia),
                       {project(slide, inertia * press.x), project(slide, inertia * press.y),
                        project(slide, inertia * press.z)}};
  result.press.xx += side.inverse_mass;
  result.slide.xx += side.inverse_mass;
  result.slide.yy += side.inverse_mass;
  return result;
}

REPRISE_INLINE void prepare_bounce(const GroupData& group, ContactLanes& c, Wide restitution) {
  c.any_bouncing = any(restitution > Real(0)) || group.step->restitution_propagation;
  if (!c.any_bouncing) return;
  c.restitution = restitution;
  for (Wide& impulse : c.bounce) impulse = Real(0);
  c.approach = relative_motion(c, c.a.read(group.velocity), c.b.read(group.velocity)).press;
}

REPRISE_INLINE void prepare_contacts(const GroupData& group, const Batch& batch, ContactLanes& c) {
  c.a.bind(group, batch, &Constraint::body_a);
  c.b.bind(group, batch, &Constraint::body_b);
  const Patch* patches[width];
  for (int lane = 0; lane < width; ++lane) patches[lane] = constraint_in(group, batch, lane).patch;
  const auto from = [&](std::size_t offset) {
    return gather([&](int lane) { return reinterpret_cast<const char*>(patches[lane]) + offset; });
  };

  const WideQuat normal = from(offsetof(Patch, normal)), arm = from(offsetof(Patch, arm)),
                 offset = from(offsetof(Patch, offset));
  const Matrix3<Wide> axes = to_matrix(c.a.rotation(group));
  c.normal = axes * normal.vector();
  c.tangent = axes * perpendicular(normal.vector());
  c.a.arm = axes * (offset.vector() + arm.vector());
  c.b.arm = axes * arm.vector();
  c.friction = normal.w;
  c.closing = zero_vector();
  prepare_bounce(group, c, arm.w);
  const WideMask ground = c.a.inverse_mass == Real(0);
  c.rate = select(ground, group.step->ground_contact.rate, group.step->contact.rate);
  c.scale = select(ground, group.step->ground_contact.scale, group.step->contact.scale);
  c.scale = min(c.scale, Real(1) - from(offsetof(Patch, total_friction)).w);

  const PatchMobility of_a = mobility_of(c, c.a), of_b = mobility_of(c, c.b);
  c.slide_response = {of_a.press_to_slide.x + of_b.press_to_slide.x,
                      of_a.press_to_slide.y + of_b.press_to_slide.y,
                      of_a.press_to_slide.z + of_b.press_to_slide.z};
  const WideSym press = of_a.press + of_b.press, slide = of_a.slide + of_b.slide;
  // Where locks keep the patch from moving along its normal, an overlap stays. Pushing on it would
  // only build up a false load for friction.
  const Wide straight = c.a.inverse_mass + c.b.inverse_mass;
  const Wide locked = straight - dot(c.normal, multiply(c.a.mobility + c.b.mobility, c.normal));
  c.rate = select(press.xx - locked > Real(0.01) * straight, c.rate, Real(0));

  const WideQuat friction = from(offsetof(Patch, friction_impulse));
  c.sliding.u = friction.x;
  c.sliding.v = friction.y;
  c.sliding.set_mobility(slide.xx, slide.xy, slide.yy);
  c.twisting = friction.z;
  c.twist_mass = inverse_or_zero(slide.zz);
  c.twist_to_u = slide.xz;
  c.twist_to_v = slide.yz;
  c.total_friction = zero_vector();

  const WideQuat surface = from(offsetof(Patch, rolling_impulse));
  c.any_rolling = any(friction.w > Real(0));
  c.any_conveyor = any(!(surface.z == Real(0) && surface.w == Real(0)));
  c.rolling_lever = friction.w;
  if (c.any_rolling) {
    c.rolling.u = surface.x;
    c.rolling.v = surface.y;
    c.rolling.set_mobility(press.yy, press.yz, press.zz);
  }
  if (c.any_rolling || c.any_conveyor) {
    c.conveyor_u = surface.z;
    c.conveyor_v = surface.w;
  }

  const WideQuat u = from(offsetof(Patch, u)), v = from(offsetof(Patch, v)),
                 gap = from(offsetof(Patch, gap)), impulse = from(offsetof(Patch, impulse));
  constexpr Wide WideQuat::* components[] = {&WideQuat::x, &WideQuat::y, &WideQuat::z,
                                             &WideQuat::w};
  for (int i = 0; i < points_of(batch.kind); ++i) {
    PointLanes& point = c.points[i];
    point.u = u.*components[i];
    point.v = v.*components[i];
    point.gap = gap.*components[i];
    point.impulse = impulse.*components[i];
    point.total_impulse = Real(0);
    point.radius = sqrt(point.u * point.u + point.v * point.v);
    point.response = press * point.spread(Real(1));
    point.mass = select(offset.w > Real(i), inverse_or_zero(point.of(point.response)), Real(0));
  }
}

REPRISE_INLINE void warm_start_contacts(const GroupData& group, const Batch& batch,
                                        const ContactLanes& c) {
  WideVec press = c.any_rolling ? WideVec{Real(0), c.rolling.u, c.rolling.v} : zero_vector();
  for (int i = 0; i < points_of(batch.kind); ++i) press += c.points[i].spread(c.points[i].impulse);
  apply(group, c, c.a.read(group.velocity), c.b.read(group.velocity), press,
        {c.sliding.u, c.sliding.v, c.twisting});
}

/// Coulomb friction at the patch's centre, and about its normal. Gives the change of impulse.
REPRISE_INLINE WideVec solve_friction(ContactLanes& c, WideVec slide, Wide load, Wide twist_load) {
  const WideVec old{c.sliding.u, c.sliding.v, c.twisting};
  // Rolling resistance also stops a ball that spins on one point.
  Wide twist_limit = c.friction * twist_load;
  if (c.any_rolling) twist_limit += c.rolling_lever * load;
  c.twisting = clamp(old.z - c.twist_mass * slide.z, -twist_limit, twist_limit);
  if (c.any_conveyor) slide -= WideVec{c.conveyor_u, c.conveyor_v, Real(0)};
  c.sliding.solve(slide.x + c.twist_to_u * (c.twisting - old.z),
                  slide.y + c.twist_to_v * (c.twisting - old.z), c.friction * load);
  return WideVec{c.sliding.u, c.sliding.v, c.twisting} - old;
}

/// The impulse that a point needs, given the press. One that is still apart may close its gap in
/// this substep, and no more.
template <bool Relax>
REPRISE_INLINE Wide needed_impulse(const ContactLanes& c, const PointLanes& point, WideVec press,
                                   Wide inverse_h) {
  const Wide gap = point.gap + point.of(c.closing);
  if constexpr (Relax) {
    const Wide bias = max(gap, Wide(0)) * inverse_h;
    return max((point.impulse - point.mass * bias) - point.mass * point.of(press), Wide(0));
  } else {
    const WideMask apart = gap > Real(0);
    const Wide bias =
        select(apart, gap * inverse_h, max(c.rate * gap, Wide(-max_push_speed_m_per_s)));
    const Wide scale = select(apart, Real(1), c.scale);
    return max(scale * (point.impulse - point.mass * bias) - (scale * point.mass) * point.of(press),
               Wide(0));
  }
}

/// With `Relax`, the bodies have just moved: overlap is not pushed out, which takes back the speed
/// that pushing it out gave them.
template <bool Relax>
REPRISE_INLINE void solve_contacts(const GroupData& group, const Batch& batch, ContactLanes& c) {
  if constexpr (Relax) {
    c.closing = relative_motion(c, c.a.read(group.travel), c.b.read(group.travel)).press;
  }
  const Twist a = c.a.read(group.velocity), b = c.b.read(group.velocity);
  PatchMotion motion = relative_motion(c, a, b);
  const Wide inverse_h = group.step->inverse_h;
  const int count = points_of(batch.kind);
  WideVec pushed = zero_vector();
  const auto set_impulse = [&](PointLanes& point, Wide impulse) {
    const Wide change = impulse - point.impulse;
    point.impulse = impulse;
    motion.press += change * point.response;
    pushed += point.spread(change);
  };
  if (c.any_bouncing && count > 1) {
    const WideMask elastic = c.restitution > Real(0) && c.points[1].mass > Real(0);
    for (int sweep = 1; sweep < elastic_sweeps && any(elastic); ++sweep) {
      for (int i = 0; i < count; ++i) {
        PointLanes& point = c.points[i];
        set_impulse(point, select(elastic, needed_impulse<Relax>(c, point, motion.press, inverse_h),
                                  point.impulse));
      }
    }
  }
  Wide load = Real(0), twist_load = Real(0);
  for (int i = 0; i < count; ++i) {
    PointLanes& point = c.points[i];
    const Wide impulse = needed_impulse<Relax>(c, point, motion.press, inverse_h);
    set_impulse(point, impulse);
    if constexpr (Relax) point.total_impulse += impulse;
    load += impulse;
    twist_load += point.radius * impulse;
  }
  if (c.any_rolling) {
    const WideVec old{Real(0), c.rolling.u, c.rolling.v};
    c.rolling.solve(motion.press.y, motion.press.z, c.rolling_lever * load);
    pushed += WideVec{Real(0), c.rolling.u, c.rolling.v} - old;
  }
  const WideVec slide = motion.slide + c.slide_response * pushed;
  apply(group, c, a, b, pushed, solve_friction(c, slide, load, twist_load));
  if constexpr (Relax) c.total_friction += WideVec{c.sliding.u, c.sliding.v, c.twisting};
}

/// Whether the point approached fast enough and was stopped in this tick. Needs `any_bouncing`.
REPRISE_INLINE WideMask bounces(const StepParameters& step, const ContactLanes& c,
                                const PointLanes& point) {
  return c.restitution > Real(0) && point.total_impulse > Real(0) &&
         point.of(c.approach) < -step.restitution_threshold;
}

REPRISE_INLINE void store_contacts(const GroupData& group, const Batch& batch,
                                   const ContactLanes& c) {
  Wide impulse[max_manifold_points] = {Real(0), Real(0), Real(0), Real(0)};
  Wide total[max_manifold_points] = {Real(0), Real(0), Real(0), Real(0)};
  Wide bounce = Real(0);
  for (int i = 0; i < points_of(batch.kind); ++i) {
    impulse[i] = c.points[i].impulse;
    total[i] = c.points[i].total_impulse;
    if (!c.any_bouncing) continue;
    total[i] += c.bounce[i];
    bounce += select(bounces(*group.step, c, c.points[i]), c.bounce[i], Real(0));
  }
  // A patch that bounced is coming apart, so the next tick should not repeat its impulses.
  const auto warm = [&](Wide value) { return select(bounce > Real(0), Real(0), storable(value)); };
  const auto to = [&](std::size_t offset, WideQuat values) {
    scatter(
        [&](int lane) {
          return reinterpret_cast<char*>(constraint_in(group, batch, lane).patch) + offset;
        },
        all_lanes >> (width - batch.count), values);
  };
  to(offsetof(Patch, impulse),
     {warm(impulse[0]), warm(impulse[1]), warm(impulse[2]), warm(impulse[3])});
  to(offsetof(Patch, friction_impulse),
     {warm(c.sliding.u), warm(c.sliding.v), warm(c.twisting), c.rolling_lever});
  if (c.any_rolling) {
    to(offsetof(Patch, rolling_impulse),
       {warm(c.rolling.u), warm(c.rolling.v), c.conveyor_u, c.conveyor_v});
  }
  to(offsetof(Patch, total_impulse),
     {storable(total[0]), storable(total[1]), storable(total[2]), storable(total[3])});
  const WideVec friction = c.total_friction;
  to(offsetof(Patch, total_friction),
     quad_of({storable(friction.x), storable(friction.y), storable(friction.z)}));
}

}  // namespace reprise::REPRISE_ISA
