#include "world/commands/batch_validator.hpp"

#include "reprise/limits.hpp"
#include "world/commands/shape_definitions.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/operations/vehicles.hpp"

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

BatchValidator::BatchValidator(const WorldState& world)
    : world_(world),
      geometry_count_(world.geometry.entries().size()),
      body_count_(world.bodies.size()),
      joint_count_(world.joint_slots.size()),
      scaled_parts_(world.scaled_parts),
      memory_size_(world.memory.size()),
      geometry_bytes_(world.geometry.counted_bytes()) {}

BatchValidator BatchValidator::lenient(const WorldState& empty_world) {
  BatchValidator pending(empty_world);
  pending.lenient_ = true;
  return pending;
}

BatchValidator::Touched& BatchValidator::touched() const {
  if (!touched_) touched_ = Touched{};
  return *touched_;
}

BatchValidator::PendingGeometry& BatchValidator::geometry(Id id) {
  const auto [place, added] = touched().geometry.try_emplace(id);
  const GeometryEntry* entry = added ? world_.geometry.find(id) : nullptr;
  if (entry != nullptr) place->second = {entry->geometry, entry->users};
  return place->second;
}

BatchValidator::PendingGeometry& BatchValidator::require_geometry(Id id) {
  PendingGeometry& found = geometry(check_id("geometry", id));
  if (!found.geometry) refuse_missing("geometry", "geometry", id);
  return found;
}

void BatchValidator::add_geometry(const GeometryEntry& entry) {
  PendingGeometry& pending = geometry(entry.id);
  admit("geometry", entry.id, pending.geometry != nullptr, geometry_count_, limits::max_geometries);
  pending.geometry = entry.geometry;
  geometry_bytes_ += entry.geometry->counted_bytes();
  if (geometry_bytes_ > world_.settings.max_geometry_bytes) {
    refuse("",
           "would take the world's geometry past max_geometry_bytes, which is " +
               std::to_string(world_.settings.max_geometry_bytes),
           ErrorCode::LimitExceeded);
  }
}

void BatchValidator::remove_geometry(Id id) {
  PendingGeometry& pending = require_geometry(id);
  if (pending.users > 0) {
    refuse("geometry", "geometry " + std::to_string(id) + " is still used by a shape",
           ErrorCode::InUse);
  }
  geometry_bytes_ -= pending.geometry->counted_bytes();
  pending.geometry = nullptr;
  --geometry_count_;
}

SharedGeometry BatchValidator::use_geometry(Id id, Vec3 scale) {
  PendingGeometry& pending = require_geometry(id);
  ++pending.users;
  check_scaled_parts(scaled_parts_ += scaled_parts(pending.geometry->collider(), scale));
  return within("scale", [&] { return scaled(pending.geometry, scale); });
}

BatchValidator::PendingShape BatchValidator::pending_shape(const Shape& shape) {
  if (shape.geometry == 0) return {};
  return {shape.geometry, scaled_parts(geometry(shape.geometry).geometry->collider(), shape.scale),
          is_composite(shape.collider.kind)};
}

void BatchValidator::release(const PendingShape& shape) {
  if (shape.geometry != 0) --geometry(shape.geometry).users;
  scaled_parts_ -= shape.scaled_parts;
}

BatchValidator::PendingBody& BatchValidator::body(Id id) {
  const auto [place, added] = touched().bodies.try_emplace(id);
  PendingBody& pending = place->second;
  if (added && !lenient_) {
    const Body& live = world_.bodies[world_.order.find(id)];
    pending = {true, true, live.type, live.character, live.figure};
    if (live.vehicle) pending.vehicle = world_.vehicles.by_body.at(id).id;
    for_each_shape(world_, live, [&](Index slot) {
      pending.shapes.emplace(world_.shapes[slot].id, pending_shape(world_.shapes[slot]));
    });
  }
  return pending;
}

bool BatchValidator::has_body(Id id) const {
  if (!touched_) return world_.order.find(id) != no_index;
  const auto found = touched().bodies.find(id);
  return found != touched().bodies.end() ? found->second.exists : world_.order.find(id) != no_index;
}

