#include "world/snapshots/geometry_records.hpp"

#include "reprise/limits.hpp"
#include "world/commands/geometry_definitions.hpp"
#include "world/state/shared_geometry.hpp"

namespace reprise {
namespace {

/// Every offset is made in a statement of its own: the order of a call's arguments is the
/// compiler's choice, and would show in the bytes.
class ContentWriter {
 public:
  explicit ContentWriter(flatbuffers::FlatBufferBuilder& builder) : builder_(builder) {}

  flatbuffers::Offset<protocol::HullData> write(const Hull& hull) {
    const auto vertices = write_vertices(hull.vertices);
    const auto sizes = builder_.CreateVector(face_sizes(hull));
    const auto loops = builder_.CreateVector(hull.face_vertices);
    return protocol::CreateHullData(builder_, vertices, sizes, loops);
  }

  flatbuffers::Offset<protocol::MeshData> write(const Mesh& mesh) {
    std::vector<protocol::Triangle> corners;
    corners.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) corners.emplace_back(a, b, c);
    const auto vertices = write_vertices(mesh.vertices);
    const auto triangles = builder_.CreateVectorOfStructs(corners);
    const auto materials = write_unless_empty(mesh.materials);
    return protocol::CreateMeshData(builder_, vertices, triangles, materials);
  }

  flatbuffers::Offset<protocol::HeightField> write(const HeightField& field) {
    const auto heights = builder_.CreateVector(field.heights);
    const auto holes = write_unless_empty(field.holes);
    const auto materials = write_unless_empty(field.materials);
    return protocol::CreateHeightField(builder_, field.columns, field.rows, field.cell_size_x,
                                       field.cell_size_z, heights, holes, materials);
  }

  flatbuffers::Offset<protocol::CompoundData> write(const Compound& compound) {
    std::vector<flatbuffers::Offset<protocol::ChildData>> children;
    children.reserve(compound.children.size());
    for (const CompoundChild& child : compound.children) {
      const auto hull = child.hull ? write(*child.hull) : flatbuffers::Offset<protocol::HullData>{};
      const protocol::Vec3 half_extents = to_protocol(child.collider.half_extents);
      const protocol::Vec3 position = to_protocol(child.pose.position);
      const protocol::Quat rotation = to_protocol(child.pose.rotation);
      children.push_back(protocol::CreateChildData(
          builder_, protocol::ShapeType(child.collider.kind), child.collider.radius, &half_extents,
          hull, &position, &rotation, child.material));
    }
    return protocol::CreateCompoundData(builder_, builder_.CreateVector(children));
  }

 private:
  flatbuffers::Offset<flatbuffers::Vector<const protocol::Vec3*>> write_vertices(
      const std::vector<Vec3>& vertices) {
    std::vector<protocol::Vec3> wide;
    wide.reserve(vertices.size());
    for (const Vec3 vertex : vertices) wide.push_back(to_protocol(vertex));
    return builder_.CreateVectorOfStructs(wide);
  }

  template <class T>
  flatbuffers::Offset<flatbuffers::Vector<T>> write_unless_empty(const std::vector<T>& list) {
    if (list.empty()) return {};
    return builder_.CreateVector(list);
  }

  flatbuffers::FlatBufferBuilder& builder_;
};

class ContentReader {
 public:
  explicit ContentReader(std::size_t& unread_bytes) : unread_bytes_(unread_bytes) {}

  Hull read(const protocol::HullData& hull) {
    take(hull.vertices(), hull.face_sizes(), hull.face_vertices());
    return assemble_hull(read_points("vertices", hull.vertices(), limits::max_hull_vertices),
                         copy_of(hull.face_sizes()), copy_of(hull.face_vertices()));
  }

  Mesh read(const protocol::MeshData& mesh) {
    take(mesh.vertices(), mesh.triangles(), mesh.materials());
    return read_mesh(mesh.vertices(), mesh.triangles(), mesh.materials());
  }

  HeightField read(const protocol::HeightField& field) {
    take(field.heights(), field.holes(), field.materials());
    return read_height_field(field);
  }

