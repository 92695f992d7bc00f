// From points to a hull's content. The points are moved to a grid about as fine as a float, where
// their triangulated hull is exact. Triangles that lie in one plane then become one face.
#include <algorithm>
#include <numeric>
#include <string>

#include "geometry/hull.hpp"
#include "geometry/hull_precision.hpp"
#include "geometry/hull_triangles.hpp"
#include "reprise/error_type.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// Points thinner than this part of their size are a plane or a line written with six digits.
constexpr double min_thickness_per_size = 4e-6;
/// Nor can points be told from a plane if they are only a few roundings thick.
constexpr double min_thickness_per_noise = 8;
/// The faces of a thin hull meet at small angles, where a small change of plane moves an edge far.
constexpr double flatness_per_thickness = 1e-3;
/// A point this close to the hull adds nothing. It is well above the error of a double.
constexpr double min_height_steps = 1e-3;
/// The costs of preparing a point, of one round of grouping for a triangle, and of making it a
/// face.
constexpr std::uint64_t hull_point_cost_ns = 45, grouping_cost_ns = 300, facing_cost_ns = 300;

using CornerLoop = std::vector<Index>;

[[noreturn]] void refuse_points(const std::string& cause) {
  throw Error(ErrorCode::InvalidValue, "", cause);
}

void check_hull_points(std::span<const Vec3> points) {
  if (points.size() > limits::max_hull_points) {
    throw Error(ErrorCode::LimitExceeded, "",
                "a hull takes at most " + std::to_string(limits::max_hull_points) + " points");
  }
  if (points.size() < 4) {
    constexpr std::array counts{"there are no points", "there is only 1 point",
                                "there are only 2 points, which lie on a line",
                                "there are only 3 points, which lie in a plane"};
    refuse_points(std::string(counts[points.size()]) + "; a hull needs at least 4");
  }
  for (const Vec3 point : points) {
    for (int axis = 0; axis < 3; ++axis) {
      if (!(abs(point[axis]) <= limits::max_size_m)) {
        refuse_points("a coordinate is not finite or is too large");
      }
    }
  }
}

/// A power of two, so that a float moved to the grid is still a float.
double hull_grid_step(double size) {
  double step = 1;
  while (size / step < hull_grid_steps / 4) step /= 2;
  return step;
}

Position nearest_whole(Position p) {
  const auto nearest = [](double x) { return double(std::int64_t(x < 0 ? x - 0.5 : x + 0.5)); };
  return {nearest(p.x), nearest(p.y), nearest(p.z)};
}

/// For each triangle, the largest triangle in whose plane it lies, within `flatness`.
std::vector<Index> group_by_plane(std::span<const Position> points,
                                  std::span<const HullTriangle> triangles, double flatness) {
  std::vector<Index> order(triangles.size());
  std::iota(order.begin(), order.end(), Index{0});
  std::ranges::sort(order, {}, [&](Index t) { return std::pair{-triangles[t].area, t}; });

  std::vector<Index> groups(triangles.size(), no_index), pending;
  for (const Index leader : order) {
    const Position normal = triangles[leader].normal;
    const Position origin = points[triangles[leader].corners[0]];
    const auto in_plane = [&](Index i) { return dot(normal, origin - points[i]) <= flatness; };
    pending.push_back(leader);
    while (!pending.empty()) {
      const Index t = pending.back();
      pending.pop_back();
      const HullTriangle& triangle = triangles[t];
      if (groups[t] != no_index || dot(normal, triangle.normal) <= 0) continue;
      if (!std::ranges::all_of(triangle.corners, in_plane)) continue;
      groups[t] = leader;
      pending.insert(pending.end(), triangle.neighbours.begin(), triangle.neighbours.end());
    }
  }
  return groups;
}

/// The points where three or more planes meet. The others lie within a face or along an edge.
std::vector<Position> true_corners(std::span<const Position> points,
                                   std::span<const HullTriangle> triangles,
                                   std::span<const Index> groups) {
  std::vector<std::pair<Index, Index>> meetings;
  for (Index t = 0; t < triangles.size(); ++t) {
    for (const Index corner : triangles[t].corners) meetings.emplace_back(corner, groups[t]);
  }
  std::ranges::sort(meetings);
  meetings.erase(std::unique(meetings.begin(), meetings.end()), meetings.end());

  std::vector<Position> corners;
  for (std::size_t i = 0; i + 2 < meetings.size(); ++i) {
    const Index point = meetings[i].first;
    const bool is_first = i == 0 || meetings[i - 1].first != point;
    if (is_first && meetings[i + 2].first == point) corners.push_back(points[point]);
  }
  return corners;
}

