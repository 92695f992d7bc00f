#include "scene/import/gltf_import.hpp"

#include <algorithm>
#include <map>

#include "reprise/protocol/text.hpp"
#include "reprise/world.hpp"
#include "scene/import/gltf_joints.hpp"
#include "scene/import/gltf_materials.hpp"
#include "scene/import/gltf_shapes.hpp"

namespace reprise::gltf {
namespace {

NodeTransform transform_of(const FileSpace& space) {
  const double s = space.scale, half_root = sqrt(0.5);
  NodeTransform transform{.stretch = {{s, 0, 0}, {0, s, 0}, {0, 0, s}}};
  if (space.up == protocol::UpAxis::Z) transform.rotation = {-half_root, 0, 0, half_root};
  return transform;
}

/// Applies a copy of one definition to a world. An error names the node.
template <class Definition>
void apply_to_trial(World& world, protocol::Action action, const Definition& definition,
                    const Node& node) {
  flatbuffers::FlatBufferBuilder builder;
  const auto packed = Definition::TableType::Pack(builder, &definition).Union();
  builder.Finish(protocol::CreateCommand(builder, action, packed));
  const protocol::Command* command =
      flatbuffers::GetRoot<protocol::Command>(builder.GetBufferPointer());
  try {
    world.apply({&command, 1});
  } catch (const Error& error) {
    std::string field = error.field();
    field.erase(0, field.starts_with("commands[0].") ? field.find('.') + 1 : 0);
    throw Error(error.code(), node.label(), field + ": " + error.cause());
  }
}

class SceneReader {
 public:
  SceneReader(const Document& document, const FileSpace& space)
      : root_(document.root()),
        nodes_(root_, transform_of(space)),
        shapes_(document, nodes_, scene_),
        materials_(root_, nodes_) {}

  bool has_physics() const {
    return std::ranges::any_of(nodes_.all(), [](const Node& n) { return n.in_scene && n.physics; });
  }

  void read_level() {
    for (const Node& node : nodes_.all()) {
      if (!node.in_scene || !node.json["mesh"]) continue;
      ShapeList shapes = shapes_.read_visible_mesh(node);
      if (!shapes.empty()) add_shapes(std::move(shapes), node, node);
    }
    if (bodies_.empty())
      throw Error(ErrorCode::InvalidValue, "", "has no physics and no triangles");
    add_bodies_to_trial();
    warn_of_animations();
  }

  void read_physics() {
    for (const Node& node : nodes_.all()) {
      if (node.motion_root == &node) apply_motion(node, nodes_, body_of(node));
      if (node.in_scene) note_compound_trigger(node);
    }
    for (const Node& node : nodes_.all()) {
      if (!node.in_scene) continue;
      if (const Value collider = node.physics["collider"]) add_collider(collider, node);
      if (const Value trigger = node.physics["trigger"]) add_trigger(trigger, node);
    }
    add_bodies_to_trial();
    add_joints();
    warn_of_animations();
  }

  protocol::SceneT finish(std::vector<std::string>& warnings) {
    for (std::string& line : nodes_.warnings()) warnings.push_back(std::move(line));
    for (auto& [index, body] : bodies_) scene_.bodies.push_back(std::move(body));
    return std::move(scene_);
  }

 private:
  /// Returns the node's body, which is static unless it is given a motion.
  protocol::BodyDefT& body_of(const Node& node) {
    std::unique_ptr<protocol::BodyDefT>& body = bodies_[node.index];
    if (body) return *body;
    body = std::make_unique<protocol::BodyDefT>();
    body->id = node.id();
    body->name = node.name();
    body->type = protocol::BodyType::Static;
    body->position = unless_zero(node.world.position);
    body->rotation = unless_identity(node.world.rotation);
    return *body;
  }

