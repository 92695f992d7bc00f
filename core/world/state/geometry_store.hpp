// Hulls, meshes, height fields and compounds: immutable, shared, and named by their content.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>

#include "dynamics/rigid_body.hpp"
#include "geometry/collider.hpp"
#include "geometry/compound.hpp"
#include "geometry/height_field.hpp"
#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"

namespace reprise {

/// How many vertices each face has.
std::vector<std::uint16_t> face_sizes(const Hull& hull);

/// The size of a hull, mesh or compound, in about the memory of a mesh's triangle.
std::size_t count_parts(const Collider& geometry);

class Geometry;
using SharedGeometry = std::shared_ptr<const Geometry>;

/// Finds a geometry by its key for as long as anything else holds it. Any thread may use it.
template <class Key>
class GeometryCopies {
 public:
  /// Null if there is none.
  SharedGeometry find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = by_key_.find(key);
    return found == by_key_.end() ? nullptr : found->second.lock();
  }

  /// Returns the one that has the key: this one, unless another had it already.
  SharedGeometry offer(const Key& key, const SharedGeometry& geometry) {
    const std::lock_guard lock(mutex_);
    if (by_key_.size() >= sweep_size_) {
      std::erase_if(by_key_, [](const auto& entry) { return entry.second.expired(); });
      sweep_size_ = 2 * by_key_.size() + 1;
    }
    std::weak_ptr<const Geometry>& known = by_key_[key];
    if (SharedGeometry earlier = known.lock()) return earlier;
    known = geometry;
    return geometry;
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::weak_ptr<const Geometry>> by_key_;
  /// The size at which dead entries are next swept out.
  std::size_t sweep_size_ = 0;
};

/// The base itself for a scale of (1, 1, 1). Otherwise a copy, which does not need the base and is
/// shared by all who ask for that scale while it lives. Negative factors mirror. Throws Error, with
/// no field, if the copy would be degenerate or too large, or a compound's child cannot take it.
SharedGeometry scaled(const SharedGeometry& base, Vec3 scale);

class Geometry {
 public:
  explicit Geometry(Hull hull);
  explicit Geometry(Mesh mesh);
  explicit Geometry(HeightField field);
  explicit Geometry(Compound compound);

  std::uint64_t content_hash() const { return content_hash_; }
  /// What it takes of the setting max_geometry_bytes: the same on every platform.
  std::uint64_t counted_bytes() const { return std::uint64_t{64} * count_parts(collider()); }
  /// Points into this object.
  Collider collider() const;
  /// What the collider's mesh was made from, or null.
  const HeightField* height_field() const { return height_field_ ? &*height_field_ : nullptr; }

 private:
  friend SharedGeometry scaled(const SharedGeometry& base, Vec3 scale);

  std::variant<Hull, Mesh, Compound> content_;
  std::optional<HeightField> height_field_;
  std::uint64_t content_hash_;
  /// By scale. Changes no result.
  mutable GeometryCopies<std::array<Real, 3>> scaled_copies_;
};

struct GeometryEntry {
  Id id = 0;
  std::string name;
  SharedGeometry geometry;
  /// Derived: how many shapes name this id.
  std::size_t users = 0;
};

class GeometryStore {
 public:
  struct Content {
    SharedGeometry geometry;
    std::size_t ids = 0;
  };

  /// Content that the store already holds is shared rather than kept twice.
  void add(GeometryEntry entry);
  void remove(Id id);
  /// Null if there is none.
  const GeometryEntry* find(Id id) const;
  /// Counts one more shape that names the id, and gives its collider.
  Collider use(Id id);
  void release(Id id) { --entries_.at(id).users; }

  const std::map<Id, GeometryEntry>& entries() const { return entries_; }
  /// By content hash.
  const std::map<std::uint64_t, Content>& contents() const { return contents_; }
  /// Of all entries, whether or not they share their content.
  std::uint64_t counted_bytes() const { return counted_bytes_; }

 private:
  std::uint64_t counted_bytes_ = 0;
  std::map<Id, GeometryEntry> entries_;
  std::map<std::uint64_t, Content> contents_;
};

}  // namespace reprise
