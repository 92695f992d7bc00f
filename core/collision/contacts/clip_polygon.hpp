// Clipping one face to the prism over another, after Sutherland and Hodgman.
#pragma once

#include "collision/contacts/lane_polygon.hpp"
#include "collision/polytope.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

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

  /// Corner i has the id `id(i)`, and is at `place(i)`.
  template <class Id, class Place>
  REPRISE_INLINE void set(int count, Id id, Place place) {
    for (count_ = 0; count_ < count; ++count_) corners_[count_] = {place(count_), id(count_)};
  }

  /// Takes each corner to `moved(position)`.
  template <class Move>
  REPRISE_INLINE void move(Move moved) {
    for (int i = 0; i < count_; ++i) corners_[i].position = moved(corners_[i].position);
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

  /// Writes a point for each corner that is within the margin, and returns how many those are.
  /// `point_at(position)` gives its position and then its separation, and its feature is its id
  /// combined with `feature`. `places` gets the corners themselves.
  template <class Touch>
  REPRISE_INLINE std::size_t touch(Touch point_at, std::uint32_t feature, ManifoldPoint* points,
                                   Vec3* places = nullptr) const {
    std::size_t count = 0;
    for (int i = 0; i < count_; ++i) {
      const Quat point = point_at(corners_[i].position);
      points[count] = {point.vector(), point.w, feature | corners_[i].id};
      if (places != nullptr) places[count] = corners_[i].position;
      count += point.w <= contact_margin_m ? 1 : 0;
    }
    return count;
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

template <int Capacity, class Work>
[[gnu::noinline]] std::size_t with_any_polygon(Work work) {
  ClipPolygon<Capacity> polygon;
  return work(polygon);
}

/// Returns `work(polygon)`, which sets `count` corners, cuts them and counts its points. It may be
/// called twice, and the functions that it gives the polygon must take lanes as well as reals.
template <int Capacity = max_clipped_corners, class L = RealN, class Work>
REPRISE_INLINE std::size_t with_polygon([[maybe_unused]] int count, Work work) {
#if defined(__AVX2__)
  if constexpr (sizeof(L) > sizeof(Real4)) {
    if (LanePolygon<L, first_clip_id> polygon; count <= polygon.capacity) {
      const std::size_t points = work(polygon);
      if (!polygon.failed()) return points;
    }
  }
#endif
  return with_any_polygon<Capacity>(work);
}

/// For ClipPolygon::touch: as `point_from_b`.
template <class T>
REPRISE_INLINE Quaternion<T> corner_point(Vector3<T> on_b, const Vec3& normal, T separation) {
  return with_fourth(on_b - (separation / T(2)) * alike(on_b, normal), separation);
}

/// Gives the polygon the corners of a face.
template <class Polygon>
REPRISE_INLINE void set_to_face(Polygon& polygon, const Polytope& shape, const HullFace& face) {
  const std::uint16_t* loop = shape.face_vertices + face.first;
  polygon.set(
      face.count, [&](int i) { return std::uint32_t{loop[i]}; },
      [&](int i) -> const Vec3& { return shape.vertices[loop[i]]; });
}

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

/// Clips a polygon of `corners` corners, which `set(polygon)` gives, to the prism over a face, and
/// fills `manifold` with the corners that are near the face. Each point's feature is its corner's
/// id combined with `feature`.
template <class Set>
REPRISE_INLINE void clip_to_face(const Polytope& shape, int face_index, int corners, Set set,
                                 std::uint32_t feature, Manifold& manifold) {
  const HullFace& face = shape.faces[face_index];
  std::array<ManifoldPoint, max_clipped_corners> points;
  const std::size_t count = with_polygon(corners, [&](auto& polygon) REPRISE_EACH_LANE {
    set(polygon);
    const std::uint16_t* loop = shape.face_vertices + face.first;
    const Vec3* tail = shape.vertices + loop[face.count - 1];
    for (int side = 0; side < face.count; ++side) {
      const Vec3* head = shape.vertices + loop[side];
      polygon.cut(side, [&](auto p) REPRISE_EACH_LANE {
        return dot(p - alike(p, *tail),
                   cross(alike(p, *head) - alike(p, *tail), alike(p, face.normal)));
      });
      tail = head;
    }
    const auto point_at = [&]<class T>(Vector3<T> p) REPRISE_EACH_LANE {
      return corner_point(p, face.normal, dot(alike(p, face.normal), p) - T(face.offset));
    };
    return polygon.touch(point_at, feature, points.data());
  });
  manifold.normal = face.normal;
  choose_points({points.data(), count}, manifold);
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
