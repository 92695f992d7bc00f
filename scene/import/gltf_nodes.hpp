#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scene/import/gltf_document.hpp"
#include "scene/import/placement.hpp"

namespace reprise::gltf {

inline constexpr const char* physics_extension = "KHR_physics_rigid_bodies";
inline constexpr const char* shapes_extension = "KHR_implicit_shapes";

Position read_position(const Value& value, Position fallback = {});
/// Of unit length.
Rotation read_rotation(const Value& value);

struct Node {
  std::size_t index = 0;
  Value json;
  /// Its `KHR_physics_rigid_bodies`.
  Value physics;
  Placement local;
  Placement world;
  const Node* parent = nullptr;
  std::vector<const Node*> children;
  /// Itself or its nearest ancestor that has a motion. Null outside the scene.
  const Node* mover = nullptr;
  /// Others only lend their meshes and frames.
  bool in_scene = false;

  /// Of the body or joint that it becomes.
  std::uint64_t id() const { return index + 1; }
  /// Cut to the length that a world takes.
  std::string name() const;
  /// For messages: `node 3 "Wheel"`.
  std::string label() const;
};

/// The file's nodes, by index, and what had to be said of them.
class Nodes {
 public:
  /// `space` places the roots.
  Nodes(const Value& root, const Placement& space);
  Nodes(const Nodes&) = delete;
  Nodes& operator=(const Nodes&) = delete;

  const std::vector<Node>& all() const { return nodes_; }
  const Node& at(const Value& index) const { return nodes_[index.index_below(nodes_.size())]; }

  void warn(const Node& node, const std::string& cause);
  /// One line for each node that has any.
  std::vector<std::string> warnings() const;

 private:
  void link(Node& parent);
  void place(const Placement& space);

  std::vector<Node> nodes_;
  std::map<std::size_t, std::vector<std::string>> causes_;
};

}  // namespace reprise::gltf
