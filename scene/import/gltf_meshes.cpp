#include "scene/import/gltf_meshes.hpp"

#include <numeric>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::gltf {
namespace {

// A primitive's modes. The lower ones are points and lines.
constexpr std::size_t triangle_list = 4, triangle_strip = 5, triangle_fan = 6;

/// Walking to a node, a primitive or a morph target costs about as much as reading this many
/// numbers.
constexpr std::size_t items_per_visit = 64;

std::size_t index_in(double value, std::size_t count, const Value& place) {
  if (value < 0 || value >= static_cast<double>(count)) {
    place.refuse("holds the index " + format_number(value) + ", but there are only " +
                 std::to_string(count));
  }
  return static_cast<std::size_t>(value);
}

void require_size(const std::vector<double>& values, std::size_t size, const Value& place) {
  if (values.size() < size) place.refuse("has too few elements");
}

}  // namespace

std::string Meshes::key_of(const MeshSource& source, const Node& collider) const {
  if (source.node == nullptr) return source.mesh.item_of(root_["meshes"]).path();
  const Value& node = source.node->json;
  // A skin places its mesh in the world, and a descendant may have one.
  if (node["skin"]) return collider.json.path() + node.path();
  if (source.with_descendants && !source.node->children.empty()) {
    return (root_["skins"] ? collider.json.path() : "") + node.path();
  }
  if (node["weights"] || !node["mesh"]) return node.path();
  return node["mesh"].item_of(root_["meshes"]).path();
}

Surface Meshes::read(const MeshSource& source, const Node& collider) {
  Surface surface;
  const NodeTransform start{.stretch = collider.world.stretch};
  if (source.node == nullptr) {
    add_mesh(source.mesh, {}, start, collider, surface);
    return surface;
  }
  std::vector<std::pair<const Node*, NodeTransform>> waiting{{source.node, start}};
  while (!waiting.empty()) {
    const auto [node, transform] = waiting.back();
    waiting.pop_back();
    accessors_.charge_budget(items_per_visit, node->json);
    if (const Value mesh = node->json["mesh"]) {
      add_mesh(mesh, node->json, transform, collider, surface);
    }
    if (!source.with_descendants) break;
    for (const Node* child : node->children) waiting.emplace_back(child, transform * child->local);
  }
  return surface;
}

void Meshes::add_mesh(const Value& index, const Value& node, const NodeTransform& transform,
                      const Node& collider, Surface& surface) {
  const Value mesh = index.item_of(root_["meshes"]);
  const Value skin = node["skin"] ? node["skin"].item_of(root_["skins"]) : Value();
  for (const Value& primitive : mesh["primitives"].items()) {
    accessors_.charge_budget(items_per_visit, primitive);
    if (!primitive["attributes"]["POSITION"]) continue;
    std::vector<Position> points =
        read_points(primitive, node["weights"] ? node["weights"] : mesh["weights"]);
    const bool skinned = skin && primitive["attributes"]["JOINTS_0"];
    if (skinned) apply_skin(primitive, skin, points);
    const NodeTransform to_collider =
        skinned ? NodeTransform().relative_to(collider.world) : transform;
    add_triangles(primitive, points.size(), determinant(to_collider.stretch) < 0, surface);
    for (const Position point : points) {
      const Position placed = surface.points.emplace_back(to_collider * point);
      if (!(max(abs(placed.x), max(abs(placed.y), abs(placed.z))) <= limits::max_size_m) ||
          !(length_squared(placed) >= 0)) {
        primitive.refuse("reaches more than " + format_number(limits::max_size_m) + " m from " +
                         collider.label());
      }
    }
  }
}

std::vector<Position> Meshes::read_points(const Value& primitive, const Value& weights) {
  std::vector<double> values = accessors_.read(primitive["attributes"]["POSITION"], 3);
  const Value targets = primitive["targets"];
  for (std::size_t t = 0; t < min(targets.size(), weights.size()); ++t) {
    accessors_.charge_budget(items_per_visit, targets);
    const double weight = weights.at(t).number();
    const Value target = targets.at(t)["POSITION"];
    if (weight == 0 || !target) continue;
    const std::vector<double> offsets = accessors_.read(target, 3);
    require_size(offsets, values.size(), target);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += weight * offsets[i];
  }
  std::vector<Position> points(values.size() / 3);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {values[3 * i], values[3 * i + 1], values[3 * i + 2]};
  }
  return points;
}

void Meshes::apply_skin(const Value& primitive, const Value& skin, std::vector<Position>& points) {
  std::vector<NodeTransform> bones;
  accessors_.charge_budget(items_per_visit * skin["joints"].size(), skin);
  for (const Value& joint : skin["joints"].items()) bones.push_back(nodes_.at(joint).world);
  if (const Value binds = skin["inverseBindMatrices"]) {
    const std::vector<double> matrices = accessors_.read(binds, 16);
    require_size(matrices, 16 * bones.size(), binds);
    for (std::size_t i = 0; i < bones.size(); ++i) {
      bones[i] = bones[i] * NodeTransform::of_matrix(std::span(matrices).subspan(16 * i));
    }
  }
  std::vector<Position> blended(points.size());
  for (int set = 0;; ++set) {
    const Value joints_place = primitive["attributes"]["JOINTS_" + std::to_string(set)];
    const Value weights_place = primitive["attributes"]["WEIGHTS_" + std::to_string(set)];
    if (!joints_place) break;
    const std::vector<double> joints = accessors_.read(joints_place, 4);
    const std::vector<double> weights = accessors_.read(weights_place, 4);
    require_size(joints, 4 * points.size(), joints_place);
    require_size(weights, 4 * points.size(), weights_place);
    for (std::size_t i = 0; i < 4 * points.size(); ++i) {
      if (weights[i] == 0) continue;
      const NodeTransform& bone = bones[index_in(joints[i], bones.size(), joints_place)];
      blended[i / 4] += weights[i] * (bone * points[i / 4]);
    }
  }
  points = std::move(blended);
}

void Meshes::add_triangles(const Value& primitive, std::size_t point_count, bool mirrored,
                           Surface& surface) {
  const Value given_mode = primitive["mode"];
  const std::size_t mode = given_mode ? given_mode.index_below(triangle_fan + 1) : triangle_list;
  if (mode < triangle_list) return;
  const Value place = primitive["indices"];
  std::vector<double> indices =
      place ? accessors_.read(place, 1) : std::vector<double>(point_count);
  if (!place) std::iota(indices.begin(), indices.end(), 0.0);
  const auto corner = [&](std::size_t i) {
    return static_cast<std::uint32_t>(surface.points.size() +
                                      index_in(indices[i], point_count, place));
  };
  for (std::size_t i = 0; i + 2 < indices.size(); i += mode == triangle_list ? 3 : 1) {
    auto& triangle = surface.triangles.emplace_back(
        std::array{corner(mode == triangle_fan ? 0 : i), corner(i + 1), corner(i + 2)});
    if (mirrored != (mode == triangle_strip && i % 2 == 1)) std::swap(triangle[1], triangle[2]);
  }
}

}  // namespace reprise::gltf
