// Each wheel is cast down its suspension, from the bump stop to below where its spring is slack.
#include "world/stages/wheel_casts.hpp"

#include <tuple>

#include "collision/one_way.hpp"
#include "collision/placed_parts.hpp"
#include "collision/ray_cast.hpp"
#include "collision/round_proximity.hpp"
#include "collision/tolerances.hpp"
#include "world/operations/one_way_shapes.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/wheel_layout.hpp"

namespace reprise {
namespace {

/// A surface that leans more than 70 degrees from the chassis's floor is a wall, which is the
/// chassis's to meet.
constexpr double least_ground_cosine = 0.35;
/// A normal within 2.5 degrees of a triangle's is that of its face, and not of an edge.
constexpr double face_cosine = 0.999;
/// A light body that is met at more than 18 degrees may be squeezed out from under the wheel.
constexpr double steady_cosine = 0.95;
/// A surface that leans more than 53 degrees may have been a wall when the wheel went into it.
constexpr double steep_cosine = 0.6;
/// The most that ground rises in a metre, which is the tangent that goes with least_ground_cosine.
constexpr double steepest_rise = 2.7;
/// A wheel that is in a steep surface by less than this share of its radius is just on it.
constexpr double sunk_share = 0.05;
/// A wheel stays on its ground unless such a surface would lift it by this much in a tick.
constexpr double least_lift_m = 0.001;
/// The `max_rise` of a surface that may go on for ever.
constexpr double endless_rise_m = limits::max_size_m;
/// It is far more than the error in the distance of a wheel's hit.
constexpr double bound_room_m = 1e-4;

/// The distance of a hit, which is negative past the bump stop, and then what was hit.
using WheelHitRank = std::tuple<double, Id, Id, std::uint32_t>;

/// One wheel's cast, from the chassis's origin and in the world's axes.
struct WheelCast {
  const Wheel* wheel;
  Position start, velocity;
  double radius, length;
  Region region;
  Aabb box;
  /// Of the best hit and the best prop so far.
  WheelHitRank best, best_prop;
};

struct WheelTouch {
  double distance;
  Position point, normal;
  std::uint32_t part;
};

/// A wheel that passes through a closed one-way mesh must not land on the inside of its bottom.
bool is_underside(const Shape& shape, const PlacedCore& part) {
  if (!is_one_way(shape) || part.core.kind != ConvexCore::Kind::Triangle) return false;
  const auto& [a, b, c] = part.core.triangle;
  return !is_upper_face(shape.one_way, convert<Real>(cross(b - a, c - a)));
}

/// The triangles of a mesh that a wheel may meet. The cast at each takes many times as long as a
/// bound on its distance, so the most promising go first, and the rest are seldom tried.
class WheelTriangles {
 public:
  bool full() const { return count_ == triangles_.size(); }

  /// The bound is the first step of Newton's method, which never passes the meeting.
  void add(const PlacedCore& part, std::uint32_t index, const WheelCast& cast, Position up) {
    const Proximity at = round_proximity({cast.start, {}, cast.radius}, part);
    const double closing = max(dot(at.normal, up), least_ground_cosine / 2);
    const double bound = at.gap > bound_room_m ? at.gap / closing - bound_room_m : -endless_rise_m;
    triangles_[count_++] = {bound, index};
  }

  /// Removes the one with the least bound, unless that is past `distance`.
  std::optional<std::uint32_t> take_within(double distance) {
    Triangle* const end = triangles_.data() + count_;
    Triangle* const next = std::ranges::min_element(triangles_.data(), end, {}, &Triangle::bound);
    count_ = next == end || next->bound > distance ? 0 : count_;
    if (count_ == 0) return std::nullopt;
    return std::exchange(*next, triangles_[--count_]).index;
  }

 private:
  struct Triangle {
    double bound;
    std::uint32_t index;
  };
  std::array<Triangle, 32> triangles_;
  std::size_t count_ = 0;
};

class WheelCaster {
 public:
  WheelCaster(const WorldState& world, const ActiveVehicle& active)
      : world_(world),
        vehicle_(*active.vehicle),
        chassis_(world.bodies[active.slot]),
        axes_(exact_axes(chassis_.rotation)) {
    for_each_shape(world, chassis_, [&](Index slot) {
      if (hull_ == nullptr && !world.shapes[slot].sensor) hull_ = &world.shapes[slot];
    });
  }

