#include "collision/triangle_patches.hpp"

#include <cstring>
#include <utility>

#include "collision/thin_shapes.hpp"

namespace reprise {
namespace {

/// Normals within 4 degrees share a manifold, which bends a contact force by less than friction
/// hides. If that makes too many, the cone widens to 12, 25 and 40 degrees.
constexpr std::array group_cosines{Real(0.9976), Real(0.978), Real(0.906), Real(0.766)};

/// A later triangle must be this much deeper to lead a group, so that noise does not turn normals.
constexpr Real leader_tie_m = Real(0.0001);

/// A thin shape turns so easily that it rocks for ever on a normal that is a degree off. So its
/// normals share a manifold only within half a degree, if there is room.
constexpr Real thin_group_cosine = Real(0.99995);

}  // namespace

void TrianglePatches::clear(bool thin) {
  thin_ = thin;
  entries_.clear();
  ghost_.separation = 0;
}

void TrianglePatches::add(std::uint32_t triangle, const Manifold& patch) {
  if (patch.point_count == 0) return;
  Entry& entry = entries_.emplace_back(patch);
  entry.patch.triangle = triangle;
  entry.separation = least_separation({patch.points.data(), std::size_t(patch.point_count)});
}

void TrianglePatches::add_ghost(const MeshTriangle& triangle, const Manifold& patch,
                                Real separation) {
  if (patch.point_count == 0 || separation >= ghost_.separation) return;
  ghost_ = Entry(patch);
  ghost_.separation = separation;
  ghost_.patch.triangle = triangle.index;
}

bool TrianglePatches::group(Real cosine, Manifolds& result) {
  for (Entry& entry : entries_) entry.group = no_group;
  for (result.count = 0;; ++result.count) {
    const Entry* leader = nullptr;
    for (const Entry& entry : entries_) {
      if (entry.group != no_group) continue;
      if (leader == nullptr || entry.separation < leader->separation - leader_tie_m)
        leader = &entry;
    }
    if (leader == nullptr) return true;
    if (result.count == max_manifolds) return false;
    const Vec3 normal = leader->patch.normal;
    result.items[result.count] = leader->patch;
    for (Entry& entry : entries_) {
      if (entry.group == no_group && dot(entry.patch.normal, normal) >= cosine) {
        entry.group = result.count;
      }
    }
  }
}

void TrianglePatches::split_by_material(const Collider& owner, Manifolds& result) {
  const auto alike = [&](const Manifold& a, const Manifold& b) {
    return material_index(owner, a.triangle) == material_index(owner, b.triangle);
  };
  for (Entry& entry : entries_) {
    if (entry.group == no_group || alike(entry.patch, result.items[entry.group])) continue;
    entry.former_group = std::exchange(entry.group, no_group);
  }
  for (; result.count < max_manifolds; ++result.count) {
    const Entry* leader = nullptr;
    Real farthest = 0;
    for (const Entry& entry : entries_) {
      if (entry.group != no_group || entry.former_group == no_group) continue;
      Real nearest = unreachable;
      for (int i = 0; i < result.count; ++i) {
        nearest = min(nearest, length_squared(entry.patch.points[0].position -
                                              result.items[i].points[0].position));
      }
      if (leader != nullptr && nearest <= farthest) continue;
      leader = &entry;
      farthest = nearest;
    }
    if (leader == nullptr) return;
    Manifold& manifold = result.items[result.count] = leader->patch;
    manifold.normal = result.items[leader->former_group].normal;
    for (Entry& entry : entries_) {
      if (entry.former_group == leader->former_group && alike(entry.patch, manifold)) {
        entry.group = result.count;
      }
    }
  }
}

void TrianglePatches::gather_group(int group, Manifolds& result, ChoosePoints choose) {
  Manifold& manifold = result.items[group];
  // Each patch is copied whole, which needs no branch, and only its own points are counted.
  if (points_.size() < max_manifold_points * entries_.size())
    points_.resize(max_manifold_points * entries_.size());
  std::size_t count = 0;
  for (Entry& entry : entries_) {
    if (entry.group != group) continue;
    manifold.triangle = min(manifold.triangle, entry.patch.triangle);
    std::memcpy(&points_[count], entry.patch.points.data(), sizeof(entry.patch.points));
    count += std::size_t(entry.patch.point_count);
  }
  if (thin_) {
    points_.resize(count);
    choose_bearing_points(points_, manifold, result);
  } else {
    choose({points_.data(), count}, manifold);
  }
}

void TrianglePatches::merge(const Collider& owner, Vec3 origin, bool is_sphere, Manifolds& result,
                            ChoosePoints choose) {
  if (ghost_.separation < 0) {
    Real least = unreachable;
    for (const Entry& entry : entries_) least = min(least, entry.separation);
    if (least > ghost_.separation + linear_slop_m) {
      // It replaces its triangle's other patches, whose features it may share.
      std::erase_if(entries_, [&](const Entry& entry) {
        return entry.patch.triangle == ghost_.patch.triangle;
      });
      entries_.push_back(ghost_);
    }
  }
  if (entries_.size() <= 1) {
    result.count = int(entries_.size());
    if (entries_.empty()) return;
    result.items[0] = entries_[0].patch;
    for (ManifoldPoint& point : points_of(result.items[0])) point.position += origin;
    return;
  }
  if (!thin_ || !group(thin_group_cosine, result)) {
    for (const Real cosine : group_cosines) {
      if (group(cosine, result)) break;
    }
  }
  if (!is_sphere && material_count(owner) > 1) split_by_material(owner, result);
  const int groups = result.count;
  for (int i = 0; i < result.count; ++i) {
    Manifold& manifold = result.items[i];
    if (!is_sphere && i < groups) gather_group(i, result, choose);
    for (ManifoldPoint& point : points_of(manifold)) point.position += origin;
  }
}

}  // namespace reprise