  Compound read(const protocol::CompoundData& compound) {
    const Index count = size_of(compound.children());
    check_list_length("children", count, limits::max_compound_children);
    take_bytes(std::uint64_t{count} * (sizeof(protocol::Vec3) + sizeof(protocol::Quat)));
    std::vector<CompoundChild> children;
    children.reserve(count);
    for (Index i = 0; i < count; ++i) {
      children.push_back(within("children", i, [&] { return read(*compound.children()->Get(i)); }));
    }
    return build_compound(std::move(children));
  }

 private:
  CompoundChild read(const protocol::ChildData& data) {
    const Collider stored{
        ColliderKind(data.type()),
        Real(check_number("radius", data.radius(), 0, limits::max_size_m)),
        convert<Real>(read_vector("half_extents", data.half_extents(), limits::max_size_m))};
    if (!has_valid_sizes(stored) ||
        (stored.kind == ColliderKind::Hull) != (data.hull() != nullptr)) {
      refuse("", "has sizes or a hull that do not suit its type");
    }
    CompoundChild child = data.hull() ? hull_child(read(*data.hull())) : CompoundChild{stored};
    child.pose = read_child_pose(data.position(), data.rotation());
    const protocol::Quat* q = data.rotation();
    if (q == nullptr || !is_unit({Real(q->x()), Real(q->y()), Real(q->z()), Real(q->w())})) {
      refuse("rotation", "is not of unit length");
    }
    child.material = data.material();
    return child;
  }

  static bool has_valid_sizes(const Collider& collider) {
    const Vec3 half = collider.half_extents;
    const auto least = Real(limits::min_size_m);
    if (collider.kind == ColliderKind::Hull) return collider.radius == 0 && half == Vec3{};
    if (collider.kind == ColliderKind::Box) {
      return collider.radius == 0 && min(half.x, min(half.y, half.z)) >= least;
    }
    if (collider.kind == ColliderKind::Cylinder) return has_cylinder_sizes(collider, least);
    const bool upright = collider.kind == ColliderKind::Capsule && half.y >= 0;
    const bool ball = collider.kind == ColliderKind::Sphere && half.y == 0;
    return (upright || ball) && collider.radius >= least && half.x == 0 && half.z == 0;
  }

  template <class... Element>
  void take(const flatbuffers::Vector<Element>*... lists) {
    take_bytes((... + (std::uint64_t{size_of(lists)} * sizeof(std::remove_pointer_t<Element>))));
  }

  void take_bytes(std::uint64_t bytes) {
    if (bytes > unread_bytes_) refuse("", "shares its lists with other geometry");
    unread_bytes_ -= std::size_t(bytes);
  }

  std::size_t& unread_bytes_;
};

}  // namespace

flatbuffers::Offset<protocol::GeometryData> write_geometry(flatbuffers::FlatBufferBuilder& builder,
                                                           const Geometry& geometry) {
  using Content = protocol::GeometryContent;
  ContentWriter writer(builder);
  const auto finish = [&](Content type, const auto& content) {
    return protocol::CreateGeometryData(builder, geometry.content_hash(), type,
                                        writer.write(content).Union());
  };
  const Collider collider = geometry.collider();
  if (const HeightField* field = geometry.height_field())
    return finish(Content::HeightField, *field);
  if (collider.hull != nullptr) return finish(Content::HullData, *collider.hull);
  if (collider.mesh != nullptr) return finish(Content::MeshData, *collider.mesh);
  return finish(Content::CompoundData, *collider.compound);
}

SharedGeometry build_content(const protocol::GeometryData& data, std::size_t& unread_bytes) {
  ContentReader reader(unread_bytes);
  SharedGeometry geometry;
  const auto read_if_present = [&](const auto* content) {
    if (content != nullptr)
      geometry = share_between_worlds(std::make_shared<Geometry>(reader.read(*content)));
  };
  read_if_present(data.content_as_HullData());
  read_if_present(data.content_as_MeshData());
  read_if_present(data.content_as_HeightField());
  read_if_present(data.content_as_CompoundData());
  return geometry;
}

SharedGeometry read_content(const protocol::GeometryData& data, std::uint64_t content_hash,
                            std::size_t& unread_bytes) {
  SharedGeometry geometry = build_content(data, unread_bytes);
  if (!geometry || geometry->content_hash() != content_hash) {
    refuse("content", "does not match its hash");
  }
  return geometry;
}

}  // namespace reprise