Id BatchValidator::require_body(std::string_view field, Id id) const {
  if (!has_body(check_id(field, id)) && !lenient_) refuse_missing(field, "body", id);
  return id;
}

Id BatchValidator::require_plain_body(std::string_view field, Id id) const {
  if (is_character(require_body(field, id)))
    refuse(field, "body " + std::to_string(id) + " is a character, which this cannot change");
  return id;
}

Id BatchValidator::require_character(std::string_view field, Id id) const {
  if (!is_character(require_body(field, id)) && !lenient_)
    refuse(field, "body " + std::to_string(id) + " is no character");
  return id;
}

void BatchValidator::set_type(Id id, BodyType type) {
  PendingBody& pending = body(id);
  pending.type = type;
  for (const auto& [shape_id, shape] : pending.shapes) {
    if (type != BodyType::Dynamic || !shape.composite) continue;
    refuse("type", "cannot be dynamic, since shape " + std::to_string(shape_id) +
                       " is a mesh, height field or compound");
  }
}

void BatchValidator::add_shape(Id id, const Shape& shape) {
  PendingBody& pending = body(id);
  check_shape_fits(shape, pending.type);
  check_one_way(shape, revision());
  if (pending.shapes.size() >= limits::max_shapes_per_body) {
    refuse("",
           "the body has its limit of " + std::to_string(limits::max_shapes_per_body) + " shapes",
           ErrorCode::LimitExceeded);
  }
  if (!pending.shapes.emplace(shape.id, pending_shape(shape)).second) {
    refuse("id", "shape " + std::to_string(shape.id) + " exists already", ErrorCode::AlreadyExists);
  }
}

void BatchValidator::require_shape(std::string_view field, Id id, Id shape) {
  if (!body(id).shapes.contains(check_id(field, shape)) && !lenient_)
    refuse_missing(field, "shape", shape);
}

void BatchValidator::remove_shape(std::string_view field, Id id, Id shape) {
  require_shape(field, id, shape);
  if (const auto gone = body(id).shapes.extract(shape)) release(gone.mapped());
}

Id BatchValidator::highest_shape(Id id) {
  const auto& shapes = body(id).shapes;
  return shapes.empty() ? 0 : shapes.rbegin()->first;
}

void BatchValidator::add_body(Id id, BodyType type, std::span<const Shape> shapes) {
  admit("body", id, has_body(id), body_count_, world_.settings.max_bodies);
  PendingBody& pending = touched().bodies[id] = {true, false, type};
  for (const Shape& shape : shapes) pending.shapes.emplace(shape.id, pending_shape(shape));
}

void BatchValidator::remove_body(Id id) {
  if (const Id owner = body(require_body("body", id)).figure; owner != 0) dissolve(owner);
  const PendingBody gone = std::exchange(body(id), {});
  for (const auto& [shape_id, shape] : gone.shapes) release(shape);
  if (gone.original) {
    JointLists::for_each(world_.bodies[world_.order.find(id)], world_.joints,
                         [&](Index joint, Index) {
                           if (!touched().joints.contains(world_.joints[joint].joint.id))
                             remove_joint(world_.joints[joint].joint.id);
                         });
  }

  for (const Id joint : std::exchange(touched().new_joints[id], {})) {
    const PendingJoint pending = touched().joints.at(joint);
    if (pending.body_a == id || pending.body_b == id) remove_joint(joint);
  }
  --body_count_;
}

void BatchValidator::mark_character(Id id, Real radius) {
  touched().bodies.at(id).character = true;
  touched().bodies.at(id).radius = radius;
}

Real BatchValidator::character_radius(Id id) const {
  if (!is_character(id)) return Real(limits::min_character_radius_m);
  const auto found = touched().bodies.find(id);
  if (found != touched().bodies.end() && !found->second.original) return found->second.radius;
  return capsule_of(world_, world_.bodies[world_.order.find(id)]).radius;
}

