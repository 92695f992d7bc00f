#include "world/geometry_store.hpp"

#include <xxhash.h>

namespace reprise {
namespace {

/// Each list is hashed with the hash so far as its seed, so their boundaries count.
template <class T>
std::uint64_t hash_list(std::uint64_t seed, const std::vector<T>& list) {
  return XXH3_64bits_withSeed(list.data(), list.size() * sizeof(T), seed);
}

std::uint64_t hash_content(const Hull& hull) {
  const std::uint64_t vertices = hash_list(std::uint64_t(ColliderKind::Hull), hull.vertices);
  return hash_list(hash_list(vertices, face_sizes(hull)), hull.face_vertices);
}

std::uint64_t hash_content(const Mesh& mesh) {
  return hash_list(hash_list(std::uint64_t(ColliderKind::Mesh), mesh.vertices), mesh.triangles);
}

}  // namespace

std::vector<std::uint16_t> face_sizes(const Hull& hull) {
  std::vector<std::uint16_t> sizes;
  sizes.reserve(hull.faces.size());
  for (const HullFace& face : hull.faces) sizes.push_back(face.count);
  return sizes;
}

Geometry::Geometry(Hull hull)
    : content_(std::move(hull)), content_hash_(hash_content(std::get<Hull>(content_))) {}

Geometry::Geometry(Mesh mesh)
    : content_(std::move(mesh)), content_hash_(hash_content(std::get<Mesh>(content_))) {}

Collider Geometry::collider() const {
  const Hull* hull = std::get_if<Hull>(&content_);
  return {.kind = hull != nullptr ? ColliderKind::Hull : ColliderKind::Mesh,
          .hull = hull,
          .mesh = std::get_if<Mesh>(&content_)};
}

void GeometryStore::add(GeometryEntry entry) {
  Content& content = contents_[entry.geometry->content_hash()];
  if (content.ids++ == 0) content.geometry = entry.geometry;
  entry.geometry = content.geometry;
  const Id id = entry.id;
  entries_.emplace(id, std::move(entry));
}

void GeometryStore::remove(Id id) {
  const std::uint64_t content_hash = entries_.at(id).geometry->content_hash();
  if (--contents_.at(content_hash).ids == 0) contents_.erase(content_hash);
  entries_.erase(id);
}

const GeometryEntry* GeometryStore::find(Id id) const {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : &found->second;
}

Collider GeometryStore::use(Id id) {
  GeometryEntry& entry = entries_.at(id);
  ++entry.users;
  return entry.geometry->collider();
}

}  // namespace reprise
