#include "scene/polygon.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

using Coordinates = std::array<double, 3>;

Coordinates difference(const protocol::Vec3& to, const protocol::Vec3& from) {
  return {to.x() - from.x(), to.y() - from.y(), to.z() - from.z()};
}

/// The triangle's normal, as long as twice its area.
Coordinates area_normal(const protocol::Vec3& a, const protocol::Vec3& b, const protocol::Vec3& c) {
  const Coordinates p = difference(b, a);
  const Coordinates q = difference(c, a);
  return {p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]};
}

/// Positive if `c` is to the left of the line from `a` to `b`.
template <class Point>
double side_of_line(const Point& a, const Point& b, const Point& c) {
  return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

}  // namespace

void PolygonSplitter::split(std::span<const std::uint32_t> face,
                            std::vector<protocol::Triangle>& triangles) {
  make_ring(face);
  if (ring_.size() < 3) return;
  project_ring();
  reflex_corners_.clear();
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    if (turn_at(i) <= 0) reflex_corners_.push_back(i);
  }
  std::size_t tip = 1;
  for (std::size_t left = ring_.size(); left >= 3; --left) {
    if (left > 3) tip = find_ear(tip);
    clip(tip, triangles);
    tip = ring_[tip].next;
  }
}

void PolygonSplitter::make_ring(std::span<const std::uint32_t> face) {
  const auto same_place = [&](std::uint32_t a, std::uint32_t b) {
    return difference(vertices_[a], vertices_[b]) == Coordinates{};
  };
  ring_.clear();
  for (const std::uint32_t vertex : face) {
    if (ring_.empty() || !same_place(ring_.back().vertex, vertex)) ring_.push_back({vertex});
  }
  if (ring_.size() > 1 && same_place(ring_.front().vertex, ring_.back().vertex)) ring_.pop_back();
  for (std::size_t i = 0; i < ring_.size(); ++i) {
    ring_[i].previous = (i + ring_.size() - 1) % ring_.size();
    ring_[i].next = (i + 1) % ring_.size();
  }
}

/// Drops the axis nearest the face's normal, which keeps the other two coordinates exact, and
/// orders those so that the face winds counter-clockwise.
void PolygonSplitter::project_ring() {
  Coordinates normal{};
  for (std::size_t i = 2; i < ring_.size(); ++i) {
    const Coordinates part = area_normal(vertices_[ring_[0].vertex], vertices_[ring_[i - 1].vertex],
                                         vertices_[ring_[i].vertex]);
    for (std::size_t k = 0; k < 3; ++k) normal[k] += part[k];
  }
  std::size_t axis = 0;
  for (std::size_t k = 1; k < 3; ++k) {
    if (std::abs(normal[k]) > std::abs(normal[axis])) axis = k;
  }
  for (Corner& corner : ring_) {
    const Coordinates point = difference(vertices_[corner.vertex], {});
    corner.u = point[(axis + 1) % 3];
    corner.v = point[(axis + 2) % 3];
    if (normal[axis] < 0) std::swap(corner.u, corner.v);
  }
}

std::size_t PolygonSplitter::find_ear(std::size_t first) {
  std::optional<std::size_t> flat;
  std::size_t tip = first;
  do {
    test_count_ += 1 + reflex_corners_.size();
    if (test_count_ > limits::max_obj_split_tests) {
      throw Error(ErrorCode::LimitExceeded, "",
                  "the concave faces are too many or too large to split; export triangles");
    }
    const double turn = turn_at(tip);
    if (turn > 0 && !is_blocked(tip)) return tip;
    if (turn == 0 && !flat) flat = tip;
    tip = ring_[tip].next;
  } while (tip != first);
  // Only a face that touches or crosses itself has no ear. Losing a flat corner changes no area.
  return flat.value_or(first);
}

bool PolygonSplitter::is_blocked(std::size_t tip) const {
  const Corner& b = ring_[tip];
  const Corner& a = ring_[b.previous];
  const Corner& c = ring_[b.next];
  return std::ranges::any_of(reflex_corners_, [&](std::size_t index) {
    const Corner& reflex = ring_[index];
    // A face with a hole visits some places twice, on the way in and on the way out.
    const auto is_at = [&](const Corner& other) {
      return reflex.u == other.u && reflex.v == other.v;
    };
    return !reflex.clipped && side_of_line(a, b, reflex) >= 0 && side_of_line(b, c, reflex) >= 0 &&
           side_of_line(c, a, reflex) >= 0 && !is_at(a) && !is_at(b) && !is_at(c);
  });
}

double PolygonSplitter::turn_at(std::size_t corner) const {
  const Corner& middle = ring_[corner];
  return side_of_line(ring_[middle.previous], middle, ring_[middle.next]);
}

void PolygonSplitter::clip(std::size_t tip, std::vector<protocol::Triangle>& triangles) {
  Corner& b = ring_[tip];
  Corner& a = ring_[b.previous];
  Corner& c = ring_[b.next];
  a.next = b.next;
  c.previous = b.previous;
  b.clipped = true;
  if (area_normal(vertices_[a.vertex], vertices_[b.vertex], vertices_[c.vertex]) != Coordinates{}) {
    triangles.emplace_back(a.vertex, b.vertex, c.vertex);
  }
}

}  // namespace reprise
