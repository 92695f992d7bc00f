#include "dynamics/ordered_impacts.hpp"

#include <algorithm>
#include <functional>

#include "dynamics/locks.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// Each impact looks at every point of its island, so these two bound the work. They are several
/// times what the break of a snooker rack needs. A larger island is left to the solver.
constexpr Index most_ordered_constraints = 256;
constexpr int most_ordered_impacts = 256;

/// Points that are this near to touching when the first does bounce together with it, so that a
/// symmetric impact stays symmetric in spite of rounding.
constexpr Real simultaneous_gap_m = Real(2e-5);
/// Over points that bounce together.
constexpr int simultaneous_sweeps = 32;

/// An island's marks: it has a patch that can bounce, a second one, and one that is about to.
constexpr std::uint8_t one_elastic = 1, two_elastic = 2, imminent = 4;

Real tick_length(const StepParameters& step) { return step.h * Real(step.substeps); }

bool is_about_to_bounce(const StepParameters& step, const RigidBody& a, const RigidBody& b,
                        const Patch& patch) {
  const Tangents tangents = tangents_of(patch);
  const Vec3 normal = rotate(a.rotation, patch.normal), offset = rotate(a.rotation, patch.offset);
  for (int i = 0; i < int(patch.point_count); ++i) {
    const Vec3 arm = rotate(a.rotation, arm_of(patch, tangents, i));
    const Real approach = dot(normal, a.linear_velocity + cross(a.angular_velocity, offset + arm) -
                                          b.linear_velocity - cross(b.angular_velocity, arm));
    if (approach > step.restitution_threshold && patch.gap[i] < approach * tick_length(step))
      return true;
  }
  return false;
}

}  // namespace

void OrderedImpacts::find(const StepParameters& step, RigidBodies bodies,
                          std::span<const Constraint> constraints, const Islands& islands) {
  clear();
  marks_.assign(islands.count(), 0);
  bool any = false;
  for (Index i = 0; i < constraints.size(); ++i) {
    const Constraint& constraint = constraints[i];
    if (!constraint.has_restitution) continue;
    const Index island = islands.island_of(constraints[i]);
    if (islands.constraint_count(island) > most_ordered_constraints) continue;
    std::uint8_t& marks = marks_[island];
    marks |= (marks & one_elastic) != 0 ? two_elastic : one_elastic;
    if (is_about_to_bounce(step, bodies[constraint.body_a], bodies[constraint.body_b],
                           *constraint.item.patch)) {
      marks |= imminent;
      any = true;
    }
  }
  if (!any) return;

  members_.clear();
  for (Index i = 0; i < constraints.size(); ++i) {
    const Index island = islands.island_of(constraints[i]);
    if (marks_[island] == (one_elastic | two_elastic | imminent) && is_contact(constraints[i].kind))
      members_.push_back({island, i});
  }
  std::ranges::sort(members_);
  for (auto first = members_.begin(); first != members_.end();) {
    const auto last = std::find_if(first, members_.end(),
                                   [&](Member member) { return member.island != first->island; });
    const std::size_t mover_count = movers_.size(), point_count = points_.size();
    add_island(bodies, constraints, {std::exchange(first, last), last});
    if (run_island(step, std::span(points_).subspan(point_count))) continue;
    movers_.resize(mover_count);
    points_.resize(point_count);
  }
  std::ranges::sort(points_, std::less{},
                    [](const Point& point) { return &point.patch->gap[point.index]; });
}

