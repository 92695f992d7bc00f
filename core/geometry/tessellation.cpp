#include "geometry/tessellation.hpp"

namespace reprise {
namespace {

/// A wheel has no width of its own, so it is given that of a car's tyre.
constexpr double tyre_half_width_per_radius = 0.35;

}  // namespace

Tessellator::Tessellator(std::uint32_t sides) : sides_(sides) {
  for (std::uint32_t side = 0; side < sides; ++side)
    longitudes_[side] = sine_cosine_of_turns(double(side) / sides);
  for (std::uint32_t band = 0; band <= sides / 2; ++band)
    latitudes_[band] = sine_cosine_of_turns(double(band) / sides - 0.25);
}

void Tessellator::box(Position half_extents, Tessellation& out) {
  out.clear();
  for (std::uint32_t corner = 0; corner < 8; ++corner) {
    const auto sign = [corner](std::uint32_t bit) { return (corner & bit) != 0 ? 1.0 : -1.0; };
    out.points.push_back(multiply(half_extents, {sign(1), sign(2), sign(4)}));
  }
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t n = 1U << axis, u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
    out.triangles.insert(
        out.triangles.end(),
        {{n, n | u, n | u | v}, {n, n | u | v, n | v}, {0, u | v, u}, {0, v, u | v}});
    for (const std::uint32_t corner : {0U, u, v, u | v})
      out.outline.push_back({corner, corner | n});
  }
}

/// Rings run from the lower pole to the upper, with two at the equator unless it is a sphere.
void Tessellator::capsule(double radius, double half_height, Tessellation& out) const {
  out.clear();
  const std::uint32_t bands = sides_ / 4;
  std::uint32_t rings = 0;
  for (std::uint32_t band = 0; band <= 2 * bands + 1; ++band) {
    const bool upper = band > bands;
    if (band == bands && half_height == 0) continue;
    const SineCosine up = latitudes_[upper ? band - 1 : band];
    for (const SineCosine around : std::span(longitudes_).first(sides_)) {
      out.points.push_back({radius * up.cosine * around.sine,
                            radius * up.sine + (upper ? half_height : -half_height),
                            radius * up.cosine * around.cosine});
    }
    ++rings;
  }
  for (std::uint32_t a = 0; a < (rings - 1) * sides_; ++a) {
    const std::uint32_t ring = a / sides_, b = ring * sides_ + (a + 1) % sides_;
    if (ring > 0) out.triangles.push_back({a, b, b + sides_});
    if (ring + 2 < rings) out.triangles.push_back({a, b + sides_, a + sides_});
    if (a % bands == 0) out.outline.push_back({a, a + sides_});
    if (ring == bands || ring == rings - 1 - bands) out.outline.push_back({a, b});
  }
}

/// The corners of the two rims alternate, and each cap is a fan from its first.
void Tessellator::cylinder(double radius, double half_height, Tessellation& out) const {
  out.clear();
  for (std::uint32_t side = 0; side < sides_; ++side) {
    const SineCosine around = longitudes_[side];
    for (const double y : {-half_height, half_height})
      out.points.push_back({radius * around.sine, y, radius * around.cosine});
    const std::uint32_t a = 2 * side, b = 2 * ((side + 1) % sides_);
    out.triangles.insert(out.triangles.end(), {{a, b, b + 1}, {a, b + 1, a + 1}});
    out.outline.push_back({a, b});
    out.outline.push_back({a + 1, b + 1});
    if (side % (sides_ / 4) == 0) out.outline.push_back({a, a + 1});
    if (a == 0 || b == 0) continue;
    out.triangles.insert(out.triangles.end(), {{0, b, a}, {1, a + 1, b + 1}});
  }
}

void Tessellator::wheel(double radius, Tessellation& out) const {
  cylinder(radius, tyre_half_width_per_radius * radius, out);
  for (Position& point : out.points) point = {point.y, point.z, point.x};
}

}  // namespace reprise
