#include "scene/import/gltf_nodes.hpp"

#include <algorithm>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::gltf {
namespace {

NodeTransform read_transform(const Value& node) {
  if (const Value matrix = node["matrix"]) return NodeTransform::of_matrix(matrix.numbers(16));
  const Position scale = read_position(node["scale"], {1, 1, 1});
  return {read_position(node["translation"]),
          read_rotation(node["rotation"]),
          {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}};
}

}  // namespace

Position read_position(const Value& value, Position fallback) {
  if (!value) return fallback;
  const std::vector<double> v = value.numbers(3);
  return {v[0], v[1], v[2]};
}

Rotation read_rotation(const Value& value) {
  if (!value) return NodeTransform().rotation;
  const std::vector<double> v = value.numbers(4);
  const Rotation rotation{v[0], v[1], v[2], v[3]};
  if (!std::isnormal(dot(rotation, rotation))) value.refuse("is not a rotation");
  return normalize(rotation);
}

std::string Node::name() const {
  std::string text = json["name"].text("");
  text.resize(std::min(text.size(), limits::max_name_bytes));
  while (!is_utf8(text)) text.pop_back();
  return text;
}

std::string Node::label() const {
  return "node " + std::to_string(index) + (name().empty() ? "" : " " + excerpt(name()));
}

Nodes::Nodes(const Value& root, const NodeTransform& space) {
  const Value list = root["nodes"];
  if (list.size() > limits::max_gltf_nodes) {
    list.refuse("there are more than " + std::to_string(limits::max_gltf_nodes),
                ErrorCode::LimitExceeded);
  }
  nodes_.resize(list.size());
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    Node& node = nodes_[i];
    node.index = i;
    node.json = list.at(i);
    node.physics = node.json.extension(physics_extension);
    node.local = read_transform(node.json);
  }
  for (Node& node : nodes_) link(node);
  if (const Value scenes = root["scenes"]; scenes.size() > 0) {
    const Value scene = root["scene"] ? root["scene"].item_of(scenes) : scenes.at(0);
    for (const Value& index : scene["nodes"].items()) nodes_[at(index).index].in_scene = true;
  } else {
    for (Node& node : nodes_) node.in_scene = true;
  }
  place(space);
}

void Nodes::link(Node& parent) {
  for (const Value& index : parent.json["children"].items()) {
    Node& child = nodes_[at(index).index];
    if (child.parent != nullptr) index.refuse("that node has a parent already");
    child.parent = &parent;
    parent.children.push_back(&child);
  }
}

void Nodes::place(const NodeTransform& space) {
  std::vector<std::size_t> waiting;
  for (const Node& node : nodes_) {
    if (node.parent == nullptr) waiting.push_back(node.index);
  }
  std::vector<bool> reached(nodes_.size());
  while (!waiting.empty()) {
    Node& node = nodes_[waiting.back()];
    waiting.pop_back();
    reached[node.index] = true;
    node.world = (node.parent ? node.parent->world : space) * node.local;
    if (!node.world.is_finite()) node.json.refuse("its transform is too large or too small");
    if (node.parent != nullptr) {
      node.in_scene |= node.parent->in_scene;
      node.motion_root = node.parent->motion_root;
    }
    if (node.in_scene && node.physics["motion"]) node.motion_root = &node;
    for (const Node* child : node.children) waiting.push_back(child->index);
  }
  for (const Node& node : nodes_) {
    if (!reached[node.index]) node.json.refuse("its chain of parents runs in a circle");
  }
}

void Nodes::warn(const Node& node, const std::string& cause) {
  std::vector<std::string>& causes = causes_[node.index];
  if (std::ranges::count(causes, cause) == 0) causes.push_back(cause);
}

std::vector<std::string> Nodes::warnings() const {
  std::vector<std::string> lines;
  for (const auto& [index, causes] : causes_) {
    std::string& line = lines.emplace_back(nodes_[index].label());
    for (const std::string& cause : causes) line += (&cause == causes.data() ? ": " : "; ") + cause;
  }
  return lines;
}

}  // namespace reprise::gltf
