// Solves contacts, a block of batches at a time (contact_lanes.hpp, block.hpp).
#pragma once

#include "dynamics/kernels/contact_lanes.hpp"

namespace reprise::REPRISE_ISA {

/// Overlap is pushed out no faster than this, so that bodies spawned inside each other do not fly.
inline constexpr Real max_push_speed_m_per_s = 3;

/// Over the points of a patch that can bounce, in each pass. After a single sweep, a hard flat
/// landing turns the body a little, and its next bounce goes askew.
inline constexpr int elastic_sweeps = 8;

/// Reads the bodies' `values`, and gives b's against a's at the patch's centre.
REPRISE_INLINE Twist read_relative(const QuadPair* values, const ContactLanes& c, Twist& a,
                                   Twist& b) {
  const Twist of_b = b = c.rows_b().read(values);
  const Twist relative{at_arm(of_b, c.b.arm), of_b.angular};
  if (c.on_ground) return relative;
  const Twist of_a = a = c.rows_a().read(values);
  return {relative.linear - at_arm(of_a, c.a.arm), relative.angular - of_a.angular};
}

REPRISE_INLINE WideVec press_of(const ContactLanes& c, WideVec bitangent, const Twist& relative) {
  return {dot(relative.linear, c.normal), -dot(relative.angular, bitangent),
          dot(relative.angular, c.tangent)};
}

REPRISE_INLINE void measure_gaps(const GroupData& group, ContactPass& pass) {
  ContactLanes& c = *pass.lanes;
  Twist a, b;
  const Twist travel = read_relative(group.travel, c, a, b);
  if (c.central) {
    c.points[0].gap = c.points[0].first_gap + dot(travel.linear, c.normal);
    return;
  }
  const WideVec closing = press_of(c, cross(c.normal, c.tangent), travel);
  const int count = c.point_count;
  for (int i = 0; i < max_manifold_points; ++i) {
    c.points[i].gap = c.points[i].first_gap + c.points[i].of(closing);
    if (i + 1 == count) break;
  }
}

REPRISE_INLINE void measure_speeds(const GroupData& group, ContactPass& pass) {
  const ContactLanes& c = *pass.lanes;
  const Twist relative = read_relative(group.velocity, c, pass.a, pass.b);
  const WideVec bitangent = pass.bitangent = cross(c.normal, c.tangent);
  pass.press.x = dot(relative.linear, c.normal);
  pass.slide.x = dot(relative.linear, c.tangent);
  pass.slide.y = dot(relative.linear, bitangent);
  if (c.central) return;
  pass.press.y = -dot(relative.angular, bitangent);
  pass.press.z = dot(relative.angular, c.tangent);
  pass.slide.z = dot(relative.angular, c.normal);
}

/// The impulse that a point needs, given its speed. One that is still apart may close its gap in
/// this substep, and no more.
template <bool Relax>
REPRISE_INLINE Wide needed_impulse(const ContactLanes& c, const PointLanes& point, Wide speed,
                                   Wide inverse_h) {
  const Wide gap = point.gap;
  if constexpr (Relax) {
    const Wide bias = max(gap, Wide(0)) * inverse_h;
    return max((point.impulse - point.mass * bias) - point.mass * speed, Wide(0));
  } else {
    const WideMask apart = gap > Real(0);
    const Wide bias =
        select(apart, gap * inverse_h, max(c.rate * gap, Wide(-max_push_speed_m_per_s)));
    const Wide scale = select(apart, Real(1), c.scale);
    return max(scale * (point.impulse - point.mass * bias) - (scale * point.mass) * speed, Wide(0));
  }
}

template <bool Relax>
REPRISE_INLINE void solve_central_press(ContactPass& pass, Wide inverse_h) {
  PointLanes& point = pass.lanes->points[0];
  const Wide impulse = needed_impulse<Relax>(*pass.lanes, point, pass.press.x, inverse_h);
  pass.press.x = impulse - point.impulse;
  pass.load = point.impulse = impulse;
  if constexpr (Relax) point.total_impulse += impulse;
}

/// The points and the rolling resistance.
template <bool Relax>
REPRISE_INLINE void solve_press(const GroupData& group, ContactPass& pass, Wide inverse_h) {
  const Batch& batch = *pass.batch;
  ContactLanes& c = *pass.lanes;
  const int count = c.point_count;
  WideVec press = pass.press, pushed = zero_vector();
  const auto set_impulse = [&](PointLanes& point, Wide impulse) {
    const Wide change = impulse - point.impulse;
    point.impulse = impulse;
    press += change * point.response;
    pushed += point.spread(change);
  };
  if (c.any_bouncing && count > 1) [[unlikely]] {
    const WideMask elastic =
        rare_lanes(group, batch).restitution > Real(0) && c.points[1].mass > Real(0);
    for (int sweep = 1; sweep < elastic_sweeps && any(elastic); ++sweep) {
#pragma GCC unroll 1
      for (int i = 0; i < count; ++i) {
        PointLanes& point = c.points[i];
        set_impulse(point,
                    select(elastic, needed_impulse<Relax>(c, point, point.of(press), inverse_h),
                           point.impulse));
      }
    }
  }
  Wide load = Real(0), twist_load = Real(0);
#pragma GCC unroll 4
  for (int i = 0; i < max_manifold_points; ++i) {
    PointLanes& point = c.points[i];
    const Wide impulse = needed_impulse<Relax>(c, point, point.of(press), inverse_h);
    set_impulse(point, impulse);
    if constexpr (Relax) point.total_impulse += impulse;
    load = i == 0 ? impulse : load + impulse;
    twist_load = i == 0 ? point.radius * impulse : twist_load + point.radius * impulse;
    if (i + 1 == count) break;
  }
  if (c.any_rolling) [[unlikely]] {
    RareContactLanes& rare = rare_lanes(group, batch);
    const WideVec old{Real(0), rare.rolling.u, rare.rolling.v};
    rare.rolling.solve(press.y, press.z, rare.rolling_lever * load);
    pushed += WideVec{Real(0), rare.rolling.u, rare.rolling.v} - old;
  }
  pass.press = pushed;
  pass.load = load;
  pass.twist_load = twist_load;
}

/// Coulomb friction about the patch's normal. Gives the speeds that are left along u and v.
template <bool Relax>
REPRISE_INLINE WideVec solve_twist(const GroupData& group, ContactPass& pass) {
  ContactLanes& c = *pass.lanes;
  WideVec slide = pass.slide + c.slide_response * pass.press;
  Wide limit = c.friction * pass.twist_load;
  if (c.any_rolling || c.any_conveyor) [[unlikely]] {
    const RareContactLanes& rare = rare_lanes(group, *pass.batch);
    // Rolling resistance also stops a ball that spins on one point.
    if (c.any_rolling) limit += rare.rolling_lever * pass.load;
    if (c.any_conveyor) slide -= WideVec{rare.conveyor_u, rare.conveyor_v, Real(0)};
  }
  const Wide impulse = clamp(c.twisting - c.twist_mass * slide.z, -limit, limit);
  const Wide change = pass.slide.z = impulse - c.twisting;
  c.twisting = impulse;
  if constexpr (Relax) c.total_friction.z += impulse;
  return {slide.x + c.twist_to_u * change, slide.y + c.twist_to_v * change, Real(0)};
}

/// The same at its centre.
template <bool Relax>
REPRISE_INLINE void solve_friction(const GroupData& group, ContactPass& pass) {
  ContactLanes& c = *pass.lanes;
  const WideVec slide = c.central
                            ? WideVec{pass.slide.x + pass.press.x * c.slide_response.x.x,
                                      pass.slide.y + pass.press.x * c.slide_response.x.y, Real(0)}
                            : solve_twist<Relax>(group, pass);
  const Wide old_u = c.sliding.u, old_v = c.sliding.v;
  c.sliding.solve(slide.x, slide.y, c.friction * pass.load);
  pass.slide.x = c.sliding.u - old_u;
  pass.slide.y = c.sliding.v - old_v;
  if constexpr (Relax) {
    c.total_friction.x += c.sliding.u;
    c.total_friction.y += c.sliding.v;
  }
}

/// Gives the bodies the impulses in `press` and `slide`.
REPRISE_INLINE void apply_impulses(const GroupData& group, const ContactPass& pass) {
  const ContactLanes& c = *pass.lanes;
  const WideVec &press = pass.press, &slide = pass.slide;
  const WideVec linear = press.x * c.normal + slide.x * c.tangent + slide.y * pass.bitangent;
  const WideVec angular = c.central
                              ? zero_vector()
                              : press.z * c.tangent - press.y * pass.bitangent + slide.z * c.normal;
  const auto change = [&](const ContactSide& side, WideVec RareContactLanes::* locked) {
    const WideVec turn = side.inverse_inertia * (cross(side.arm, linear) + angular);
    if (!c.any_locked) [[likely]]
      return Twist{side.inverse_mass * linear, turn};
    return Twist{multiply(rare_lanes(group, *pass.batch).*locked, linear), turn};
  };
  if (c.writable_a != 0) {
    const Twist of_a = change(c.a, &RareContactLanes::mobility_a);
    c.rows_a().write(group.velocity, {pass.a.linear - of_a.linear, pass.a.angular - of_a.angular});
  }
  const Twist of_b = change(c.b, &RareContactLanes::mobility_b);
  c.rows_b().write(group.velocity, {pass.b.linear + of_b.linear, pass.b.angular + of_b.angular});
}

REPRISE_PHASE void apply_all_impulses(const GroupData& group, ContactBlock& block) {
  for (const ContactPass& pass : block) {
    block.fetch_ahead();
    apply_impulses(group, pass);
  }
}

REPRISE_PHASE void warm_start_contacts(const GroupData& group, ContactBlock& block) {
  for (ContactPass& pass : block) {
    const Batch& batch = *pass.batch;
    const ContactLanes& c = *pass.lanes;
    read_relative(group.velocity, c, pass.a, pass.b);
    pass.bitangent = cross(c.normal, c.tangent);
    WideVec press = zero_vector();
    if (c.any_rolling) {
      const DiscLanes& rolling = rare_lanes(group, batch).rolling;
      press = {Real(0), rolling.u, rolling.v};
    }
    for (int i = 0; i < c.point_count; ++i) press += c.points[i].spread(c.points[i].impulse);
    pass.press = press;
    pass.slide = {c.sliding.u, c.sliding.v, c.twisting};
  }
  apply_all_impulses(group, block);
}

/// With `Relax`, the bodies have just moved: overlap is not pushed out, which takes back the speed
/// that pushing it out gave them.
template <bool Relax>
REPRISE_PHASE void solve_contacts(const GroupData& group, ContactBlock& block) {
  if constexpr (Relax) {
    for (ContactPass& pass : block) measure_gaps(group, pass);
  }
  for (ContactPass& pass : block) {
    block.fetch_ahead();
    measure_speeds(group, pass);
  }
  const Wide inverse_h = group.step->inverse_h;
  for (ContactPass& pass : block) {
    block.fetch_ahead();
    if (pass.lanes->central) {
      solve_central_press<Relax>(pass, inverse_h);
    } else {
      solve_press<Relax>(group, pass, inverse_h);
    }
  }
  for (ContactPass& pass : block) {
    block.fetch_ahead();
    solve_friction<Relax>(group, pass);
  }
  apply_all_impulses(group, block);
}

}  // namespace reprise::REPRISE_ISA