/// Joins the triangles of each group, one at a time, for as long as the polygon stays convex.
std::vector<CornerLoop> join_triangles(std::span<const Position> points,
                                       std::span<const HullTriangle> triangles,
                                       std::span<const Index> groups) {
  std::vector<CornerLoop> loops;
  std::vector<bool> used(triangles.size());
  for (Index first = 0; first < triangles.size(); ++first) {
    if (used[first]) continue;
    used[first] = true;
    const auto turns_left = [&](Index a, Index b, Index c) {
      const Position turn = cross(points[b] - points[a], points[c] - points[b]);
      return dot(turn, triangles[groups[first]].normal) > 0;
    };
    CornerLoop loop(triangles[first].corners.begin(), triangles[first].corners.end());
    std::vector<Index> across(triangles[first].neighbours.begin(),
                              triangles[first].neighbours.end());

    const auto absorb = [&](std::size_t i) {
      const Index t = across[i];
      if (used[t] || groups[t] != groups[first]) return false;
      const HullTriangle& triangle = triangles[t];
      const std::size_t n = loop.size();
      const auto tail = std::ranges::find(triangle.corners, loop[i]) - triangle.corners.begin();
      const Index tip = triangle.corners[(tail + 1) % 3];
      if (std::ranges::find(loop, tip) != loop.end() ||
          !turns_left(loop[(i + n - 1) % n], loop[i], tip) ||
          !turns_left(tip, loop[(i + 1) % n], loop[(i + 2) % n])) {
        return false;
      }
      used[t] = true;
      across[i] = triangle.neighbours[tail];
      across.insert(across.begin() + std::ptrdiff_t(i + 1), triangle.neighbours[(tail + 1) % 3]);
      loop.insert(loop.begin() + std::ptrdiff_t(i + 1), tip);
      return true;
    };
    for (std::size_t i = 0; i < loop.size();) {
      if (!absorb(i)) ++i;
    }
    loops.push_back(std::move(loop));
  }
  return loops;
}

/// Vertices keep the order of their points.
Hull hull_of_loops(std::span<const Position> points, double step,
                   const std::vector<CornerLoop>& loops) {
  std::vector<Index> corners;
  for (const CornerLoop& loop : loops) corners.insert(corners.end(), loop.begin(), loop.end());
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());

  std::vector<Vec3> vertices;
  vertices.reserve(corners.size());
  for (const Index corner : corners) vertices.push_back(convert<Real>(step * points[corner]));
  std::vector<std::uint16_t> sizes, indices;
  for (const CornerLoop& loop : loops) {
    sizes.push_back(std::uint16_t(loop.size()));
    for (const Index corner : loop) {
      indices.push_back(std::uint16_t(std::ranges::lower_bound(corners, corner) - corners.begin()));
    }
  }
  return assemble_hull(std::move(vertices), sizes, std::move(indices));
}

}  // namespace

Hull build_hull(std::span<const Vec3> points, WorkMeter meter) {
  check_hull_points(points);
  meter.spend(hull_point_cost_ns * points.size());
  const HullPrecision precision = hull_precision(points);
  if (precision.size <= precision.noise) refuse_points("the points all coincide");
  if (Real(precision.size) < Real(limits::min_size_m)) {
    refuse_points("the points are too close together: a hull is at least 1 mm across");
  }

  // From here on, lengths are in steps of the grid.
  const double step = hull_grid_step(precision.size);
  std::vector<Position> grid;
  grid.reserve(points.size());
  for (const Vec3 point : points) grid.push_back(nearest_whole(convert<double>(point) / step));

  const HullSeed seed = find_hull_seed(grid);
  const double min_thickness =
      max(min_thickness_per_size * precision.size, min_thickness_per_noise * precision.noise) /
      step;
  if (seed.width < min_thickness) refuse_points("the points lie on a line");
  if (seed.thickness < min_thickness) refuse_points("the points lie in a plane");
  const double flatness = clamp(flatness_per_thickness * seed.thickness, precision.noise / step,
                                precision.flatness / step);

  std::vector<HullTriangle> triangles = triangulate_hull(grid, seed, flatness, meter);
  std::vector<Index> groups = group_by_plane(grid, triangles, flatness);
  for (;;) {
    meter.spend(grouping_cost_ns * triangles.size());
    std::vector<Position> corners = true_corners(grid, triangles, groups);
    if (corners.size() < 4 || corners.size() == triangles.size() / 2 + 2) break;
    const HullSeed corner_seed = find_hull_seed(corners);
    if (corner_seed.thickness < min_thickness / 2) break;
    grid = std::move(corners);
    triangles = triangulate_hull(grid, corner_seed, min_height_steps, meter);
    groups = group_by_plane(grid, triangles, flatness);
  }

  meter.spend(facing_cost_ns * triangles.size());
  try {
    return hull_of_loops(grid, step, join_triangles(grid, triangles, groups));
  } catch (const Error&) {
    // The mean plane of a very narrow face can tilt too far. The triangles are exactly convex.
    std::iota(groups.begin(), groups.end(), Index{0});
    return hull_of_loops(grid, step, join_triangles(grid, triangles, groups));
  }
}

}  // namespace reprise
