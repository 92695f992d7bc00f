#pragma once

#include <functional>
#include <map>

#include "reprise/protocol/scene_generated.h"
#include "scene/import/gltf_meshes.hpp"

namespace reprise::gltf {

using ShapeList = std::vector<std::unique_ptr<protocol::ShapeDefT>>;

/// What a shape is for, which decides whether it may be a triangle mesh.
enum class ShapeUse : std::uint8_t { StaticOrKinematic, Dynamic, Trigger };

/// Turns the geometry of colliders into shapes at their nodes' origins, and adds what they share
/// to the scene.
class Shapes {
 public:
  Shapes(const Document& document, Nodes& nodes, protocol::SceneT& scene)
      : root_(document.root()), nodes_(nodes), meshes_(document, nodes), scene_(scene) {}

  /// Reads a collider's or a trigger's `geometry`. Returns no shapes if it is disabled or empty.
  ShapeList read(const Value& geometry, const Node& node, ShapeUse use);
  /// The node's own mesh, as level geometry.
  ShapeList read_visible_mesh(const Node& node);

 private:
  /// The ids of the geometry made for one source, and the warning for each node that uses it.
  struct SharedGeometry {
    std::vector<std::uint64_t> ids;
    std::string warning;
  };
  enum class Form : std::uint8_t { Triangles, Hull, HullForEachPiece };

  ShapeList read_mesh(const MeshSource& source, const Node& node, Form form);
  ShapeList read_implicit(const Value& shape, const Node& node, ShapeUse use);
  ShapeList read_box(const Value& shape, const Node& node, Position half_extents);
  ShapeList read_round(const Value& shape, const Node& node, const std::string& type);
  ShapeList read_plane(const Value& shape, const Node& node, ShapeUse use);
  double clamp_to_min_size(double size, const Node& node);

  /// Makes the geometry once for each key and stretch.
  ShapeList shared(std::string key, const Node& node,
                   const std::function<void(SharedGeometry&)>& make);
  ShapeList shared_hull(const Value& shape, const Node& node, std::vector<Position> points);
  protocol::GeometryDefT& add_geometry(SharedGeometry& shared_geometry);
  void add_hull(std::vector<Position> points, SharedGeometry& shared_geometry);
  void add_mesh(const Surface& surface, SharedGeometry& shared_geometry);

  Value root_;
  Nodes& nodes_;
  Meshes meshes_;
  protocol::SceneT& scene_;
  std::map<std::string, SharedGeometry> shared_geometry_;
};

}  // namespace reprise::gltf