  void add_shapes(ShapeList shapes, const Node& node, const Node& owner) {
    for (; geometry_tried_ < scene_.geometry.size(); ++geometry_tried_) {
      apply_to_trial(trial_, protocol::Action::CreateGeometry, *scene_.geometry[geometry_tried_],
                     node);
    }
    if (node.json.extension("EXT_mesh_gpu_instancing"))
      nodes_.warn(node, "its instances are left out, and it stands once");
    protocol::BodyDefT& body = body_of(owner);
    const NodeTransform local = node.world.relative_to(owner.world);
    for (std::unique_ptr<protocol::ShapeDefT>& shape : shapes) {
      const protocol::Vec3 offset = shape->position ? *shape->position : protocol::Vec3();
      shape->position = unless_zero(
          local.position + rotate(local.rotation, Position{offset.x(), offset.y(), offset.z()}));
      shape->rotation = unless_identity(local.rotation);
      if (&node != &owner) shape->name = node.name();
      body.shapes.push_back(std::move(shape));
    }
  }

  void add_collider(const Value& collider, const Node& node) {
    const Node& owner = node.motion_root ? *node.motion_root : node;
    const bool dynamic = body_of(owner).type == protocol::BodyType::Dynamic;
    ShapeList shapes = shapes_.read(collider["geometry"], node,
                                    dynamic ? ShapeUse::Dynamic : ShapeUse::StaticOrKinematic);
    for (const auto& shape : shapes) {
      materials_.apply_material(collider["physicsMaterial"], node, *shape);
      materials_.apply_filter(collider["collisionFilter"], *shape);
    }
    add_shapes(std::move(shapes), node, owner);
  }

  void note_compound_trigger(const Node& node) {
    for (const Value& index : node.physics["trigger"]["nodes"].items()) {
      const Node& part = nodes_.at(index);
      if (!part.physics["trigger"]) index.refuse("that node has no trigger");
      compounds_.emplace(part.index, &node);
    }
  }

  void add_trigger(const Value& trigger, const Node& node) {
    if (trigger["nodes"] && !trigger["geometry"]) return;
    const auto compound = compounds_.find(node.index);
    const Node& whole = compound == compounds_.end() ? node : *compound->second;
    const Value own_filter = trigger["collisionFilter"];
    ShapeList shapes = shapes_.read(trigger["geometry"], node, ShapeUse::Trigger);
    for (const auto& shape : shapes) {
      shape->sensor = true;
      materials_.apply_filter(own_filter ? own_filter : whole.physics["trigger"]["collisionFilter"],
                              *shape);
    }
    add_shapes(std::move(shapes), node,
               node.motion_root    ? *node.motion_root
               : whole.motion_root ? node
                                   : whole);
  }

  void add_bodies_to_trial() {
    for (const auto& [index, body] : bodies_) {
      // Sleep goes by how fast a body's shapes move, and so would stop the spin of one without any.
      body->allow_sleep = body->type == protocol::BodyType::Static || !body->shapes.empty();
      apply_to_trial(trial_, protocol::Action::CreateBody, *body, nodes_.all()[index]);
    }
  }

  /// For each node, the body that owns it. Without a motion above it, that is the nearest static
  /// collider, which its joint then keeps from colliding with the other body.
  std::vector<const Node*> find_owners() const {
    std::vector<const Node*> owners(nodes_.all().size()), waiting;
    for (const Node& node : nodes_.all()) {
      if (node.parent == nullptr) waiting.push_back(&node);
    }
    while (!waiting.empty()) {
      const Node& node = *waiting.back();
      waiting.pop_back();
      const Node* above = node.parent ? owners[node.parent->index] : nullptr;
      const bool solid = node.in_scene && node.physics["collider"];
      owners[node.index] = node.motion_root ? node.motion_root : solid ? &node : above;
      waiting.insert(waiting.end(), node.children.begin(), node.children.end());
    }
    return owners;
  }

