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

/// Sweeps over a patch's points in the restitution pass. With fewer, a flat landing leaves with
/// spin.
inline constexpr int bounce_sweeps = 16;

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

/// Only as many points as the batch needs have memory.
struct ContactLanes {
  BatchSide a, b;
  WideVec normal, tangent;
  /// The press travelled since the tick began.
  WideVec closing;
  Wide rate, scale;

  Wide friction;
  WideVec friction_impulse;
  /// By columns: the change of slide from each unit of press impulse.
  Matrix3<Wide> slide_response;
  Wide twist_mass, twist_to_u, twist_to_v;
  /// The 2 x 2 mass of the tangents, and its least eigenvalue.
  Wide mass_uu, mass_uv, mass_vv, least_mass;

  Wide restitution;
  /// The press when the tick began.
  WideVec approach;

  PointLanes points[max_manifold_points];

  REPRISE_INLINE WideVec bitangent() const { return cross(normal, tangent); }
};

constexpr Index contact_memory(Index points) {
  return memory_of<ContactLanes> - (max_manifold_points - points) * memory_of<PointLanes>;
}
static_assert(sizeof(PointLanes) % sizeof(QuadPair) == 0);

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

REPRISE_INLINE void prepare_friction(ContactLanes& c, const WideSym& slide) {
  c.twist_mass = inverse_or_zero(slide.zz);
  c.twist_to_u = slide.xz;
  c.twist_to_v = slide.yz;
  // Scaled to a trace of 1, which keeps the determinant in range.
  const Wide scale = inverse_or_zero(slide.xx + slide.yy);
  const Wide uu = scale * slide.xx, uv = scale * slide.xy, vv = scale * slide.yy;
  const Wide determinant = max(uu * vv - uv * uv, Wide(Real(1e-6)));
  const Wide factor = scale / determinant;
  c.mass_uu = factor * vv;
  c.mass_uv = -(factor * uv);
  c.mass_vv = factor * uu;
  c.least_mass = scale / (Real(0.5) + sqrt(max(Real(0.25) - determinant, Wide(0))));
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
  c.restitution = arm.w;
  c.friction_impulse = from(offsetof(Patch, friction_impulse)).vector();
  c.closing = zero_vector();
  c.approach = zero_vector();
  if (any(c.restitution > Real(0))) {
    c.approach = relative_motion(c, c.a.read(group.velocity), c.b.read(group.velocity)).press;
  }
  const WideMask ground = c.a.inverse_mass == Real(0);
  c.rate = select(ground, group.step->ground_contact.rate, group.step->contact.rate);
  c.scale = select(ground, group.step->ground_contact.scale, group.step->contact.scale);

  const PatchMobility of_a = mobility_of(c, c.a), of_b = mobility_of(c, c.b);
  c.slide_response = {of_a.press_to_slide.x + of_b.press_to_slide.x,
                      of_a.press_to_slide.y + of_b.press_to_slide.y,
                      of_a.press_to_slide.z + of_b.press_to_slide.z};
  prepare_friction(c, of_a.slide + of_b.slide);

  const WideSym press = of_a.press + of_b.press;
  const WideQuat u = from(offsetof(Patch, u)), v = from(offsetof(Patch, v)),
                 gap = from(offsetof(Patch, gap)), impulse = from(offsetof(Patch, impulse));
  constexpr Wide WideQuat::* components[] = {&WideQuat::x, &WideQuat::y, &WideQuat::z,
                                             &WideQuat::w};
  for (int i = 0; i < points_of(batch.rank); ++i) {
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
  WideVec press = zero_vector();
  for (int i = 0; i < points_of(batch.rank); ++i) press += c.points[i].spread(c.points[i].impulse);
  apply(group, c, c.a.read(group.velocity), c.b.read(group.velocity), press, c.friction_impulse);
}

/// Coulomb friction at the patch's centre, and about its normal. Gives the change of impulse.
REPRISE_INLINE WideVec solve_friction(ContactLanes& c, WideVec slide, Wide load, Wide twist_load) {
  const WideVec old = c.friction_impulse;
  const Wide twist_limit = c.friction * twist_load;
  const Wide twist = clamp(old.z - c.twist_mass * slide.z, -twist_limit, twist_limit);
  const Wide speed_u = slide.x + c.twist_to_u * (twist - old.z);
  const Wide speed_v = slide.y + c.twist_to_v * (twist - old.z);

  const Wide limit = c.friction * load;
  const Wide stick_u = old.x - (c.mass_uu * speed_u + c.mass_uv * speed_v);
  const Wide stick_v = old.y - (c.mass_uv * speed_u + c.mass_vv * speed_v);
  const WideMask sticks = stick_u * stick_u + stick_v * stick_v <= limit * limit;
  // Shortening the sticking impulse would leave it askew to the slip on a long body. A step with
  // one mass for both tangents settles exactly against the slip.
  const Wide slip_u = old.x - c.least_mass * speed_u, slip_v = old.y - c.least_mass * speed_v;
  const Wide size = sqrt(slip_u * slip_u + slip_v * slip_v);
  const Wide share = min(limit / max(size, Wide(tiny)), Wide(1));
  c.friction_impulse = {select(sticks, stick_u, share * slip_u),
                        select(sticks, stick_v, share * slip_v), twist};
  return c.friction_impulse - old;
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
  WideVec pushed = zero_vector();
  Wide load = Real(0), twist_load = Real(0);
  for (int i = 0; i < points_of(batch.rank); ++i) {
    PointLanes& point = c.points[i];
    const Wide gap = point.gap + point.of(c.closing);
    // A point that is still apart may close its gap in this substep, and no more.
    Wide impulse;
    if constexpr (Relax) {
      const Wide bias = max(gap, Wide(0)) * inverse_h;
      impulse = (point.impulse - point.mass * bias) - point.mass * point.of(motion.press);
    } else {
      const WideMask apart = gap > Real(0);
      const Wide bias =
          select(apart, gap * inverse_h, max(c.rate * gap, Wide(-max_push_speed_m_per_s)));
      const Wide scale = select(apart, Real(1), c.scale);
      impulse = scale * (point.impulse - point.mass * bias) -
                (scale * point.mass) * point.of(motion.press);
    }
    impulse = max(impulse, Wide(0));
    const Wide change = impulse - point.impulse;
    point.impulse = impulse;
    if constexpr (Relax) point.total_impulse += impulse;
    motion.press += change * point.response;
    pushed += point.spread(change);
    load += impulse;
    twist_load += point.radius * impulse;
  }
  const WideVec slide = motion.slide + c.slide_response * pushed;
  apply(group, c, a, b, pushed, solve_friction(c, slide, load, twist_load));
}

/// Newton's restitution, for points that approached fast enough and were stopped in this tick. Its
/// impulses are not kept, since the next tick should not repeat them.
REPRISE_INLINE void bounce_contacts(const GroupData& group, const Batch& batch,
                                    const ContactLanes& c) {
  if (!any(c.restitution > Real(0))) return;
  const int count = points_of(batch.rank);
  Wide mass[max_manifold_points], target[max_manifold_points], impulse[max_manifold_points];
  bool needed = false;
  for (int i = 0; i < count; ++i) {
    const PointLanes& point = c.points[i];
    const Wide approach = point.of(c.approach);
    const WideMask bounces = c.restitution > Real(0) && point.total_impulse > Real(0) &&
                             approach < -group.step->restitution_threshold;
    mass[i] = select(bounces, point.mass, Real(0));
    target[i] = -(c.restitution * approach);
    impulse[i] = Real(0);
    needed = needed || any(bounces);
  }
  if (!needed) return;

  const Twist a = c.a.read(group.velocity), b = c.b.read(group.velocity);
  WideVec press = relative_motion(c, a, b).press;
  for (int sweep = 0; sweep < bounce_sweeps; ++sweep) {
    for (int i = 0; i < count; ++i) {
      const Wide next = max(impulse[i] + mass[i] * (target[i] - c.points[i].of(press)), Wide(0));
      press += (next - impulse[i]) * c.points[i].response;
      impulse[i] = next;
    }
  }
  WideVec pushed = zero_vector();
  for (int i = 0; i < count; ++i) pushed += c.points[i].spread(impulse[i]);
  apply(group, c, a, b, pushed, zero_vector());
}

REPRISE_INLINE void store_contacts(const GroupData& group, const Batch& batch,
                                   const ContactLanes& c) {
  const auto impulse = [&](int i) {
    return i < points_of(batch.rank) ? kept(c.points[i].impulse) : Wide(0);
  };
  const auto to = [&](std::size_t offset, WideQuat values) {
    scatter(
        [&](int lane) {
          return reinterpret_cast<char*>(constraint_in(group, batch, lane).patch) + offset;
        },
        all_lanes >> (width - batch.count), values);
  };
  const WideVec friction = c.friction_impulse;
  to(offsetof(Patch, impulse), {impulse(0), impulse(1), impulse(2), impulse(3)});
  to(offsetof(Patch, friction_impulse),
     quad_of({kept(friction.x), kept(friction.y), kept(friction.z)}));
}

}  // namespace reprise::REPRISE_ISA