bool BatchValidator::is_character(Id id) const {
  if (!touched_) return reprise::is_character(world_, id);
  const auto found = touched().bodies.find(id);
  return found != touched().bodies.end() ? found->second.character
                                         : reprise::is_character(world_, id);
}

std::optional<Figure>& BatchValidator::figure_entry(Id id) {
  const auto [place, added] = touched().figures.try_emplace(id);
  const auto live = world_.figures.by_id.find(id);
  if (added && live != world_.figures.by_id.end()) place->second = live->second;
  return place->second;
}

void BatchValidator::check_figure_id(Id id) {
  if (figure_entry(id))
    refuse("id", "figure " + std::to_string(id) + " exists already", ErrorCode::AlreadyExists);
}

void BatchValidator::add_figure(const Figure& figure, std::size_t bones) {
  for (Id id = figure.first_joint + ragdoll_joint_count;
       id < figure.first_joint + figure_joint_count; ++id) {
    if (!has_joint(id)) continue;
    refuse("first_joint",
           "joint " + std::to_string(id) + " exists already, and a figure takes " +
               std::to_string(figure_joint_count) + " joint ids",
           ErrorCode::AlreadyExists);
  }
  figure_entry(figure.id) = figure;
  for (Id id = figure.first_body; id < figure.first_body + bones; ++id) body(id).figure = figure.id;
}

Figure* BatchValidator::require_figure(std::string_view field, Id id) {
  std::optional<Figure>& entry = figure_entry(check_id(field, id));
  if (!entry && !lenient_) refuse_missing(field, "figure", id);
  return entry ? &*entry : nullptr;
}

void BatchValidator::dissolve(Id figure) {
  const std::optional<Figure> gone = std::exchange(figure_entry(figure), std::nullopt);
  if (!gone) return;
  for (std::size_t bone = 0; bone < bone_count; ++bone) {
    const Id id = gone->first_body + bone, filter = gone->first_joint + ragdoll_joint_count + bone;
    if (has_body(id) && body(id).figure == figure) body(id).figure = 0;
    // The filters between the figure and its seat go with it.
    if (bone >= bone_count_without_ankles || !has_joint(filter)) continue;
    const auto links = [&](const auto& joint) {
      return joint.body_a == gone->passing && joint.body_b == id;
    };
    const auto made = touched().joints.find(filter);
    if (made != touched().joints.end() ? links(made->second)
                                       : links(world_.joints[world_.joint_slots.at(filter)]))
      remove_joint(filter);
  }
}

Id BatchValidator::chassis_of(Id vehicle) {
  const auto made = touched().new_chassis.find(vehicle);
  const Vehicle* live = find_vehicle(world_, vehicle);
  if (made == touched().new_chassis.end() && live == nullptr) return 0;
  const Id chassis = made != touched().new_chassis.end() ? made->second : live->body;
  return body(chassis).vehicle == vehicle ? chassis : 0;
}

void BatchValidator::add_vehicle(Id id, Id chassis) {
  if (chassis_of(id) != 0)
    refuse("id", "vehicle " + std::to_string(id) + " exists already", ErrorCode::AlreadyExists);
  PendingBody& pending = body(chassis);
  const std::string named = "body " + std::to_string(chassis);
  if (pending.type != BodyType::Dynamic && !lenient_) refuse("body", named + " is not dynamic");
  if (pending.vehicle != 0) {
    refuse("body", named + " has vehicle " + std::to_string(pending.vehicle) + " already",
           ErrorCode::InUse);
  }
  pending.vehicle = id;
  touched().new_chassis[id] = chassis;
}

void BatchValidator::require_vehicle(Id id) {
  if (!touched_ && find_vehicle(world_, id) != nullptr) return;
  if (chassis_of(check_id("vehicle", id)) == 0 && !lenient_)
    refuse_missing("vehicle", "vehicle", id);
}

void BatchValidator::remove_vehicle(Id id) {
  if (const Id chassis = chassis_of(id); chassis != 0) body(chassis).vehicle = 0;
}

