#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

std::vector<std::uint8_t> random_material_indices(Random& random, std::size_t count) {
  std::vector<std::uint8_t> materials(count);
  for (std::uint8_t& material : materials) material = std::uint8_t(random.below(3));
  return materials;
}

protocol::HullT random_hull(Random& random) {
  protocol::HullT hull;
  // The first four make sure of a volume. Hulls with no more are equal, and share their content.
  hull.points = {{0.3, 0.3, 0.3}, {0.3, -0.3, -0.3}, {-0.3, 0.3, -0.3}, {-0.3, -0.3, 0.3}};
  for (int more = random.pick({0, 4, 20}); more > 0; --more) {
    hull.points.push_back(random.vector(0.35));
  }
  return hull;
}

/// Rough ground, 3 m across.
protocol::MeshT random_mesh(Random& random) {
  constexpr std::uint32_t side = 5;
  protocol::MeshT mesh;
  const double roughness = random.pick({0.0, 0.1, 0.3});
  for (std::uint32_t x = 0; x < side; ++x) {
    for (std::uint32_t z = 0; z < side; ++z) {
      mesh.vertices.emplace_back(0.75 * x - 1.5, random.between(0, roughness), 0.75 * z - 1.5);
      if (x == 0 || z == 0) continue;
      const std::uint32_t corner = x * side + z;
      mesh.triangles.emplace_back(corner - side - 1, corner - side, corner);
      mesh.triangles.emplace_back(corner - side - 1, corner, corner - 1);
    }
  }
  if (!random.one_in(4)) mesh.materials = random_material_indices(random, mesh.triangles.size());
  return mesh;
}

protocol::HeightFieldT random_height_field(Random& random) {
  protocol::HeightFieldT field;
  field.columns = random.pick({3U, 6U});
  field.rows = random.pick({3U, 5U});
  field.cell_size_x = random.between(0.2, 0.6);
  field.cell_size_z = random.between(0.2, 0.6);
  const double roughness = random.pick({0.0, 0.1, 0.3});
  field.heights.resize(std::size_t{field.columns} * field.rows);
  for (float& height : field.heights) height = float(random.between(0, roughness));
  const std::uint32_t cells = (field.columns - 1) * (field.rows - 1);
  field.holes.resize(random.below(4));
  for (std::uint32_t& hole : field.holes) hole = std::uint32_t(random.below(cells));
  if (!random.one_in(4)) field.materials = random_material_indices(random, cells);
  return field;
}

template <class Round>
Round random_round_hull(Random& random) {
  Round round;
  round.radius = random.between(0.1, 0.4);
  round.half_height = random.between(0.1, 0.4);
  round.sides = random.pick({3U, 7U, 16U, 24U});
  return round;
}

protocol::ChildT random_child(Random& random, protocol::ChildKind kind) {
  const auto size = [&] { return random.between(0.1, 0.3); };
  protocol::ChildT child;
  if (kind == protocol::ChildKind::Hull) {
    child.kind.Set(random_hull(random));
  } else if (kind == protocol::ChildKind::Sphere) {
    protocol::SphereT sphere;
    sphere.radius = size();
    child.kind.Set(sphere);
  } else if (kind == protocol::ChildKind::Capsule) {
    protocol::CapsuleT capsule;
    capsule.radius = size();
    capsule.half_height = size();
    child.kind.Set(capsule);
  } else if (kind == protocol::ChildKind::Cylinder) {
    protocol::RoundCylinderT cylinder;
    cylinder.radius = size();
    cylinder.half_height = size();
    child.kind.Set(cylinder);
  } else {
    protocol::BoxT box;
    box.half_extents = boxed(protocol::Vec3{size(), size(), size()});
    child.kind.Set(std::move(box));
  }
  child.position = boxed(protocol::Vec3{random.between(-1, 1), 0, random.between(-1, 1)});
  if (!random.one_in(3)) child.rotation = boxed(random.rotation());
  child.material = std::uint8_t(random.below(3));
  return child;
}

/// Rubble, 2 m across.
protocol::CompoundT random_compound(Random& random, const Revision& revision) {
  const auto last = revision.round_cylinders ? protocol::ChildKind::MAX : protocol::ChildKind::Hull;
  protocol::CompoundT compound;
  for (int i = random.pick({1, 4, 12}); i > 0; --i) {
    const auto kind = protocol::ChildKind(1 + i % int(last));
    compound.children.push_back(boxed(random_child(random, kind)));
  }
  return compound;
}

}  // namespace

protocol::GeometryKindUnion random_geometry_kind(Random& random, protocol::GeometryKind kind,
                                                 const Revision& revision) {
  using Kind = protocol::GeometryKind;
  protocol::GeometryKindUnion result;
  if (kind == Kind::Hull) result.Set(random_hull(random));
  if (kind == Kind::Mesh) result.Set(random_mesh(random));
  if (kind == Kind::HeightField) result.Set(random_height_field(random));
  if (kind == Kind::Cylinder) result.Set(random_round_hull<protocol::CylinderT>(random));
  if (kind == Kind::Cone) result.Set(random_round_hull<protocol::ConeT>(random));
  if (kind == Kind::Compound) result.Set(random_compound(random, revision));
  return result;
}

}  // namespace reprise::support
