#include "support/objects.hpp"

namespace reprise::support {
namespace {

template <class Object>
Bytes pack_object(const Object& object) {
  flatbuffers::FlatBufferBuilder builder;
  builder.ForceDefaults(true);
  builder.FinishSizePrefixed(Object::TableType::Pack(builder, &object));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace

protocol::BatchT batch_of(protocol::CommandT command) {
  protocol::BatchT batch;
  batch.commands.push_back(boxed(std::move(command)));
  return batch;
}

protocol::ShapeDefT sphere_shape(double radius) {
  protocol::SphereT sphere;
  sphere.radius = radius;
  protocol::ShapeDefT shape;
  shape.kind.Set(sphere);
  return shape;
}

protocol::ShapeDefT box_shape(const protocol::Vec3& half_extents) {
  protocol::BoxT box;
  box.half_extents = boxed(half_extents);
  protocol::ShapeDefT shape;
  shape.kind.Set(std::move(box));
  return shape;
}

protocol::BodyDefT body_with(Id id, protocol::BodyType type, const protocol::Vec3& position,
                             protocol::ShapeDefT shape) {
  protocol::BodyDefT body;
  body.id = id;
  body.type = type;
  body.position = boxed(position);
  body.shapes.push_back(boxed(std::move(shape)));
  return body;
}

protocol::CommandT destroy_body(Id body) {
  protocol::DestroyBodyT action;
  action.body = body;
  return command_of(action);
}

protocol::CommandT destroy_joint(Id joint) {
  protocol::DestroyJointT action;
  action.joint = joint;
  return command_of(action);
}

protocol::CommandT destroy_geometry(Id geometry) {
  protocol::DestroyGeometryT action;
  action.geometry = geometry;
  return command_of(action);
}

protocol::CommandT set_position(Id body, const protocol::Vec3& position) {
  protocol::SetPoseT action;
  action.body = body;
  action.position = boxed(position);
  return command_of(std::move(action));
}

protocol::CommandT set_linear_velocity(Id body, const protocol::Vec3& velocity) {
  protocol::SetVelocityT action;
  action.body = body;
  action.linear = boxed(velocity);
  return command_of(std::move(action));
}

Bytes packed(const protocol::BatchT& batch) { return pack_object(batch); }

Bytes packed(const protocol::SceneT& scene) { return pack_object(scene); }

World world_of(const protocol::SceneT& scene, WorldOptions options) {
  return World::from_scene(root_of<protocol::Scene>(packed(scene)), std::move(options));
}

}  // namespace reprise::support
