#include "world/state/geometry_store.hpp"

#include <xxhash.h>

#include "geometry/scaling.hpp"
#include "reprise/error.hpp"

namespace reprise {
namespace {

/// Each list is hashed with the hash so far as its seed, so their boundaries count.
std::uint64_t hash_list(std::uint64_t seed, const auto& list) {
  return XXH3_64bits_withSeed(list.data(), list.size() * sizeof(list[0]), seed);
}

std::uint64_t hash_content(const Hull& hull) {
  const std::uint64_t vertices = hash_list(std::uint64_t(ColliderKind::Hull), hull.vertices);
  return hash_list(hash_list(vertices, face_sizes(hull)), hull.face_vertices);
}

std::uint64_t hash_content(const Mesh& mesh) {
  const std::uint64_t form =
      hash_list(hash_list(std::uint64_t(ColliderKind::Mesh), mesh.vertices), mesh.triangles);
  return mesh.materials.empty() ? form : hash_list(form, mesh.materials);
}

std::uint64_t hash_content(const HeightField& field) {
  const std::array<double, 4> grid{double(field.columns), double(field.rows), field.cell_size_x,
                                   field.cell_size_z};
  return hash_list(hash_list(hash_list(hash_list(0, grid), field.heights), field.holes),
                   field.materials);
}

std::uint64_t hash_content(const Compound& compound) {
  auto hash = std::uint64_t(ColliderKind::Compound);
  for (const CompoundChild& child : compound.children) {
    const Vec3 half = child.collider.half_extents, place = child.pose.position;
    const Quat turn = child.pose.rotation;
    hash = hash_list(hash,
                     std::array{std::uint64_t(child.collider.kind), std::uint64_t{child.material},
                                child.hull ? hash_content(*child.hull) : std::uint64_t{0}});
    hash = hash_list(hash, std::array{child.collider.radius, half.x, half.y, half.z, place.x,
                                      place.y, place.z, turn.x, turn.y, turn.z, turn.w});
  }
  return hash;
}

}  // namespace

std::vector<std::uint16_t> face_sizes(const Hull& hull) {
  std::vector<std::uint16_t> sizes;
  sizes.reserve(hull.faces.size());
  for (const HullFace& face : hull.faces) sizes.push_back(face.count);
  return sizes;
}

std::size_t count_parts(const Collider& geometry) {
  const auto of_hull = [](const Hull* hull) {
    return hull == nullptr ? 1 : 4 * hull->vertices.size();
  };
  if (geometry.mesh != nullptr)
    return max(geometry.mesh->triangles.size(), geometry.mesh->vertices.size());
  if (geometry.compound == nullptr) return of_hull(geometry.hull);
  std::size_t parts = 0;
  for (const CompoundChild& child : geometry.compound->children)
    parts += of_hull(child.collider.hull);
  return parts;
}

Geometry::Geometry(Hull hull)
    : content_(std::move(hull)), content_hash_(hash_content(std::get<Hull>(content_))) {}

Geometry::Geometry(Mesh mesh)
    : content_(std::move(mesh)), content_hash_(hash_content(std::get<Mesh>(content_))) {}

Geometry::Geometry(HeightField field)
    : content_(triangulate(field)),
      height_field_(std::move(field)),
      content_hash_(hash_content(*height_field_)) {}

Geometry::Geometry(Compound compound)
    : content_(std::move(compound)), content_hash_(hash_content(std::get<Compound>(content_))) {}

Collider Geometry::collider() const {
  constexpr std::array kinds{ColliderKind::Hull, ColliderKind::Mesh, ColliderKind::Compound};
  return {.kind = kinds[content_.index()],
          .hull = std::get_if<Hull>(&content_),
          .mesh = std::get_if<Mesh>(&content_),
          .compound = std::get_if<Compound>(&content_)};
}

SharedGeometry scaled(const SharedGeometry& base, Vec3 scale) {
  if (scale == Vec3{1, 1, 1}) return base;
  const std::array key{scale.x, scale.y, scale.z};
  for (const Real factor : key) {
    if (!(abs(factor) > 0)) throw Error(ErrorCode::InvalidValue, "", "must not be 0 or NaN");
  }
  if (SharedGeometry known = base->scaled_copies_.find(key)) return known;
  // Made outside any lock, or a world with the same base would wait for it.
  const auto copy = [&](const auto& content) {
    return std::make_shared<const Geometry>(scaled_copy(content, scale));
  };
  return base->scaled_copies_.offer(key, std::visit(copy, base->content_));
}

void GeometryStore::add(GeometryEntry entry) {
  Content& content = contents_[entry.geometry->content_hash()];
  if (content.ids++ == 0) content.geometry = entry.geometry;
  entry.geometry = content.geometry;
  counted_bytes_ += entry.geometry->counted_bytes();
  const Id id = entry.id;
  entries_.emplace(id, std::move(entry));
}

void GeometryStore::remove(Id id) {
  const std::uint64_t content_hash = entries_.at(id).geometry->content_hash();
  counted_bytes_ -= entries_.at(id).geometry->counted_bytes();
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
