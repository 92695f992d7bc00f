// Short ways to make the schemas' objects and to hand them to a world.
#pragma once

#include <memory>
#include <utility>

#include "reprise/world.hpp"
#include "support/refusal.hpp"

namespace reprise::support {

template <class T>
std::unique_ptr<T> boxed(T value) {
  return std::make_unique<T>(std::move(value));
}

template <class Action>
protocol::CommandT command_of(Action action) {
  protocol::CommandT command;
  command.action.Set(std::move(action));
  return command;
}

protocol::BatchT batch_of(protocol::CommandT command);

protocol::ShapeDefT sphere_shape(double radius);
protocol::ShapeDefT box_shape(const protocol::Vec3& half_extents);
protocol::BodyDefT body_with(Id id, protocol::BodyType type, const protocol::Vec3& position,
                             protocol::ShapeDefT shape);

protocol::CommandT destroy_body(Id body);
protocol::CommandT destroy_joint(Id joint);
protocol::CommandT destroy_geometry(Id geometry);
protocol::CommandT set_position(Id body, const protocol::Vec3& position);
protocol::CommandT set_linear_velocity(Id body, const protocol::Vec3& velocity);

/// Size-prefixed, with every scalar stored.
Bytes packed(const protocol::BatchT& batch);
Bytes packed(const protocol::SceneT& scene);

template <class Table>
const Table& root_of(const Bytes& size_prefixed) {
  return *flatbuffers::GetSizePrefixedRoot<Table>(size_prefixed.data());
}

World world_of(const protocol::SceneT& scene, WorldOptions options = {});

}  // namespace reprise::support
