#include "scene.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace reprise::bench {
namespace {

using nlohmann::json;

void allow_only(const json& object, std::initializer_list<std::string_view> keys) {
  for (const auto& item : object.items()) {
    if (std::find(keys.begin(), keys.end(), item.key()) == keys.end()) {
      throw std::runtime_error("the drivers do not support the field " + json(item.key()).dump());
    }
  }
}

template <class T>
void read_if_present(const json& object, const char* key, T& value) {
  if (object.contains(key)) object.at(key).get_to(value);
}

Pose read_pose(const json& object) {
  Pose pose;
  read_if_present(object, "position", pose.position);
  read_if_present(object, "rotation", pose.rotation);
  return pose;
}

Geometry read_geometry(const json& object) {
  Geometry geometry;
  if (object.contains("hull")) {
    object.at("hull").at("points").get_to(geometry.points);
  } else {
    object.at("mesh").at("vertices").get_to(geometry.points);
    object.at("mesh").at("triangles").get_to(geometry.triangles);
  }
  return geometry;
}

Shape read_shape(const json& object) {
  allow_only(object, {"sphere", "box", "capsule", "geometry", "density", "friction", "restitution",
                      "category", "mask"});
  Shape shape;
  if (object.contains("sphere")) {
    object.at("sphere").at("radius").get_to(shape.radius);
  } else if (object.contains("box")) {
    shape.kind = Shape::Kind::box;
    object.at("box").at("half_extents").get_to(shape.half_extents);
  } else if (object.contains("capsule")) {
    shape.kind = Shape::Kind::capsule;
    object.at("capsule").at("radius").get_to(shape.radius);
    object.at("capsule").at("half_height").get_to(shape.half_height);
  } else {
    shape.kind = Shape::Kind::geometry;
    object.at("geometry").get_to(shape.geometry);
  }
  read_if_present(object, "density", shape.density);
  read_if_present(object, "friction", shape.friction);
  read_if_present(object, "restitution", shape.restitution);
  read_if_present(object, "category", shape.category);
  read_if_present(object, "mask", shape.mask);
  return shape;
}

Body read_body(const json& object) {
  allow_only(object, {"id", "name", "type", "position", "rotation", "linear_velocity",
                      "angular_velocity", "shapes"});
  if (object.at("shapes").size() != 1) throw std::runtime_error("each body must have one shape");
  Body body;
  object.at("id").get_to(body.id);
  read_if_present(object, "type", body.type);
  body.pose = read_pose(object);
  read_if_present(object, "linear_velocity", body.linear_velocity);
  read_if_present(object, "angular_velocity", body.angular_velocity);
  body.shape = read_shape(object.at("shapes").at(0));
  return body;
}

template <class Item>
std::size_t place_of(const std::vector<Item>& items, std::uint64_t id) {
  const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
  if (found == items.end() || found->id != id) {
    throw std::runtime_error("nothing has the id " + std::to_string(id));
  }
  return std::size_t(found - items.begin());
}

Joint read_joint(const json& object, const std::vector<Body>& bodies) {
  allow_only(object, {"id", "name", "body_a", "body_b", "frame_a", "frame_b", "collide_connected",
                      "spherical", "revolute"});
  Joint joint;
  joint.body_a = place_of(bodies, object.at("body_a"));
  joint.body_b = place_of(bodies, object.at("body_b"));
  joint.frame_a = read_pose(object.value("frame_a", json::object()));
  joint.frame_b = read_pose(object.value("frame_b", json::object()));
  read_if_present(object, "collide_connected", joint.collide_connected);
  if (object.contains("revolute")) {
    const json& revolute = object.at("revolute");
    allow_only(revolute, {"limits"});
    joint.kind = Joint::Kind::revolute;
    if (revolute.contains("limits")) joint.twist = revolute.at("limits").get<Pair>();
    return joint;
  }
  const json& spherical = object.at("spherical");
  allow_only(spherical, {"swing", "twist"});
  if (spherical.contains("twist")) joint.twist = spherical.at("twist").get<Pair>();
  if (spherical.contains("swing")) {
    const auto swing = spherical.at("swing").get<Pair>();
    if (swing[0] != swing[1]) throw std::runtime_error("each swing cone must be round");
    joint.swing = swing[0];
  }
  return joint;
}

Vehicle read_vehicle(const json& object, const std::vector<Body>& bodies) {
  allow_only(object, {"id", "body", "wheels", "tuning"});
  allow_only(object.at("tuning"), {"top_speed"});
  const json& wheels = object.at("wheels");
  Vehicle vehicle{.id = object.at("id"),
                  .body = place_of(bodies, object.at("body")),
                  .wheel_radius = wheels.at(0).at("radius"),
                  .top_speed = object.at("tuning").at("top_speed")};
  if (wheels.size() != 4) throw std::runtime_error("each vehicle must have four wheels");
  for (std::size_t i = 0; i < 4; ++i) {
    allow_only(wheels[i], {"position", "radius"});
    const Triple& at = wheels[i].at("position").get_to(vehicle.wheels[i]);
    if (wheels[i].at("radius") != wheels[0].at("radius") || (at[0] > 0) != (i % 2 == 0) ||
        (at[2] > 0) != (i < 2)) {
      throw std::runtime_error("a vehicle's wheels must be alike, front first and left first");
    }
  }
  return vehicle;
}

Command read_command(const json& entry, const Scene& scene) {
  allow_only(entry, {"tick", "move_character", "drive_vehicle", "apply_impulse", "explode"});
  if (const auto move = entry.find("move_character"); move != entry.end()) {
    allow_only(*move, {"body", "velocity", "jump"});
    return MoveCharacter{place_of(scene.characters, move->at("body")), move->at("velocity"),
                         move->value("jump", 0.0F)};
  }
  if (const auto drive = entry.find("drive_vehicle"); drive != entry.end()) {
    allow_only(*drive, {"vehicle", "throttle", "steer", "brake"});
    return DriveVehicle{place_of(scene.vehicles, drive->at("vehicle")), drive->at("throttle"),
                        drive->at("steer"), drive->at("brake")};
  }
  if (const auto push = entry.find("apply_impulse"); push != entry.end()) {
    allow_only(*push, {"body", "impulse"});
    return ApplyImpulse{place_of(scene.bodies, push->at("body")), push->at("impulse")};
  }
  const json& blast = entry.at("explode");
  allow_only(blast, {"position", "radius", "falloff", "impulse_per_area"});
  return Explode{blast.at("position"), blast.at("radius"), blast.value("falloff", 0.0F),
                 blast.at("impulse_per_area")};
}

void read_players(const json& document, Scene& scene) {
  for (const json& character : document.value("characters", json::array())) {
    allow_only(character, {"id", "position"});
    scene.characters.push_back({character.at("id"), read_pose(character).position});
  }
  std::ranges::sort(scene.characters, {}, &Character::id);
  for (const json& vehicle : document.value("vehicles", json::array())) {
    scene.vehicles.push_back(read_vehicle(vehicle, scene.bodies));
  }
  std::ranges::sort(scene.vehicles, {}, &Vehicle::id);
  for (const json& entry : document.value("script", json::array())) {
    scene.script[entry.at("tick")].push_back(read_command(entry, scene));
  }
}

Query read_query(const json& object) {
  allow_only(object, {"cast_ray", "cast_shape", "overlap"});
  const json& fields = object.front();
  allow_only(fields, {"origin", "shape", "translation"});
  Query query;
  read_if_present(fields, "translation", query.translation);
  if (object.contains("cast_ray")) {
    fields.at("origin").get_to(query.pose.position);
    return query;
  }
  query.kind = object.contains("overlap") ? QueryKind::overlap : QueryKind::cast;
  json shape = fields.at("shape");
  query.pose = read_pose(shape);
  shape.erase("position");
  shape.erase("rotation");
  query.shape = read_shape(shape);
  return query;
}

}  // namespace

