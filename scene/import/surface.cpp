#include "scene/import/surface.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "math/trigonometry.hpp"
#include "reprise/limits.hpp"

namespace reprise::gltf {
namespace {

std::pair<Position, Position> bounds_of(const std::vector<Position>& points) {
  Position low = points.front(), high = low;
  for (const Position point : points) {
    low = min_each(low, point);
    high = max_each(high, point);
  }
  return {low, high};
}

void add_ring(std::vector<Position>& points, double radius, double y, std::uint32_t sides) {
  for (std::uint32_t i = 0; i < (radius > 0 ? sides : 1); ++i) {
    const SineCosine turn = sine_cosine_of_turns(double(i) / sides);
    points.push_back({radius * turn.cosine, y, radius * turn.sine});
  }
}

}  // namespace

Surface welded(const Surface& surface) {
  const auto place = [&](std::uint32_t i) {
    return std::tuple(surface.points[i].x, surface.points[i].y, surface.points[i].z, i);
  };
  std::vector<std::uint32_t> order(surface.points.size());
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.end(),
            [&](std::uint32_t a, std::uint32_t b) { return place(a) < place(b); });
  Surface result;
  std::vector<std::uint32_t> renumbered(order.size());
  for (const std::uint32_t i : order) {
    if (result.points.empty() || result.points.back() != surface.points[i]) {
      result.points.push_back(surface.points[i]);
    }
    renumbered[i] = static_cast<std::uint32_t>(result.points.size() - 1);
  }
  for (const auto& [a, b, c] : surface.triangles) {
    const Position corner = surface.points[a];
    if (cross(surface.points[b] - corner, surface.points[c] - corner) == Position{}) continue;
    result.triangles.push_back({renumbered[a], renumbered[b], renumbered[c]});
  }
  return result;
}

std::vector<std::vector<Position>> connected_components(const Surface& surface) {
  std::vector<std::uint32_t> parents(surface.points.size());
  std::iota(parents.begin(), parents.end(), 0U);
  const auto root_of = [&](std::uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  std::vector<bool> used(parents.size());
  for (const auto& triangle : surface.triangles) {
    for (const std::uint32_t corner : triangle) {
      used[corner] = true;
      const std::uint32_t a = root_of(corner), b = root_of(triangle[0]);
      parents[max(a, b)] = min(a, b);
    }
  }
  // A component's root is its lowest point, and so comes first.
  std::vector<std::vector<Position>> pieces;
  std::vector<std::size_t> piece_of(parents.size());
  for (std::uint32_t i = 0; i < parents.size(); ++i) {
    if (!used[i]) continue;
    if (root_of(i) == i) {
      piece_of[i] = pieces.size();
      pieces.emplace_back();
    }
    pieces[piece_of[root_of(i)]].push_back(surface.points[i]);
  }
  return pieces;
}

std::vector<Position> decimated(std::vector<Position> points) {
  // Two points for each column of this grid leave room to be thickened.
  constexpr int cells = 64;
  if (points.size() <= limits::max_hull_points / 6) return points;
  const auto [low, high] = bounds_of(points);
  const Position size = max_each(high - low, Position{1, 1, 1} / 1e9);
  const int along = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const int u = (along + 1) % 3, v = (along + 2) % 3;
  std::map<int, std::pair<Position, Position>> columns;
  for (const Position point : points) {
    const Position offset = point - low;
    const int cell =
        int(cells * offset[u] / size[u]) * (cells + 1) + int(cells * offset[v] / size[v]);
    auto& [least, most] = columns.try_emplace(cell, point, point).first->second;
    if (point[along] < least[along]) least = point;
    if (point[along] > most[along]) most = point;
  }
  points.clear();
  for (const auto& [cell, ends] : columns) points.insert(points.end(), {ends.first, ends.second});
  return points;
}

std::vector<Position> thickened(const std::vector<Position>& points) {
  // Well above the least thickness of a hull.
  constexpr double margin_per_size = 2e-3;
  const auto [low, high] = bounds_of(points);
  const double margin = max(limits::min_size_m, margin_per_size * length(high - low));
  std::vector<Position> result;
  for (const Position point : points) {
    for (int axis = 0; axis < 3; ++axis) {
      result.push_back(point + margin * unit_axis(axis));
      result.push_back(point - margin * unit_axis(axis));
    }
  }
  return result;
}

std::vector<Position> frustum_points(double bottom_radius, double top_radius, double half_height,
                                     std::uint32_t sides) {
  std::vector<Position> points;
  add_ring(points, bottom_radius, -half_height, sides);
  add_ring(points, top_radius, half_height, sides);
  return points;
}

std::vector<Position> capsule_points(double bottom_radius, double top_radius, double half_height) {
  constexpr std::uint32_t sides = 12;
  constexpr int bands = 8;
  std::vector<Position> points;
  for (int band = 0; band <= bands; ++band) {
    const SineCosine latitude = sine_cosine_of_turns(0.5 * band / bands - 0.25);
    // Only the ball that reaches farther in a direction touches the hull there.
    const double top_lead = top_radius - bottom_radius + 2 * half_height * latitude.sine;
    if (top_lead >= 0) {
      add_ring(points, top_radius * latitude.cosine, half_height + top_radius * latitude.sine,
               sides);
    }
    if (top_lead < 0 || (top_lead == 0 && half_height > 0)) {
      add_ring(points, bottom_radius * latitude.cosine, bottom_radius * latitude.sine - half_height,
               sides);
    }
  }
  return points;
}

}  // namespace reprise::gltf
