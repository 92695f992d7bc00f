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

std::size_t place_of_body(const std::vector<Body>& bodies, std::uint64_t id) {
  const auto found = std::ranges::lower_bound(bodies, id, {}, &Body::id);
  if (found == bodies.end() || found->id != id) {
    throw std::runtime_error("there is no body " + std::to_string(id));
  }
  return std::size_t(found - bodies.begin());
}

Joint read_joint(const json& object, const std::vector<Body>& bodies) {
  allow_only(object, {"id", "name", "body_a", "body_b", "frame_a", "frame_b", "collide_connected",
                      "spherical", "revolute"});
  Joint joint;
  joint.body_a = place_of_body(bodies, object.at("body_a"));
  joint.body_b = place_of_body(bodies, object.at("body_b"));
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

}  // namespace

Scene read_scene(const std::string& path) {
  const json document = json::parse(std::ifstream(path));
  allow_only(document, {"settings", "ticks", "geometry", "bodies", "joints"});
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
  return scene;
}

}  // namespace reprise::bench