void OrderedImpacts::add_island(RigidBodies bodies, std::span<const Constraint> constraints,
                                std::span<const Member> members) {
  slots_.clear();
  for (const Member member : members) {
    slots_.push_back(constraints[member.constraint].body_a);
    slots_.push_back(constraints[member.constraint].body_b);
  }
  std::ranges::sort(slots_);
  slots_.erase(std::unique(slots_.begin(), slots_.end()), slots_.end());
  const auto first_mover = Index(movers_.size());
  for (const Index slot : slots_) {
    const RigidBody& body = bodies[slot];
    movers_.push_back({body.type == BodyType::Dynamic ? slot : no_index, body.linear_velocity,
                       body.angular_velocity,
                       body.inverse_mass * free_axes(linear_locks_of(body.locks)),
                       lock_rotations(rotate(body.rotation, body.inverse_inertia),
                                      free_axes(angular_locks_of(body.locks)))});
  }
  const auto mover_of = [&](Index slot) {
    return first_mover + Index(std::ranges::lower_bound(slots_, slot) - slots_.begin());
  };
  for (const Member member : members) {
    const Constraint& constraint = constraints[member.constraint];
    Patch& patch = *constraint.item.patch;
    const Quat axes = bodies[constraint.body_a].rotation;
    const Tangents tangents = tangents_of(patch);
    for (int i = 0; i < int(patch.point_count); ++i) {
      const Vec3 arm = arm_of(patch, tangents, i);
      points_.push_back({&patch, i, mover_of(constraint.body_a), mover_of(constraint.body_b),
                         rotate(axes, patch.normal), rotate(axes, tangents.u),
                         rotate(axes, patch.offset + arm), rotate(axes, arm), patch.gap[i],
                         patch.gap[i]});
    }
  }
}

bool OrderedImpacts::run_island(const StepParameters& step, std::span<Point> points) {
  const auto is_fast = [&](const Point& point) {
    return point.approach > step.restitution_threshold;
  };
  const Point* opener = nullptr;
  bool chained = false;
  Real now_s = 0;
  for (int impact = 0; impact < most_ordered_impacts; ++impact) {
    // A point that overlaps already has a wait below zero, since it touched before the tick.
    Real wait_s = tick_length(step) - now_s;
    bool found = false;
    for (Point& point : points) {
      point.approach = -dot(point.normal, velocity_at(point));
      if (!is_fast(point) || !(point.gap < point.approach * wait_s)) continue;
      wait_s = point.gap / point.approach;
      found = true;
    }
    if (!found) break;
    touching_.clear();
    for (Point& point : points) {
      if (is_fast(point) && point.gap - point.approach * wait_s < simultaneous_gap_m)
        touching_.push_back(&point);
    }
    // What does not bounce holds its bodies together, which only the solver can follow.
    const auto is_dead = [](const Point* point) { return point->patch->restitution == 0; };
    if (touching_.empty() || std::ranges::any_of(touching_, is_dead)) break;

    wait_s = max(wait_s, 0);
    now_s += wait_s;
    for (Point& point : points) point.gap -= point.approach * wait_s;
    bounce(now_s);
    if (opener == nullptr) opener = touching_[0];
    chained |= impact > 0 && (touching_[0]->a != opener->a || touching_[0]->b != opener->b);
  }
  // False for NaN too, which masses that differ by many powers of ten can give.
  const auto is_sound = [&](Index mover) {
    return length(movers_[mover].velocity) < Real(limits::max_speed_m_per_s) &&
           length(movers_[mover].spin) < Real(limits::max_spin_rad_per_s);
  };
  return chained && std::ranges::all_of(points, [&](const Point& point) {
           return is_sound(point.a) && is_sound(point.b) && point.total_impulse < Real(1e29);
         });
}

