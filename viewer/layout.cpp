#include "viewer/layout.hpp"

#include <xxhash.h>

#include "reprise/protocol/wire_generated.h"

namespace reprise::view {
namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

Offset<flatbuffers::String> copy_name(FlatBufferBuilder& builder, const flatbuffers::String* name) {
  return name != nullptr && name->size() > 0 ? builder.CreateString(name)
                                             : Offset<flatbuffers::String>();
}

Offset<protocol::BodyRecord> copy_drawn_fields(FlatBufferBuilder& builder,
                                               const protocol::BodyRecord& body) {
  const auto name = copy_name(builder, body.name());
  protocol::BodyRecordBuilder record(builder);
  record.add_id(body.id());
  record.add_name(name);
  record.add_enabled(body.enabled());
  return record.Finish();
}

Offset<protocol::ShapeRecord> copy_drawn_fields(FlatBufferBuilder& builder,
                                                const protocol::ShapeRecord& shape) {
  protocol::ShapeRecordBuilder record(builder);
  record.add_body(shape.body());
  record.add_radius(shape.radius());
  record.add_half_extents(shape.half_extents());
  record.add_geometry(shape.geometry());
  record.add_position(shape.position());
  record.add_rotation(shape.rotation());
  record.add_scale(shape.scale());
  record.add_type(shape.type());
  record.add_sensor(shape.sensor());
  record.add_one_way(shape.one_way());
  return record.Finish();
}

Offset<protocol::JointRecord> copy_drawn_fields(FlatBufferBuilder& builder,
                                                const protocol::JointRecord& joint) {
  protocol::JointRecordBuilder record(builder);
  record.add_body_a(joint.body_a());
  record.add_body_b(joint.body_b());
  record.add_position_a(joint.position_a());
  record.add_rotation_a(joint.rotation_a());
  record.add_position_b(joint.position_b());
  record.add_type(joint.type());
  return record.Finish();
}

Offset<protocol::GeometryRecord> copy_drawn_fields(FlatBufferBuilder& builder,
                                                   const protocol::GeometryRecord& geometry) {
  return protocol::CreateGeometryRecord(builder, geometry.id(), 0, geometry.content_hash());
}

Offset<protocol::VehicleRecord> copy_drawn_fields(FlatBufferBuilder& builder,
                                                  const protocol::VehicleRecord& vehicle) {
  std::vector<Offset<protocol::WheelRecord>> wheels;
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(vehicle.wheels()); ++i) {
    const protocol::WheelRecord& wheel = *vehicle.wheels()->Get(i);
    wheels.push_back(protocol::CreateWheelRecord(builder, wheel.position(), wheel.radius()));
  }
  const auto list = builder.CreateVector(wheels);
  protocol::VehicleRecordBuilder record(builder);
  record.add_id(vehicle.id());
  record.add_body(vehicle.body());
  record.add_wheels(list);
  return record.Finish();
}

template <class Record>
auto copy_drawn_records(FlatBufferBuilder& builder,
                        const flatbuffers::Vector<Offset<Record>>* records) {
  std::vector<Offset<Record>> copies;
  if (records != nullptr) {
    for (const Record* record : *records) copies.push_back(copy_drawn_fields(builder, *record));
  }
  return builder.CreateVector(copies);
}

Bytes drawn_snapshot(const protocol::Snapshot& whole) {
  FlatBufferBuilder builder;
  const auto bodies = copy_drawn_records(builder, whole.bodies());
  const auto shapes = copy_drawn_records(builder, whole.shapes());
  const auto joints = copy_drawn_records(builder, whole.joints());
  const auto geometry = copy_drawn_records(builder, whole.geometry());
  const auto vehicles = copy_drawn_records(builder, whole.vehicles());
  protocol::SnapshotBuilder snapshot(builder);
  snapshot.add_bodies(bodies);
  snapshot.add_shapes(shapes);
  snapshot.add_joints(joints);
  snapshot.add_geometry(geometry);
  snapshot.add_vehicles(vehicles);
  snapshot.add_simulation_revision(whole.simulation_revision());
  snapshot.add_precision(whole.precision());
  return finish_buffer(builder, snapshot.Finish());
}

Bytes read_skins(const World* world) {
  protocol::StepResultT skins;
  for (const auto& figure : world ? world->figures() : std::vector<protocol::FigureStateT>()) {
    std::optional<protocol::FigureStateT> state = world->figure(figure.id, {.skin = true});
    if (!state) continue;
    // Only the fields that stay the same while the figure moves are copied.
    auto rest_state = std::make_unique<protocol::FigureStateT>();
    rest_state->id = state->id;
    rest_state->name = state->name;
    rest_state->first_body = state->first_body;
    rest_state->skin = std::move(state->skin);
    rest_state->rest_positions = std::move(state->rest_positions);
    skins.query_results.emplace_back(std::make_unique<protocol::QueryResultT>())->figure =
        std::move(rest_state);
  }
  FlatBufferBuilder builder;
  return finish_buffer(builder, protocol::StepResult::Pack(builder, &skins));
}

}  // namespace

std::shared_ptr<const Layout> Layout::of(const protocol::Snapshot& whole, const World* world) {
  auto layout = std::make_shared<Layout>(Layout{0, drawn_snapshot(whole), read_skins(world)});
  for (const Bytes* part : {&layout->snapshot, &layout->figures}) {
    layout->key = XXH3_64bits_withSeed(part->data(), part->size(), layout->key);
  }
  return layout;
}

bool changes_layout(const protocol::Command& command) {
  using protocol::Action;
  if (const protocol::SetJoint* edit = command.action_as_SetJoint()) {
    return edit->frame_a() != nullptr || edit->frame_b() != nullptr || edit->replace();
  }
  switch (command.action_type()) {
    case Action::SetBody:
    case Action::EnableBody:
    case Action::DisableBody:
    case Action::AddShape:
    case Action::SetShape:
    case Action::RemoveShape:
      return true;
    default: {
      const std::string_view name = protocol::EnumNameAction(command.action_type());
      return name.starts_with("Create") || name.starts_with("Destroy");
    }
  }
}

}  // namespace reprise::view
