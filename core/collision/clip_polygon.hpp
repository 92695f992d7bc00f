// Clipping one face to the prism over another, after Sutherland and Hodgman.
#pragma once

#include "collision/polytope.hpp"

namespace reprise {

/// Each corner has an 8-bit feature id. A shape's own corners use their index, and those that
/// clipping makes count up from here.
inline constexpr std::uint32_t first_clip_id = max_polytope_vertices;
static_assert(2 * first_clip_id <= 256);

/// A convex polygon with room for `Capacity` corners. Each cut adds at most one.
///
/// A corner that is cut off hands its id to the nearest corner that replaces it. So ids move
/// continuously with the shapes, even where edges are flush and rounding decides what is cut.
template <int Capacity>
class ClipPolygon {
 public:
  struct Corner {
    Vec3 position;
    std::uint32_t id;
  };

  ClipPolygon() = default;
  ClipPolygon(const ClipPolygon&) = delete;
  ClipPolygon& operator=(const ClipPolygon&) = delete;

  REPRISE_INLINE void add(Vec3 position, std::uint32_t id) { corners_[count_++] = {position, id}; }
  REPRISE_INLINE std::span<const Corner> corners() const {
    return {corners_, static_cast<std::size_t>(count_)};
  }

  /// Keeps the part where `height(position)` is not above zero. `side` is unique to this cut.
  template <class Height>
  REPRISE_INLINE void cut(int side, Height height) {
    Real highest = 0;
    int peak = -1;
    for (int i = 0; i < count_; ++i) {
      heights_[i] = height(corners_[i].position);
      peak = heights_[i] > highest ? i : peak;
      highest = max(heights_[i], highest);
    }
    if (peak >= 0) cut_around(peak, first_clip_id + static_cast<std::uint32_t>(side));
  }

 private:
  int after(int i) const { return i + 1 == count_ ? 0 : i + 1; }
  int before(int i) const { return (i == 0 ? count_ : i) - 1; }

  Corner crossing(int inside, int outside) const {
    const Real t = heights_[inside] / (heights_[inside] - heights_[outside]);
    const Vec3 from = corners_[inside].position;
    return {from + t * (corners_[outside].position - from), corners_[outside].id};
  }

  /// Removes only the run of corners around the peak, so rounding cannot make a second notch.
  void cut_around(int peak, std::uint32_t new_id) {
    int next = after(peak), previous = before(peak);
    while (next != peak && heights_[next] > 0) next = after(next);
    if (next == peak) {
      count_ = 0;
      return;
    }
    while (heights_[previous] > 0) previous = before(previous);
    Corner exit = crossing(previous, after(previous)), entry = crossing(next, before(next));
    // The shape's own ids are handed on before those of earlier cuts.
    int first = after(previous), last = before(next);
    while (first != last && corners_[first].id >= first_clip_id) first = after(first);
    while (first != last && corners_[last].id >= first_clip_id) last = before(last);
    exit.id = corners_[first].id;
    entry.id = corners_[last].id;
    if (first == last) {
      const Vec3 lost = corners_[first].position;
      const bool exit_is_nearer =
          length_squared(exit.position - lost) <= length_squared(entry.position - lost);
      (exit_is_nearer ? entry : exit).id = new_id;
    }
    Corner* kept = corners_ == first_.data() ? second_.data() : first_.data();
    int count = 0;
    for (int i = next; i != previous; i = after(i)) kept[count++] = corners_[i];
    kept[count++] = corners_[previous];
    kept[count++] = exit;
    kept[count++] = entry;
    corners_ = kept;
    count_ = count;
  }

  std::array<Corner, Capacity> first_, second_;
  std::array<Real, Capacity> heights_;
  Corner* corners_ = first_.data();
  int count_ = 0;
};

inline constexpr int max_clipped_corners = 2 * max_polytope_vertices;
using FacePolygon = ClipPolygon<max_clipped_corners>;

/// Calls `visit(side, point, outward)` for each side of the prism over a face. `outward` is not
/// unit.
template <class Visit>
REPRISE_INLINE void for_each_face_side(const Polytope& shape, const HullFace& face, Visit visit) {
  const std::uint16_t* loop = shape.face_vertices + face.first;
  Vec3 tail = shape.vertices[loop[face.count - 1]];
  for (int side = 0; side < face.count; ++side) {
    const Vec3 head = shape.vertices[loop[side]];
    visit(side, tail, cross(head - tail, face.normal));
    tail = head;
  }
}

/// Clips `polygon` to the prism over a face, and fills `manifold` with the corners that are near
/// the face. Each point's feature is its corner's id combined with `feature`.
inline void clip_to_face(const Polytope& shape, int face_index, FacePolygon& polygon,
                         std::uint32_t feature, Manifold& manifold) {
  const HullFace& face = shape.faces[face_index];
  for_each_face_side(shape, face, [&](int side, Vec3 point, Vec3 outward) {
    polygon.cut(side, [&](Vec3 p) { return dot(p - point, outward); });
  });
  std::array<ManifoldPoint, max_clipped_corners> points;
  std::size_t count = 0;
  for (const auto& corner : polygon.corners()) {
    const Real separation = dot(face.normal, corner.position) - face.offset;
    points[count] = point_from_b(corner.position, face.normal, separation, feature | corner.id);
    count += separation <= contact_margin_m ? 1 : 0;
  }
  manifold.normal = face.normal;
  choose_points({points.data(), count}, manifold);
}

}  // namespace reprise
