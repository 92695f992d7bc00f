#include "figure/ground.hpp"

#include <tuple>

#include "collision/placed_parts.hpp"
#include "collision/ray_cast.hpp"
#include "figure/build.hpp"
#include "figure/turns.hpp"

namespace reprise {
namespace {

// For a figure of 1.8 m.
constexpr Real least_ground_mass_kg = 14, least_seat_mass_kg = 2;
/// A sole that is within this of a plane lies on it.
constexpr Real even_ground_m = Real(0.012);
constexpr Real half_sole_m = Real(0.055);
/// The sine. Across a steeper slope a foot stands on its edge, which spares the ankle.
constexpr Real most_sole_roll = Real(0.07);
/// Less than a stair's tread, so that the way ahead is felt a riser at a time.
constexpr Real feeler_spacing_m = Real(0.2);
constexpr Real feeler_half_width_m = Real(0.28);

}  // namespace

Ground::Ground(const WorldState& world, const Figure& figure)
    : world_(world),
      figure_(figure.id),
      build_(*figure.build),
      least_mass_kg_(least_ground_mass_kg * build_.scale * build_.scale * build_.scale) {
  const Index pelvis = world.order.find(figure.first_body);
  if (pelvis == no_index || world.bodies[pelvis].first_shape == no_index) return;
  const Shape& shape = world.shapes[world.bodies[pelvis].first_shape];
  category_ = shape.category;
  mask_ = shape.mask;
}

Ground Ground::for_seats() const {
  Ground seats = *this;
  seats.least_mass_kg_ *= least_seat_mass_kg / least_ground_mass_kg;
  return seats;
}

WorldFrame Ground::frame_of_body(Id body) const {
  return frame_of(world_.bodies[world_.order.find(body)]);
}

bool Ground::is_solid(const Shape& shape) const {
  return !shape.sensor && (shape.mask & category_) != 0;
}

bool Ground::bears(const Body& body) const {
  return body.figure == 0 && !body.character && body.inverse_mass * least_mass_kg_ <= 1;
}

bool Ground::is_empty(const WorldFrame& middle, Vec3 half_extents,
                      FunctionRef<bool(const Body&)> counts) const {
  const PlacedCore room{{.half_extents = convert<double>(half_extents)},
                        {exact_axes(middle.rotation), {}}};
  const Region region = region_around(room);
  bool empty = true;
  world_.broad_phase.search(box_around(region, middle.position), mask_, [&](Index slot) {
    const Shape& shape = world_.shapes[slot];
    const Body& body = world_.bodies[shape.body];
    if (!empty || !is_solid(shape) || !counts(body)) return;
    const CorePose pose =
        nested_pose({exact_axes(body.rotation), body.position - middle.position}, shape.local);
    for_each_placed_part(shape.collider, pose, region, [&](const PlacedCore& part, std::uint32_t) {
      empty = empty && proximity(room, part).gap > 0;
    });
  });
  return empty;
}

bool Ground::is_vacant(const WorldFrame& middle, Vec3 half_extents) const {
  return is_empty(middle, half_extents, [&](const Body& body) {
    return body.character || (body.figure != 0 && body.figure != figure_);
  });
}

std::optional<Surface> Ground::ray(Position from, Vec3 path) const {
  const Position translation = convert<double>(path);
  std::optional<Surface> found;
  std::tuple<double, Id, Id> first{1, ~Id{0}, 0};
  world_.broad_phase.search_ray(from, translation, mask_, [&](Index slot) {
    const Shape& shape = world_.shapes[slot];
    const Body& body = world_.bodies[shape.body];
    if (!is_solid(shape) || !bears(body)) return std::get<0>(first);
    const CorePose pose =
        nested_pose({exact_axes(body.rotation), body.position - from}, shape.local);
    const auto hit = cast_ray(shape.collider, project(pose.axes, -pose.position),
                              project(pose.axes, translation));
    if (hit && std::tuple(hit->fraction, body.id, shape.id) < first) {
      first = {hit->fraction, body.id, shape.id};
      found = {from + hit->fraction * translation,
               convert<Real>(pose.axes * convert<double>(hit->normal)), body.id};
    }
    return std::get<0>(first);
  });
  return found;
}

std::optional<Surface> Ground::near(Position point, Real reach) const {
  return ray(moved(point, reach * y_axis), (-2 * reach) * y_axis);
}

std::optional<Foothold> Ground::foothold(Position point, Real heading) const {
  const Real reach = Real(1.1) * build_.step_height(), margin = even_ground_m * build_.scale;
  const Vec3 ahead = direction_of(heading);
  // From well above, since a ray that starts inside the next stair would find a buried face.
  const Real centre = (build_.heel + build_.toe) / 2;
  const auto middle =
      ray(moved(point, centre * ahead + (2 * reach) * y_axis), (-3 * reach) * y_axis);
  if (!middle || middle->point.y > point.y + reach) return std::nullopt;
  const bool walkable = middle->normal.y >= least_ground_uprightness;
  const Vec3 normal = walkable ? middle->normal : y_axis;
  // The plane is raised until nothing under the sole, or just around it, pokes through.
  const Vec3 aside = (half_sole_m * build_.scale) * cross(y_axis, ahead);
  const auto poke = [&](Real z, Real side) {
    const auto corner = near(moved(middle->point, (z - centre) * ahead + side * aside), reach);
    return corner ? dot(offset_between(middle->point, corner->point), normal) : 0;
  };
  const Real back = build_.heel - 2 * margin, front = build_.toe + 2 * margin;
  Real raise = 0;
  bool even = walkable;
  for (const Real z : {back, front}) {
    const Real left = poke(z, 1), right = poke(z, -1);
    raise = max(raise, max(left, right));
    even = even && min(left, right) < margin;
  }
  const Real y = (raise + dot(offset_between(point, middle->point), normal)) / normal.y;
  const Vec3 local = unrotate(yawed(heading), normal);
  const Vec3 sole_up{clamp(local.x, -most_sole_roll, most_sole_roll), local.y, local.z};
  const WorldFrame sole{moved(point, y * y_axis),
                        normalize(yawed(heading) * turn_onto(y_axis, sole_up))};
  if (ray(to_world(sole, Vec3{0, build_.ankle_height, back}),
          rotate(sole.rotation, (front - back) * z_axis)))
    return std::nullopt;
  return Foothold{sole, middle->body, even};
}

bool Ground::is_passable(Position from, Vec3 direction, Real distance) const {
  if (distance < even_ground_m) return true;
  const Real step = build_.step_height();
  const int count = int(distance / (feeler_spacing_m * build_.leg_scale)) + 1;
  const Vec3 advance = (distance / Real(count)) * direction;
  const Quat facing = turn_by_ratio(y_axis, direction.x, direction.z);
  Position at = from;
  for (int i = 0; i < count; ++i) {
    const auto next = near(moved(at, advance), step);
    if (!next || next->normal.y < least_ground_uprightness) return false;
    const double low = max(at.y, next->point.y) + step;
    const double high = min(at.y, next->point.y) + build_.traits.proportions.height;
    // Narrower at first, so that a figure can leave what it stands close to.
    const Real half_width = feeler_half_width_m * build_.scale / Real(i == 0 ? 2 : 1);
    Position middle = moved(at, Real(0.5) * advance);
    middle.y = (low + high) / 2;
    if (!is_empty({middle, facing}, {half_width, Real(high - low) / 2, length(advance) / 2},
                  [&](const Body& body) { return bears(body); }))
      return false;
    at = next->point;
  }
  return true;
}

}  // namespace reprise