  Aabb find(std::span<WheelHit> hits, std::span<WheelHit> props) const {
    std::array<WheelCast, limits::max_wheels> casts;
    Aabb all{};
    for (std::size_t i = 0; i < hits.size(); ++i) {
      hits[i] = props[i] = {};
      casts[i] = plan_cast(vehicle_.wheels[i]);
      all = i == 0 ? casts[i].box : merge(all, casts[i].box);
    }
    world_.broad_phase.search(all, vehicle_.mask, [&](Index slot) {
      const Shape& shape = world_.shapes[slot];
      if (!overlaps(all, shape.bounds) || !wheels_ride_on(shape)) return;
      const Body& body = world_.bodies[shape.body];
      const CorePose pose =
          nested_pose({exact_axes(body.rotation), body.position - chassis_.position}, shape.local);
      for (std::size_t i = 0; i < hits.size(); ++i) {
        if (overlaps(casts[i].box, shape.bounds)) cast_at(shape, pose, casts[i], hits[i], props[i]);
      }
    });
    for (std::size_t i = 0; i < hits.size(); ++i) {
      if (props[i].ground == no_index) continue;
      const Real droop =
          wheel_spring(vehicle_.tuning, vehicle_.wheels[i], gravity_on(world_, chassis_)).droop;
      if (casts[i].best < casts[i].best_prop) {
        props[i] = {};
      } else if (hits[i].ground == no_index || hits[i].compression <= -droop) {
        hits[i] = std::exchange(props[i], {});
      }
    }
    return all;
  }

 private:
  /// The one filter of every wheel's cast, which goes along -axes_.y.
  bool wheels_ride_on(const Shape& shape) const {
    const Body& body = world_.bodies[shape.body];
    if (&body == &chassis_ || body.character || shape.sensor) return false;
    return hull_ == nullptr || should_collide(world_, *hull_, shape);
  }

  WheelCast plan_cast(const Wheel& wheel) const {
    const VehicleTuning& tuning = vehicle_.tuning;
    const Position up = axes_.y, rest = axes_ * convert<double>(wheel.position);
    const Position velocity = convert<double>(chassis_.linear_velocity) +
                              cross(convert<double>(chassis_.angular_velocity),
                                    rest - convert<double>(chassis_.centre_offset));
    // Ground that the wheel will reach within the tick counts too.
    const double fall = max(-dot(velocity, up), 0.0) / world_.settings.tick_rate;
    const double droop = wheel_spring(tuning, wheel, gravity_on(world_, chassis_)).droop;
    const double radius = wheel.radius, travel = tuning.suspension_travel;
    const double length = travel + droop + fall + contact_margin_m;
    const Position start = rest + travel * up;
    const Region region = tuning.ray_wheels
                              ? swept_region({start, {}}, -(length + radius) * up)
                              : swept_region({start, {radius, radius, radius}}, -length * up);
    return {&wheel,
            start,
            velocity,
            radius,
            length,
            region,
            box_around(region, chassis_.position),
            {length, ~Id{0}, 0, 0},
            {length, ~Id{0}, 0, 0}};
  }

  /// Whether the part goes on as steeply as where the wheel touches it is found by casting at it
  /// again, from where the wheel will be after `travel`. A ray has a `radius` of 0.
  double max_rise_over(const PlacedCore& part, const WheelTouch& touch, double radius,
                       Position travel) const {
    const Position up = axes_.y, ahead = travel - dot(travel, up) * up;
    const double cosine = max(dot(touch.normal, up), least_ground_cosine);
    const double rise = -dot(ahead, touch.normal) / cosine;
    if (min(rise, -dot(travel, touch.normal) / cosine) < linear_slop_m) return endless_rise_m;
    if (part.core.kind == ConvexCore::Kind::Triangle) {
      // A face of a mesh goes on in its neighbours.
      const auto& [a, b, c] = part.core.triangle;
      const Position area = part.pose.axes * cross(b - a, c - a);
      if (abs(dot(area, touch.normal)) >= face_cosine * length(area)) return endless_rise_m;
    }
    const double height = rise + linear_slop_m;
    const PlacedCore sphere{
        {.radius = radius},
        {.position = touch.point + radius * touch.normal + ahead + height * up}};
    const Proximity start = proximity(sphere, part);
    if (start.normal == Position{}) return endless_rise_m;
    const auto impact = linear_cast(sphere, -height * up, part, start, 0, 1);
    return max(impact ? (1 - impact->fraction) * height : 0, radius * (1 - cosine));
  }