std::vector<Query> read_queries(const std::string& path) {
  std::vector<Query> queries;
  std::ifstream list(path);
  for (std::string line; std::getline(list, line);)
    queries.push_back(read_query(json::parse(line)));
  return queries;
}

Scene read_scene(const std::string& path) {
  const json document = json::parse(std::ifstream(path));
  allow_only(document, {"settings", "ticks", "geometry", "bodies", "joints", "characters",
                        "vehicles", "script"});
  const json settings = document.value("settings", json::object());
  allow_only(settings, {"tick_rate", "substeps", "gravity", "sleep"});

  Scene scene;
  read_if_present(settings, "tick_rate", scene.tick_rate);
  read_if_present(settings, "substeps", scene.substeps);
  read_if_present(settings, "gravity", scene.gravity);
  read_if_present(settings, "sleep", scene.sleep);
  document.at("ticks").get_to(scene.ticks);
  for (const json& geometry : document.value("geometry", json::array())) {
    scene.geometry[geometry.at("id")] = read_geometry(geometry);
  }
  for (const json& body : document.at("bodies")) scene.bodies.push_back(read_body(body));
  std::ranges::sort(scene.bodies, {}, &Body::id);
  for (const json& joint : document.value("joints", json::array())) {
    scene.joints.push_back(read_joint(joint, scene.bodies));
  }
  read_players(document, scene);
  return scene;
}

}  // namespace reprise::bench
