#include "figure/ground.hpp"

#include "figure/pose_math.hpp"
#include "figure/rig.hpp"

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
constexpr Real probe_spacing_m = Real(0.2);
constexpr Real probe_half_width_m = Real(0.28);

}  // namespace

Ground::Ground(const FigureSurroundings& surroundings, const Figure& figure)
    : surroundings_(surroundings),
      rig_(*figure.rig),
      least_mass_kg_(least_ground_mass_kg * rig_.scale * rig_.scale * rig_.scale) {}

Ground Ground::for_seats() const {
  Ground seats = *this;
  seats.least_mass_kg_ *= least_seat_mass_kg / least_ground_mass_kg;
  return seats;
}

std::optional<Surface> Ground::near(Position point, Real reach) const {
  return ray(moved(point, reach * y_axis), (-2 * reach) * y_axis);
}

std::optional<Foothold> Ground::foothold(Position point, Real heading) const {
  const Real reach = Real(1.1) * rig_.step_height(), margin = even_ground_m * rig_.scale;
  const Vec3 ahead = direction_of(heading);
  // From well above, since a ray that starts inside the next stair would find a buried face.
  const Real centre = (rig_.heel + rig_.toe) / 2;
  const auto middle =
      ray(moved(point, centre * ahead + (2 * reach) * y_axis), (-3 * reach) * y_axis);
  if (!middle || middle->point.y > point.y + reach) return std::nullopt;
  const bool walkable = middle->normal.y >= least_ground_uprightness;
  const Vec3 normal = walkable ? middle->normal : y_axis;
  // The plane is raised until nothing under the sole, or just around it, pokes through.
  const Vec3 aside = (half_sole_m * rig_.scale) * cross(y_axis, ahead);
  const auto poke = [&](Real z, Real side) {
    const auto corner = near(moved(middle->point, (z - centre) * ahead + side * aside), reach);
    return corner ? dot(offset_between(middle->point, corner->point), normal) : 0;
  };
  const Real back = rig_.heel - 2 * margin, front = rig_.toe + 2 * margin;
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
                        normalize(yawed(heading) * shortest_arc(y_axis, sole_up))};
  if (ray(to_world(sole, Vec3{0, rig_.ankle_height, back}),
          rotate(sole.rotation, (front - back) * z_axis)))
    return std::nullopt;
  return Foothold{sole, middle->body, even};
}

bool Ground::is_passable(Position from, Vec3 direction, Real distance) const {
  if (distance < even_ground_m) return true;
  const Real step = rig_.step_height();
  const int count = int(distance / (probe_spacing_m * rig_.leg_scale)) + 1;
  const Vec3 advance = (distance / Real(count)) * direction;
  const Quat facing = rotation_by_ratio(y_axis, direction.x, direction.z);
  Position at = from;
  for (int i = 0; i < count; ++i) {
    const auto next = near(moved(at, advance), step);
    if (!next || next->normal.y < least_ground_uprightness) return false;
    const double low = max(at.y, next->point.y) + step;
    const double high = min(at.y, next->point.y) + rig_.traits.proportions.height;
    // Narrower at first, so that a figure can leave what it stands close to.
    const Real half_width = probe_half_width_m * rig_.scale / Real(i == 0 ? 2 : 1);
    Position middle = moved(at, Real(0.5) * advance);
    middle.y = (low + high) / 2;
    const Vec3 half_extents{half_width, Real(high - low) / 2, length(advance) / 2};
    if (surroundings_.overlaps_support({{middle, facing}, half_extents}, least_mass_kg_))
      return false;
    at = next->point;
  }
  return true;
}

}  // namespace reprise
