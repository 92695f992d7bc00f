// Hulls and meshes: immutable, shared, and named by their content.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>

#include "dynamics/body.hpp"
#include "geometry/collider.hpp"
#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"

namespace reprise {

/// How many vertices each face has.
std::vector<std::uint16_t> face_sizes(const Hull& hull);

class Geometry {
 public:
  explicit Geometry(Hull hull);
  explicit Geometry(Mesh mesh);

  std::uint64_t content_hash() const { return content_hash_; }
  /// Points into this object.
  Collider collider() const;

 private:
  std::variant<Hull, Mesh> content_;
  std::uint64_t content_hash_;
};

using SharedGeometry = std::shared_ptr<const Geometry>;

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

 private:
  std::map<Id, GeometryEntry> entries_;
  std::map<std::uint64_t, Content> contents_;
};

}  // namespace reprise