void OrderedImpacts::bounce(Real time_s) {
  for (Point* point : touching_) point->impulse = 0;
  for (int sweep = touching_.size() == 1 ? 1 : simultaneous_sweeps; sweep > 0; --sweep) {
    for (Point* point : touching_) {
      const Real lack =
          point->patch->restitution * point->approach - dot(point->normal, velocity_at(*point));
      const Real impulse = max(point->impulse + lack * mass_along(*point, point->normal), 0);
      push(*point, (impulse - point->impulse) * point->normal, time_s);
      point->impulse = impulse;
    }
  }
  for (Point* point : touching_) {
    point->total_impulse += point->impulse;
    point->fastest = max(point->fastest, point->approach);
    const Vec3 velocity = velocity_at(*point);
    const Vec3 slip = velocity - dot(velocity, point->normal) * point->normal;
    const Real speed = length(slip);
    if (!(speed > 0)) continue;
    const Vec3 against = -(slip / speed);
    const Vec3 friction =
        min(speed * mass_along(*point, against), point->patch->friction * point->impulse) * against;
    push(*point, friction, time_s);
    point->total_friction += friction;
  }
}

Vec3 OrderedImpacts::velocity_at(const Point& point) const {
  const Mover &a = movers_[point.a], &b = movers_[point.b];
  return (b.velocity + cross(b.spin, point.arm_b)) - (a.velocity + cross(a.spin, point.arm_a));
}

Real OrderedImpacts::mass_along(const Point& point, Vec3 direction) const {
  const auto mobility = [&](const Mover& mover, Vec3 arm) {
    const Vec3 moment = cross(arm, direction);
    return dot(direction, multiply(mover.mobility, direction)) +
           dot(moment, mover.inverse_inertia * moment);
  };
  const Real sum =
      mobility(movers_[point.a], point.arm_a) + mobility(movers_[point.b], point.arm_b);
  return sum > 0 ? 1 / sum : 0;
}

void OrderedImpacts::push(const Point& point, Vec3 impulse, Real time_s) {
  const auto give = [&](Mover& mover, Vec3 arm, Vec3 share) {
    const Vec3 velocity = multiply(mover.mobility, share);
    const Vec3 spin = mover.inverse_inertia * cross(arm, share);
    mover.velocity += velocity;
    mover.spin += spin;
    mover.shift -= time_s * velocity;
    mover.turn -= time_s * spin;
  };
  give(movers_[point.a], point.arm_a, -impulse);
  give(movers_[point.b], point.arm_b, impulse);
}

Real OrderedImpacts::speed_at(const Patch& patch, int point) const {
  const auto place = [](const Point& own) -> const Real* { return &own.patch->gap[own.index]; };
  const auto found = std::ranges::lower_bound(points_, &patch.gap[point], std::less{}, place);
  return found != points_.end() && place(*found) == &patch.gap[point] ? found->fastest : 0;
}

void OrderedImpacts::begin(RigidBodies bodies) const {
  for (const Mover& mover : movers_) {
    if (mover.slot == no_index) continue;
    bodies[mover.slot].linear_velocity = mover.velocity;
    bodies[mover.slot].angular_velocity = mover.spin;
  }
  for (const Point& point : points_) {
    const Mover &a = movers_[point.a], &b = movers_[point.b];
    const Vec3 lead =
        (b.shift + cross(b.turn, point.arm_b)) - (a.shift + cross(a.turn, point.arm_a));
    // Traced back along their last velocities, bodies that have bounced apart would overlap.
    point.patch->gap[point.index] =
        max(point.first_gap + dot(point.normal, lead), min(point.first_gap, 0));
  }
}

void OrderedImpacts::finish(std::span<Motion> motions) const {
  for (const Mover& mover : movers_) {
    if (mover.slot == no_index) continue;
    Motion& motion = motions[mover.slot];
    motion.shift += mover.shift;
    if (!(mover.turn == Vec3{})) motion.rotation = turned_by(motion.rotation, mover.turn);
  }
  // A patch's points are neighbours in `points_`, in their own order, so the sums have one order.
  for (const Point& point : points_) {
    Patch& patch = *point.patch;
    patch.gap[point.index] = point.first_gap;
    patch.total_impulse[point.index] += point.total_impulse;
    patch.total_friction += Vec3{dot(point.total_friction, point.tangent),
                                 dot(point.total_friction, cross(point.normal, point.tangent)), 0};
  }
}

}  // namespace reprise
