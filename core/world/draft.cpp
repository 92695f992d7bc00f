#include "world/draft.hpp"

#include "reprise/limits.hpp"
#include "world/checks.hpp"

namespace reprise {
namespace {

[[noreturn]] void refuse_missing(std::string_view field, const std::string& kind, Id id) {
  refuse(field, "there is no " + kind + " " + std::to_string(id), ErrorCode::NotFound);
}

void admit(const std::string& kind, Id id, bool exists, std::size_t& count, std::size_t most) {
  if (exists)
    refuse("id", kind + " " + std::to_string(id) + " exists already", ErrorCode::AlreadyExists);
  if (count >= most) {
    refuse("",
           "the world has no room for another " + kind + "; its limit is " + std::to_string(most),
           ErrorCode::LimitExceeded);
  }
  ++count;
}

}  // namespace

Draft::Draft(const WorldState& world)
    : world_(world),
      geometry_count_(world.geometry.entries().size()),
      body_count_(world.bodies.size()),
      joint_count_(world.joint_slots.size()) {}

Draft::DraftGeometry& Draft::geometry(Id id) {
  const auto [place, added] = geometry_.try_emplace(id);
  const GeometryEntry* entry = added ? world_.geometry.find(id) : nullptr;
  if (entry != nullptr) place->second = {entry->geometry, entry->users};
  return place->second;
}

Draft::DraftGeometry& Draft::require_geometry(Id id) {
  DraftGeometry& found = geometry(check_id("geometry", id));
  if (!found.geometry) refuse_missing("geometry", "geometry", id);
  return found;
}

void Draft::add_geometry(const GeometryEntry& entry) {
  DraftGeometry& draft = geometry(entry.id);
  admit("geometry", entry.id, draft.geometry != nullptr, geometry_count_, limits::max_geometries);
  draft.geometry = entry.geometry;
}

void Draft::remove_geometry(Id id) {
  DraftGeometry& draft = require_geometry(id);
  if (draft.users > 0) {
    refuse("geometry", "geometry " + std::to_string(id) + " is still used by a shape",
           ErrorCode::InUse);
  }
  draft.geometry = nullptr;
  --geometry_count_;
}

Collider Draft::use_geometry(Id id) {
  DraftGeometry& draft = require_geometry(id);
  ++draft.users;
  return draft.geometry->collider();
}

bool Draft::has_body(Id id) const {
  const auto found = bodies_.find(id);
  return found != bodies_.end() ? found->second.exists : world_.order.find(id) != no_index;
}

Id Draft::require_body(std::string_view field, Id id) const {
  if (!has_body(check_id(field, id))) refuse_missing(field, "body", id);
  return id;
}

void Draft::add_body(Id id, std::span<const Shape> shapes) {
  admit("body", id, has_body(id), body_count_, world_.settings.max_bodies);
  DraftBody& draft = bodies_[id];
  draft.exists = true;
  for (const Shape& shape : shapes) {
    if (shape.geometry != 0) draft.geometry.push_back(shape.geometry);
  }
}

void Draft::remove_body(Id id) {
  require_body("body", id);
  if (!bodies_.contains(id)) {
    const Body& body = world_.bodies[world_.order.find(id)];
    for_each_shape(world_, body, [&](Index shape) {
      if (world_.shapes[shape].geometry != 0) --geometry(world_.shapes[shape].geometry).users;
    });
    JointLists::for_each(body, world_.joints, [&](Index joint, Index) {
      if (!joints_.contains(world_.joints[joint].joint.id))
        remove_joint(world_.joints[joint].joint.id);
    });
  }
  for (const Id used : std::exchange(bodies_[id], {}).geometry) --geometry(used).users;
  for (const Id joint : std::exchange(new_joints_[id], {})) {
    const DraftJoint draft = joints_.at(joint);
    if (draft.body_a == id || draft.body_b == id) remove_joint(joint);
  }
  --body_count_;
}

bool Draft::has_joint(Id id) const {
  const auto found = joints_.find(id);
  return found != joints_.end() ? found->second.exists : world_.joint_slots.contains(id);
}

void Draft::add_joint(const JointSlot& joint) {
  const Id id = joint.joint.id;
  admit("joint", id, has_joint(id), joint_count_, world_.settings.max_joints);
  new_joints_[require_body("body_a", joint.body_a)].push_back(id);
  new_joints_[require_body("body_b", joint.body_b)].push_back(id);
  joints_[id] = {true, joint.body_a, joint.body_b};
}

void Draft::remove_joint(Id id) {
  if (!has_joint(check_id("joint", id))) refuse_missing("joint", "joint", id);
  joints_[id] = {};
  --joint_count_;
}

}  // namespace reprise