  void add_joints() {
    const std::vector<const Node*> owners = find_owners();
    const Bytes snapshot = trial_.snapshot_without_geometry();
    std::map<Id, const protocol::BodyRecord*> records;
    if (const auto* list = protocol::GetSizePrefixedSnapshot(snapshot.data())->bodies()) {
      for (const protocol::BodyRecord* record : *list) records[record->id()] = record;
    }
    const auto owner_of = [&](const Node& end) -> const Node& {
      if (owners[end.index] != nullptr) return *owners[end.index];
      if (!bodies_.contains(end.index)) {
        apply_to_trial(trial_, protocol::Action::CreateBody, body_of(end), end);
      }
      return nodes_.all()[end.index];
    };
    for (const Node& node : nodes_.all()) {
      const Value joint = node.physics["joint"];
      if (!node.in_scene || !joint) continue;
      const Node& other = nodes_.at(joint["connectedNode"]);
      const Value description =
          joint["joint"].item_of(root_.extension(physics_extension)["physicsJoints"]);
      const Warn warn = [&](const std::string& cause) { nodes_.warn(node, cause); };
      if (node.motion_root == other.motion_root) {
        warn("its joint is left out, since the two ends cannot move apart");
        continue;
      }
      const Node& a = owner_of(node);
      const Node& b = owner_of(other);
      auto parts =
          make_joints(read_joint_limits(description, warn), {node.world, a.world, records[a.id()]},
                      {other.world, b.world, records[b.id()]}, warn);
      for (std::size_t i = 0; i < parts.size(); ++i) {
        protocol::JointDefT& part = *scene_.joints.emplace_back(std::move(parts[i]));
        part.id = node.id() + i * nodes_.all().size();
        part.name = node.name();
        part.body_a = a.id();
        part.body_b = b.id();
        part.collide_connected = joint["enableCollision"].flag(false);
        apply_to_trial(trial_, protocol::Action::CreateJoint, part, node);
      }
    }
  }

  void warn_of_animations() {
    std::vector<bool> moves_physics(nodes_.all().size());
    for (const Node& node : nodes_.all()) {
      if (!node.in_scene || !(node.physics || bodies_.contains(node.index))) continue;
      for (const Node* up = &node; up != nullptr && !moves_physics[up->index]; up = up->parent)
        moves_physics[up->index] = true;
    }
    for (const Value& animation : root_["animations"].items()) {
      for (const Value& channel : animation["channels"].items()) {
        const Value target = channel["target"]["node"];
        if (target && moves_physics[nodes_.at(target).index]) {
          nodes_.warn(nodes_.at(target), "its animation is not played");
        }
      }
    }
  }

  Value root_;
  protocol::SceneT scene_;
  Nodes nodes_;
  Shapes shapes_;
  Materials materials_;
  /// Both maps are keyed by a node's index.
  std::map<std::size_t, std::unique_ptr<protocol::BodyDefT>> bodies_;
  std::map<std::size_t, const Node*> compounds_;
  /// A trial world. It finds invalid definitions while their node is still known, and computes the
  /// bodies' masses.
  World trial_;
  std::size_t geometry_tried_ = 0;
};

/// Other extensions have described physics, and their files must not pass for mere scenery.
std::string level_notice(const Value& root) {
  std::string notice = std::string("has no ") + physics_extension + ", so its meshes are static";
  for (const Value& used : root["extensionsUsed"].items()) {
    const std::string name = used.text();
    for (const char* word : {"physics", "rigid_bod"}) {
      if (name != physics_extension && name.find(word) != std::string::npos) {
        return notice + "; " + excerpt(name) + " is not read";
      }
    }
  }
  return notice;
}

}  // namespace

protocol::SceneT import_content(std::string_view content,
                                std::optional<std::filesystem::path> folder, const FileSpace& space,
                                std::vector<std::string>& warnings) {
  const Document document(content, std::move(folder));
  SceneReader reader(document, space);
  if (reader.has_physics()) {
    require_plain_space(space);
    reader.read_physics();
  } else {
    reader.read_level();
    warnings.push_back(level_notice(document.root()));
  }
  return reader.finish(warnings);
}

std::vector<std::filesystem::path> files_named_in(std::string_view content,
                                                  const std::filesystem::path& folder) {
  return Document(content, folder).buffer_files();
}

}  // namespace reprise::gltf
