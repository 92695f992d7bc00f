#include "world/queries.hpp"

#include <tuple>

#include "collision/ray_cast.hpp"
#include "reprise/limits.hpp"
#include "world/checks.hpp"

namespace reprise {
namespace {

/// Made unit again in double: a float's error in length would bend a long ray.
Quaternion<double> widened(Quat q) { return normalize(Quaternion<double>{q.x, q.y, q.z, q.w}); }

std::optional<protocol::HitT> hit_shape(const Body& body, const Shape& shape, const Ray& ray) {
  const Quaternion<double> outer = widened(body.rotation), inner = widened(shape.local.rotation);
  const Position in_body = unrotate(outer, ray.origin - body.position);
  const std::optional<RayHit> found =
      cast_ray(shape.collider, unrotate(inner, in_body - convert<double>(shape.local.position)),
               unrotate(inner, unrotate(outer, ray.translation)));
  if (!found) return std::nullopt;
  protocol::HitT hit;
  hit.body = body.id;
  hit.shape = shape.id;
  hit.triangle = found->triangle;
  hit.fraction = found->fraction + 0.0;
  hit.point = to_protocol(ray.origin + found->fraction * ray.translation);
  hit.normal = to_protocol(rotate(body.rotation, rotate(shape.local.rotation, found->normal)));
  return hit;
}

}  // namespace

Ray read_ray(const protocol::Vec3* origin, const protocol::Vec3* translation, std::uint64_t mask) {
  return {read_vector("origin", origin, limits::max_position_m),
          require_vector("translation", translation, 2 * limits::max_position_m), mask};
}

Ray read_query(const protocol::Query& query) {
  const protocol::CastRay* ray = query.kind_as_CastRay();
  if (ray == nullptr) refuse("", "names no query that this build knows");
  return within("cast_ray",
                [&] { return read_ray(ray->origin(), ray->translation(), ray->mask()); });
}

std::optional<protocol::HitT> closest_hit(WorldState& world, const Ray& ray) {
  std::optional<protocol::HitT> closest;
  if (ray.translation == Position{}) return closest;
  const auto rank = [](const protocol::HitT& hit) {
    return std::tuple(hit.fraction, hit.body, hit.shape);
  };
  world.broad_phase.refresh();
  world.broad_phase.search_ray(ray.origin, ray.translation, ray.mask, [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    if (!shape.sensor) {
      const auto hit = hit_shape(world.bodies[shape.body], shape, ray);
      if (hit && (!closest || rank(*hit) < rank(*closest))) closest = hit;
    }
    return closest ? closest->fraction : 1.0;
  });
  return closest;
}

}  // namespace reprise
