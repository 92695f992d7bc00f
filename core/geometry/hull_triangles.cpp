// Quickhull (Barber, Dobkin and Huhdanpaa, 1996), taking the farthest point of all first, so that
// stopping early leaves a good simplification. Which triangles a point sees is decided exactly,
// so the surface is closed and convex whatever the input.
#include "geometry/hull_triangles.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// A new corner can swallow older ones, so the count of corners alone does not bound the work.
constexpr std::size_t max_hull_insertions = 8 * limits::max_hull_vertices;
/// The cost of an insertion, and more for each triangle that it tests and each point still outside.
constexpr std::uint64_t insertion_cost_ns = 400, tested_triangle_cost_ns = 25,
                        outside_point_cost_ns = 5;
/// The cost of measuring a point's height above a new triangle.
constexpr std::uint64_t height_cost_ns = 3;

/// The first point with the highest score.
template <class Score>
Index best_point(std::span<const Position> points, Score score) {
  Index best = 0;
  double highest = score(points[0]);
  for (Index i = 1; i < points.size(); ++i) {
    const double value = score(points[i]);
    if (value > highest) {
      highest = value;
      best = i;
    }
  }
  return best;
}

class GrowingHull {
 public:
  GrowingHull(std::span<const Position> points, std::array<Index, 4> seed, double tolerance,
              WorkMeter meter)
      : points_(points), tolerance_(tolerance), meter_(meter) {
    auto [a, b, c, d] = seed;
    if (sees(d, {a, b, c})) std::swap(b, c);
    add_triangle(a, b, c);
    add_triangle(b, a, d);
    add_triangle(c, b, d);
    add_triangle(a, c, d);
    for (Index i = 0; i < points.size(); ++i) outside_.push_back({i, no_index, 0});
    assign_outside_points(0);
  }

  void grow() {
    for (std::size_t i = 0; i < max_hull_insertions && !outside_.empty(); ++i) {
      // Euler's formula, for a surface of triangles.
      if (surface_.size() / 2 + 2 >= limits::max_hull_vertices) return;
      meter_.spend(insertion_cost_ns + tested_triangle_cost_ns * surface_.size() +
                   outside_point_cost_ns * outside_.size());
      insert(std::ranges::max_element(outside_, {}, &Outside::height)->point);
    }
  }

  std::vector<HullTriangle> surface() const {
    std::vector<HullTriangle> result;
    result.reserve(surface_.size());
    for (const Index triangle : surface_) result.push_back(triangles_[triangle]);
    link(result);
    return result;
  }

 private:
  using Edge = std::pair<Index, Index>;

  struct Outside {
    Index point, triangle;
    double height;
  };

  static Edge edge_of(const HullTriangle& triangle, int i) {
    return {triangle.corners[i], triangle.corners[(i + 1) % 3]};
  }

  static void link(std::vector<HullTriangle>& triangles) {
    std::vector<std::pair<Edge, Index>> owners;
    for (Index t = 0; t < triangles.size(); ++t) {
      for (int i = 0; i < 3; ++i) owners.emplace_back(edge_of(triangles[t], i), t);
    }
    std::ranges::sort(owners);
    for (HullTriangle& triangle : triangles) {
      for (int i = 0; i < 3; ++i) {
        const auto [tail, head] = edge_of(triangle, i);
        const auto twin = std::ranges::lower_bound(owners, std::pair{Edge{head, tail}, Index{0}});
        assert(twin != owners.end() && twin->first == Edge(head, tail));
        triangle.neighbours[i] = twin->second;
      }
    }
  }

  Position exact_normal(std::array<Index, 3> corners) const {
    const Position origin = points_[corners[0]];
    return cross(points_[corners[1]] - origin, points_[corners[2]] - origin);
  }

  /// A point in the triangle's plane sees it too. That removes corners which have become flat, and
  /// means that no new triangle lacks area.
  bool sees(Index point, std::array<Index, 3> corners) const {
    const auto wide = [](Position v) { return convert<__int128_t>(convert<std::int64_t>(v)); };
    return dot(wide(exact_normal(corners)), wide(points_[point] - points_[corners[0]])) >= 0;
  }

  void add_triangle(Index a, Index b, Index c) {
    const Position normal = exact_normal({a, b, c});
    surface_.push_back(Index(triangles_.size()));
    triangles_.push_back({{a, b, c}, {}, normalize(normal), length(normal) / 2});
    removed_.push_back(0);
  }

  void insert(Index point) {
    std::vector<Edge> edges;
    for (const Index triangle : surface_) {
      if (!sees(point, triangles_[triangle].corners)) continue;
      removed_[triangle] = 1;
      for (int i = 0; i < 3; ++i) edges.push_back(edge_of(triangles_[triangle], i));
    }
    std::erase_if(surface_, [&](Index triangle) { return removed_[triangle] != 0; });

    const auto first_new = Index(triangles_.size());
    std::ranges::sort(edges);
    for (const auto& [tail, head] : edges) {
      if (!std::ranges::binary_search(edges, Edge{head, tail})) add_triangle(tail, head, point);
    }
    assign_outside_points(first_new);
  }

  /// A point that has lost its triangle and is still outside is above one of the new ones.
  void assign_outside_points(Index first_new) {
    std::size_t kept = 0;
    for (Outside entry : outside_) {
      if (entry.triangle == no_index || removed_[entry.triangle] != 0) {
        meter_.spend(height_cost_ns * (triangles_.size() - first_new));
        entry = {entry.point, no_index, tolerance_};
        for (Index t = first_new; t < triangles_.size(); ++t) {
          const Position offset = points_[entry.point] - points_[triangles_[t].corners[0]];
          const double height = dot(triangles_[t].normal, offset);
          if (height > entry.height) entry = {entry.point, t, height};
        }
      }
      if (entry.triangle != no_index) outside_[kept++] = entry;
    }
    outside_.resize(kept);
  }

  std::span<const Position> points_;
  double tolerance_;
  WorkMeter meter_;
  /// Every triangle ever made; `surface_` lists those not removed.
  std::vector<HullTriangle> triangles_;
  std::vector<std::uint8_t> removed_;
  std::vector<Index> surface_;
  std::vector<Outside> outside_;
};

}  // namespace

HullSeed find_hull_seed(std::span<const Position> points) {
  const auto farthest_from = [&](Position origin) {
    return best_point(points, [&](Position p) { return length_squared(p - origin); });
  };
  const Index a = farthest_from(points[0]);
  const Position origin = points[a];
  const Index b = farthest_from(origin);
  const Position axis = points[b] - origin;
  const Index c =
      best_point(points, [&](Position p) { return length_squared(cross(axis, p - origin)); });
  const Position normal = cross(axis, points[c] - origin);
  if (normal == Position{}) return {{a, b, c, c}, 0, 0};
  const Index d = best_point(points, [&](Position p) { return abs(dot(normal, p - origin)); });
  return {{a, b, c, d},
          length(normal) / length(axis),
          abs(dot(normal, points[d] - origin)) / length(normal)};
}

std::vector<HullTriangle> triangulate_hull(std::span<const Position> points, const HullSeed& seed,
                                           double tolerance, WorkMeter meter) {
  assert(seed.thickness >= 1 && tolerance > 0);
  GrowingHull hull(points, seed.corners, tolerance, meter);
  hull.grow();
  return hull.surface();
}

}  // namespace reprise
