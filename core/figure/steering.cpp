// Giving way samples velocities, and weighs each by how soon it would meet someone (van den Berg,
// Lin and Manocha, "Reciprocal velocity obstacles", 2008). Walkers choose a step at a time and not
// all at once, so each takes the others' velocities as given.
#include "figure/steering.hpp"

#include <algorithm>
#include <tuple>

#include "figure/pose_math.hpp"
#include "figure/rig.hpp"

namespace reprise {
namespace {

// Lengths are for a figure of 1.8 m.
/// No one farther than this has any effect.
constexpr float sight_m = 3.5F;
/// Half the width across the arms, and the room that a walker likes to have beyond that.
constexpr Real body_radius_m = Real(0.32), personal_space_m = Real(0.14);
/// Within the second of its seat, shoulder to shoulder will do.
constexpr Real sitter_radius_m = Real(0.27), seat_approach_m = Real(1.5);
/// Meeting someone this soon is as bad as standing still.
constexpr Real urgent_s = Real(1.1), farthest_ahead_s = 3;
/// It bears right by so much for each walker ahead but the first. One who goes its way counts less.
constexpr Real veer_each = 12 * degree, widest_veer = 60 * degree, companion_weight = Real(0.4);
/// Held up for this long, it gives up its personal space.
constexpr Real polite_s = 2;
/// Against a cost of 1 for standing still: of changing velocity by the whole speed, of passing on
/// the left, and of each second spent waiting.
constexpr Real swerve_cost = Real(0.25), left_cost = Real(0.08), impatience_per_s = Real(0.25);
/// One who is down takes up more room than one disc: the head, forearms and calves have theirs.
constexpr BoneSet outlying_bones = 0x0AA8;
constexpr Real blocked_cost = Real(1e9);

/// Turns the way to the goal until it is passable, keeping to one side until the goal is in the
/// clear again.
std::optional<Vec3> detour_around(const Ground& ground, Goal& goal, Position from, Vec3 direct,
                                  Real direct_look, Real look) {
  if (ground.is_passable(from, direct, direct_look)) {
    goal.detour = 0;
    return direct;
  }
  for (int turns = 1; turns <= 8; ++turns) {
    for (const Real side : {Real(-1), Real(1)}) {
      if (goal.detour == -side) continue;
      const Vec3 way = rotate(yawed(side * Real(turns) * 18 * degree), direct);
      if (!ground.is_passable(from, way, look)) continue;
      goal.detour = side;
      return way;
    }
  }
  goal.detour = -goal.detour;
  return std::nullopt;
}

}  // namespace

Position beside(const FigureRig& rig, const WorldFrame& foot, std::size_t side) {
  return to_world(foot, (-outward(side) * rig.half_stance) * x_axis);
}

Crowd::Crowd(const FigureSurroundings& surroundings, const Figure& figure)
    : origin_(figure.frame.position) {
  const Real scale = figure.rig->scale;
  const float sight = sight_m * float(scale), height = float(figure.rig->leg());
  const Aabb box = translate({{-sight, 0, -sight}, {sight, 1.5F * height, sight}}, origin_);
  const bool at_seat =
      figure.goal.kind == GoalKind::Sit &&
      length(offset_between(origin_, figure.goal.target.position)) < seat_approach_m * scale;
  const Real radius = at_seat ? sitter_radius_m : body_radius_m;
  surroundings.for_each_walker(box, [&](const RigidBody& body, const Figure* owner, Real girth) {
    const auto place_of = [&](Position point) {
      return horizontal(offset_between(origin_, point));
    };
    Neighbour seen{0,  body.id,       place_of(body.position), place_of(body.position),
                   {}, radius * scale};
    if (owner == nullptr) {
      seen.velocity = horizontal(body.linear_velocity);
      seen.clearance += girth;
    } else {
      const Figure& other = *owner;
      const bool pelvis = body.id == other.first_body;
      const bool afoot = other.activity == FigureActivity::Afoot;
      if (!pelvis && (afoot || !outlying_bones[body.id - other.first_body])) return;
      // One who is rising will stand in its frame.
      if (pelvis && other.activity != FigureActivity::Limp)
        seen.next_place = place_of(other.frame.position);
      seen.clearance += radius * other.rig->scale;
      if (const Footstep& footstep = other.footstep; afoot && footstep.stepping) {
        const std::size_t planted = 1U - footstep.swing;
        seen.next_place = place_of(beside(*other.rig, footstep.landing, footstep.swing));
        seen.velocity =
            (seen.next_place - place_of(beside(*other.rig, other.feet[planted], planted))) /
            footstep.time;
      }
    }
    seen.distance = length(seen.place);
    add(seen);
  });
}

void Crowd::add(const Neighbour& neighbour) {
  Neighbour held = neighbour;
  for (std::size_t i = 0; i < count_; ++i) {
    Neighbour& other = neighbours_[i];
    if (std::tie(held.distance, held.body) < std::tie(other.distance, other.body))
      std::swap(held, other);
  }
  if (count_ < neighbours_.size()) neighbours_[count_++] = held;
}

Real Crowd::danger(Vec3 velocity, Real horizon_s, bool keep_distance) const {
  constexpr Real soonest_s = Real(0.2);
  Real worst = 0;
  for (const Neighbour& other : std::span(neighbours_).first(count_)) {
    const Vec3 closing = velocity - other.velocity;
    const Real toward = dot(closing, other.place), speed_squared = length_squared(closing);
    if (toward <= Real(1e-6)) continue;
    const Real wanted =
        other.clearance * (keep_distance ? 1 + personal_space_m / (2 * body_radius_m) : 1);
    const Real spare = other.distance * other.distance - wanted * wanted;
    if (spare <= 0) {
      worst = max(worst, urgent_s / soonest_s * toward / max(other.distance, soonest_s));
      continue;
    }
    const Real discriminant = toward * toward - speed_squared * spare;
    if (discriminant <= 0) continue;
    const Real time = spare / (toward + sqrt(discriminant));
    if (time < horizon_s) worst = max(worst, urgent_s / max(time, soonest_s));
  }
  return worst;
}

Real Crowd::density_ahead(Vec3 velocity, Real distance) const {
  Real count = 0;
  for (const Neighbour& other : std::span(neighbours_).first(count_)) {
    if (other.distance > distance || dot(other.place, velocity) <= 0) continue;
    const Real along = clamp(dot(other.velocity, velocity) / length_squared(velocity), 0, 1);
    count += 1 - (1 - companion_weight) * along;
  }
  return count;
}

bool Crowd::blocks(Position from, Vec3 step) const {
  const Vec3 start = horizontal(offset_between(origin_, from)), end = start + step;
  return std::ranges::any_of(std::span(neighbours_).first(count_), [&](const Neighbour& other) {
    const auto intrudes = [&](Vec3 place) {
      return length(end - place) < min(other.clearance, length(start - place));
    };
    return intrudes(other.place) || intrudes(other.next_place);
  });
}

Vec3 choose_way(const Ground& ground, const Crowd& crowd, Figure& figure, Position from,
                Vec3 to_goal, Real longest, Real step_time) {
  const Real u = figure.rig->leg_scale, distance = length(to_goal);
  // The last few inches go unfelt, since a spot may be right beside a seat.
  const Real unprobed = Real(0.3) * u, look = longest + unprobed;
  if (distance < unprobed) return to_goal;
  const Real direct_look = min(look, distance - unprobed);
  const auto way = detour_around(ground, figure.goal, from, to_goal / distance, direct_look, look);
  if (!way) return {};
  const Real length_wanted = min(longest, distance);
  Vec3 wanted = figure.goal.detour == 0 && distance <= longest ? to_goal : length_wanted * *way;
  // Everybody passes a crowd by the right, which makes a roundabout of what would be a jam.
  const Real veer = veer_each * (crowd.density_ahead(wanted / step_time, distance - look) - 1);
  if (veer > 0) {
    const Vec3 veered = rotate(yawed(-min(veer, widest_veer)), wanted);
    if (ground.is_passable(from, veered / length_wanted, look)) wanted = veered;
  }
  const Real horizon_s = min(farthest_ahead_s, distance / length_wanted * step_time);
  const bool keep_distance = distance > 2 * longest && figure.goal.stalled < polite_s;
  if (crowd.danger(wanted / step_time, horizon_s, keep_distance) == 0) return wanted;

  struct Choice {
    Vec3 step;
    Real cost;
  };
  const Vec3 present = step_time * figure.footstep.end_velocity;
  const auto weigh = [&](Vec3 step, Real extra) {
    return Choice{step,
                  (length(step - wanted) + swerve_cost * length(step - present)) / length_wanted +
                      crowd.danger(step / step_time, horizon_s, keep_distance) + extra};
  };
  constexpr int swerves[] = {0, -15, 15, -30, 30, -50, 50, -70, 70, -95, 95, -130, 130};
  std::array<Choice, 2 * std::size(swerves) + 1> choices{};
  std::size_t count = 0;
  choices[count++] = weigh({}, impatience_per_s * figure.goal.stalled);
  for (const int swerve : swerves) {
    const Vec3 step = rotate(yawed(Real(swerve) * degree), wanted);
    for (const Real fraction : {Real(1), Real(0.5)})
      choices[count++] = weigh(fraction * step, swerve > 0 ? left_cost : 0);
  }
  for (;;) {
    Choice& best = *std::ranges::min_element(choices, {}, &Choice::cost);
    const Real size = length(best.step);
    if (!(size > 0) || !(best.cost < blocked_cost)) return {};
    if (ground.is_passable(from, best.step / size, min(size + unprobed, direct_look)))
      return best.step;
    best.cost = blocked_cost;
  }
}

}  // namespace reprise