  std::optional<WheelTouch> ray_at(const Collider& collider, const CorePose& pose,
                                   const WheelCast& cast) const {
    const double reach = cast.length + cast.radius;
    const auto hit = cast_ray(collider, project(pose.axes, cast.start - pose.position),
                              project(pose.axes, -reach * axes_.y));
    if (!hit) return std::nullopt;
    const Position point = cast.start - (hit->fraction * reach) * axes_.y;
    const Position normal = pose.axes * convert<double>(hit->normal);
    return WheelTouch{hit->fraction * reach - cast.radius, point, normal, hit->triangle};
  }

  std::optional<WheelTouch> sphere_at(const PlacedCore& part, std::uint32_t index,
                                      const WheelCast& cast) const {
    const Position up = axes_.y;
    const PlacedCore sphere{{.radius = cast.radius}, {.position = cast.start}};
    Proximity at = proximity(sphere, part);
    if (dot(at.normal, up) <= 0) return std::nullopt;
    double distance = 0;
    if (at.gap < 0) {
      // How far the sphere must rise to clear its nearest point.
      const Position offset = cast.start - at.point;
      distance = dot(offset, up) -
                 sqrt(max(cast.radius * cast.radius - length_squared(cross(offset, up)), 0.0));
    } else {
      const auto impact = linear_cast(sphere, -cast.length * up, part, at, 0, 1);
      if (!impact) return std::nullopt;
      at = impact->at;
      // The cast stops a little short, by enough to rank an edge of a flat mesh before its face.
      distance =
          impact->fraction * cast.length + at.gap / max(dot(at.normal, up), least_ground_cosine);
    }
    return WheelTouch{distance, at.point, at.normal, index};
  }

  /// A one-way shape bears a wheel that was on it or over it, and not one that is part of the way
  /// up through it. `travel` is the wheel's move against the shape in a tick.
  bool lands_on(const Shape& shape, const Wheel& wheel, const WheelTouch& touch,
                Position travel) const {
    if (!blocks(world_, shape, convert<Real>(touch.normal))) return false;
    const Real stop = vehicle_.tuning.suspension_travel;
    const bool borne =
        wheel.ground_body == world_.bodies[shape.body].id && wheel.ground_shape == shape.id;
    // The floor that bears a wheel may be in one mesh with a shelf that it reaches through.
    if (borne && (!is_composite(shape.collider.kind) || wheel.compression >= stop)) return true;
    const double closing = -dot(travel, touch.normal);
    // A vehicle that is put down at its ride height stands, wherever its wheels were hanging.
    const Real former = closing > -linear_slop_m ? max(wheel.compression, 0) : wheel.compression;
    const double depth = (stop - touch.distance - former) * dot(touch.normal, axes_.y);
    return depth <= one_way_entry_depth(wheel.radius) + max(closing, 0.0);
  }

  /// A wheel goes into a wall freely. If that then counts as ground, to be put on top of it would
  /// load the spring with energy from nowhere, so it lifts the wheel only from where the wheel is.
  double distance_to_bear(const Shape& shape, const Wheel& wheel, const WheelTouch& touch,
                          Position travel) const {
    const Position up = axes_.y;
    const double cosine = dot(touch.normal, up);
    if (cosine >= steep_cosine) return touch.distance;
    const double former = double(vehicle_.tuning.suspension_travel) - wheel.compression;
    const double fall = -dot(travel, up);
    const double approach = -dot(travel, normalize(touch.normal - cosine * up));
    const double explained = max(fall, 0.0) + steepest_rise * max(approach, 0.0);
    if (former - touch.distance <= explained + sunk_share * wheel.radius) return touch.distance;
    const bool borne = wheel.ground_body == world_.bodies[shape.body].id &&
                       dot(convert<double>(wheel.ground_normal), touch.normal) > steady_cosine;
    return borne ? former : former + dot(travel, touch.normal) / cosine + least_lift_m;
  }

