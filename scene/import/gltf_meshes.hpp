#pragma once

#include "scene/import/gltf_nodes.hpp"
#include "scene/import/surface.hpp"

namespace reprise::gltf {

/// Which of a file's triangles a collider is made of.
struct MeshSource {
  /// The node whose mesh is used, deformed by its skin and weights. Its own transform is ignored.
  const Node* node = nullptr;
  bool with_descendants = false;
  /// The index of a mesh, in place of a node.
  Value mesh;
};

class Meshes {
 public:
  Meshes(const Document& document, const Nodes& nodes)
      : root_(document.root()), nodes_(nodes), accessors_(document) {}

  /// Returns the surface relative to the collider's position and rotation, with its stretch
  /// applied.
  Surface read(const MeshSource& source, const Node& collider);
  /// Sources with the same key give colliders of equal stretch the same surface.
  std::string key_of(const MeshSource& source, const Node& collider) const;

 private:
  void add_mesh(const Value& index, const Value& node, const NodeTransform& transform,
                const Node& collider, Surface& surface);
  std::vector<Position> read_points(const Value& primitive, const Value& weights);
  void apply_skin(const Value& primitive, const Value& skin, std::vector<Position>& points);
  void add_triangles(const Value& primitive, std::size_t point_count, bool mirrored,
                     Surface& surface);

  Value root_;
  const Nodes& nodes_;
  Accessors accessors_;
};

}  // namespace reprise::gltf
