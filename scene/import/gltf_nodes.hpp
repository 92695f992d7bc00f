#pragma once

#include <map>
#include <string>
#include <vector>

#include "reprise/protocol/definitions_generated.h"
#include "scene/import/gltf_document.hpp"
#include "scene/import/node_transform.hpp"

namespace reprise::gltf {

inline constexpr const char* physics_extension = "KHR_physics_rigid_bodies";
inline constexpr const char* shapes_extension = "KHR_implicit_shapes";

Position read_position(const Value& value, Position fallback = {});
/// Returns the rotation, normalised.
Rotation read_rotation(const Value& value);

struct Node {
  std::size_t index = 0;
  Value json;
  /// The node's `KHR_physics_rigid_bodies` extension.
  Value physics;
  NodeTransform local;
  NodeTransform world;
  const Node* parent = nullptr;
  std::vector<const Node*> children;
  /// The node itself or its nearest ancestor that has a motion. It is null outside the scene.
  const Node* motion_root = nullptr;
  /// Whether the node is in the default scene. Other nodes only supply meshes and frames.
  bool in_scene = false;

  /// Returns the id of the body or joint that the node becomes.
  std::uint64_t id() const { return index + 1; }
  /// Returns the name, cut to the length that a world accepts.
  std::string name() const;
  /// For messages: `node 3 "Wheel"`.
  std::string label() const;
};

/// The file's nodes, by index, and the warnings about them.
class Nodes {
 public:
  /// `space` places the roots.
  Nodes(const Value& root, const NodeTransform& space);
  Nodes(const Nodes&) = delete;
  Nodes& operator=(const Nodes&) = delete;

  const std::vector<Node>& all() const { return nodes_; }
  const Node& at(const Value& index) const { return nodes_[index.index_below(nodes_.size())]; }

  void warn(const Node& node, const std::string& cause);
  /// One line for each node that has any.
  std::vector<std::string> warnings() const;

 private:
  void link(Node& parent);
  void place(const NodeTransform& space);

  std::vector<Node> nodes_;
  std::map<std::size_t, std::vector<std::string>> causes_;
};

/// Gives the body the type, mass and velocity of the node's `motion`.
void apply_motion(const Node& node, Nodes& nodes, protocol::BodyDefT& body);

}  // namespace reprise::gltf