bool BatchValidator::has_joint(Id id) const {
  const auto found = touched().joints.find(id);
  return found != touched().joints.end() ? found->second.exists : world_.joint_slots.contains(id);
}

void BatchValidator::check_unreserved(Id id) {
  if (world_.figures.by_id.empty() && touched().figures.empty()) return;
  // The last joint of a figure's ragdoll comes just before the ids that it reserves.
  for (Id back = 1; back <= figure_joint_count - ragdoll_joint_count && back < id; ++back) {
    if (!has_joint(id - back)) continue;
    const auto made = touched().joints.find(id - back);
    const Id bone = made != touched().joints.end()
                        ? made->second.body_b
                        : world_.joints[world_.joint_slots.at(id - back)].body_b;
    const auto pending_body = touched().bodies.find(bone);
    const Id owner = pending_body != touched().bodies.end()
                         ? pending_body->second.figure
                         : world_.bodies[world_.order.find(bone)].figure;
    if (owner == 0 || figure_entry(owner)->first_joint + ragdoll_joint_count - 1 != id - back)
      continue;
    refuse("id",
           "joint " + std::to_string(id) + " is among the " + std::to_string(figure_joint_count) +
               " ids that figure " + std::to_string(owner) + " takes",
           ErrorCode::AlreadyExists);
  }
}

void BatchValidator::add_joint(const JointSlot& joint) {
  const Id id = joint.joint.id;
  if (!lenient_) check_unreserved(id);
  admit("joint", id, has_joint(id), joint_count_, world_.settings.max_joints);
  touched().new_joints[require_body("body_a", joint.body_a)].push_back(id);
  touched().new_joints[require_body("body_b", joint.body_b)].push_back(id);
  touched().joints[id] = {true, joint.joint.type, joint.body_a, joint.body_b};
  touched().joint_types.erase(id);
}

JointType BatchValidator::joint_type(Id id) const {
  if (!has_joint(check_id("joint", id))) refuse_missing("joint", "joint", id);
  if (const auto edited = touched().joint_types.find(id); edited != touched().joint_types.end())
    return edited->second;
  const auto made = touched().joints.find(id);
  return made != touched().joints.end() ? made->second.type
                                        : world_.joints[world_.joint_slots.at(id)].joint.type;
}

void BatchValidator::remove_joint(Id id) {
  if (!has_joint(check_id("joint", id))) refuse_missing("joint", "joint", id);
  touched().joints[id] = {};
  --joint_count_;
}

void BatchValidator::add_pose_history(std::uint32_t ticks) {
  check_pose_history(ticks, revision());
  check_pose_history_total(world_.pose_history_ticks + (added_pose_ticks_ += ticks));
}

bool BatchValidator::has_player(Id id) const {
  return find_player(world_.players, id) != nullptr || std::ranges::count(new_players_, id) > 0;
}

void BatchValidator::add_player(Id id) {
  if (has_player(check_id("player", id)))
    refuse("player", "player " + std::to_string(id) + " exists already", ErrorCode::AlreadyExists);
  std::size_t count = world_.players.size() + new_players_.size();
  admit("player", id, false, count, limits::max_players);
  new_players_.push_back(id);
}

void BatchValidator::require_player(Id id) const {
  if (!has_player(check_id("player", id)) && !lenient_) refuse_missing("player", "player", id);
}

std::size_t BatchValidator::max_input_bytes() const {
  return max_input_bytes_ != 0 ? max_input_bytes_ : input_limit(game_in(world_.game).rules);
}

std::size_t BatchValidator::use_memory(std::optional<std::uint32_t> size, std::size_t offset,
                                       std::size_t count) {
  if (size) {
    memory_size_ = check_count("size", *size, 0, limits::max_memory_bytes);
  } else if (lenient_) {
    memory_size_ = limits::max_memory_bytes;
  }
  if (std::uint64_t{offset} + count > memory_size_) {
    refuse("bytes", "would end at " + std::to_string(std::uint64_t{offset} + count) +
                        ", but the memory's size is " + std::to_string(memory_size_));
  }
  return memory_size_;
}

}  // namespace reprise