  void cast_at(const Shape& shape, const CorePose& pose, WheelCast& cast, WheelHit& hit,
               WheelHit& prop) const {
    const Body& ground = world_.bodies[shape.body];
    const Position travel =
        (cast.velocity - convert<double>(ground.linear_velocity)) / world_.settings.tick_rate;
    const double radius = vehicle_.tuning.ray_wheels ? 0 : cast.radius;
    // A vehicle that is coming to rest must be on one body with each wheel, which can then wake it.
    const bool loose = chassis_.still_ticks == 0 &&
                       ground.inverse_mass > chassis_.inverse_mass * Real(vehicle_.wheels.size());
    const auto offer = [&](const std::optional<WheelTouch>& touch, const PlacedCore* part) {
      if (!touch || !(dot(touch->normal, axes_.y) >= least_ground_cosine)) return;
      if (is_one_way(shape) && !lands_on(shape, *cast.wheel, *touch, travel)) return;
      const bool is_prop = loose && dot(touch->normal, axes_.y) < steady_cosine;
      const double distance =
          is_prop ? touch->distance : distance_to_bear(shape, *cast.wheel, *touch, travel);
      const std::tuple rank(distance, ground.id, shape.id, touch->part);
      WheelHitRank& best = is_prop ? cast.best_prop : cast.best;
      if (!(rank < best)) return;
      best = rank;
      const Material& material = material_at(shape, touch->part);
      const double max_rise =
          part != nullptr ? max_rise_over(*part, *touch, radius, travel) : endless_rise_m;
      WheelHit& found = is_prop ? prop : hit;
      found = {
          .ground = shape.body,
          .shape = shape.id,
          .compression = Real(vehicle_.tuning.suspension_travel - distance),
          .point = convert<Real>(touch->point),
          .normal = convert<Real>(touch->normal),
          .belt_velocity = convert<Real>(pose.axes * convert<double>(material.conveyor_velocity)),
          .max_rise = Real(max_rise),
          .friction = material.friction,
          .rolling_resistance = material.rolling_resistance};
    };
    if (!vehicle_.tuning.ray_wheels) {
      // A mesh is never loose, so its hits are no props.
      WheelTriangles triangles;
      const auto try_triangles = [&] {
        while (const auto index = triangles.take_within(std::get<0>(cast.best))) {
          const PlacedCore part{{.kind = ConvexCore::Kind::Triangle,
                                 .triangle = shape.collider.mesh->corners(*index)},
                                pose};
          offer(sphere_at(part, *index, cast), &part);
        }
      };
      for_each_placed_part(shape.collider, pose, cast.region,
                           [&](const PlacedCore& part, std::uint32_t index) {
                             if (shape.collider.kind != ColliderKind::Mesh) {
                               offer(sphere_at(part, index, cast), &part);
                             } else if (!is_underside(shape, part)) {
                               triangles.add(part, index, cast, axes_.y);
                               if (triangles.full()) try_triangles();
                             }
                           });
      try_triangles();
    } else if (is_composite(shape.collider.kind)) {
      offer(ray_at(shape.collider, pose, cast), nullptr);
    } else {
      const PlacedCore whole{convex_core(shape.collider), pose};
      offer(ray_at(shape.collider, pose, cast), &whole);
    }
  }

  const WorldState& world_;
  const Vehicle& vehicle_;
  const Body& chassis_;
  Matrix3<double> axes_;
  /// The chassis's first solid shape, whose filters the wheels share.
  const Shape* hull_ = nullptr;
};

}  // namespace

void cast_wheels(const WorldState& world, ActiveVehicle& active, std::span<WheelHit> hits,
                 std::span<WheelHit> props) {
  active.searched = WheelCaster(world, active).find(hits, props);
}

}  // namespace reprise
