#pragma once

#include <functional>
#include <map>

#include "reprise/protocol/scene_generated.h"
#include "scene/import/gltf_meshes.hpp"

namespace reprise::gltf {

using ShapeList = std::vector<std::unique_ptr<protocol::ShapeDefT>>;

/// What a shape is for, which decides whether it may be a triangle mesh.
enum class ShapeUse : std::uint8_t { Unpushed, Dynamic, Trigger };

/// Turns the geometry of colliders into shapes at their nodes' origins, and adds what they share
/// to the scene.
class Shapes {
 public:
  Shapes(const Document& document, Nodes& nodes, protocol::SceneT& scene)
      : root_(document.root()), nodes_(nodes), meshes_(document, nodes), scene_(scene) {}

  /// Of a collider's or a trigger's `geometry`. None if it is disabled or empty.
  ShapeList read(const Value& geometry, const Node& node, ShapeUse use);
  /// The node's own mesh, as level geometry.
  ShapeList read_visible_mesh(const Node& node);

 private:
  /// The ids of the geometry that stands for something, and what each node that uses it is told.
  struct Made {
    std::vector<std::uint64_t> ids;
    std::string warning;
  };
  enum class Form : std::uint8_t { Triangles, Hull, HullForEachPiece };

  ShapeList read_mesh(const MeshSource& source, const Node& node, Form form);
  ShapeList read_implicit(const Value& shape, const Node& node, ShapeUse use);
  ShapeList read_box(const Value& shape, const Node& node, Position half_extents);
  ShapeList read_round(const Value& shape, const Node& node, const std::string& type);
  ShapeList read_plane(const Value& shape, const Node& node, ShapeUse use);
  double at_least_smallest(double size, const Node& node);

  /// Makes the geometry once for each key and stretch.
  ShapeList shared(std::string key, const Node& node, const std::function<void(Made&)>& make);
  ShapeList shared_hull(const Value& shape, const Node& node, std::vector<Position> points);
  protocol::GeometryDefT& add_geometry(Made& made);
  void add_hull(std::vector<Position> points, Made& made);
  void add_mesh(const Surface& surface, Made& made);

  Value root_;
  Nodes& nodes_;
  Meshes meshes_;
  protocol::SceneT& scene_;
  std::map<std::string, Made> made_;
};

}  // namespace reprise::gltf
