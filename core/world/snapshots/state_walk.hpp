// Walks the whole state in its canonical order.
#pragma once

#include "world/snapshots/field_values.hpp"
#include "world/state/figure_fields.hpp"
#include "world/state/joint_fields.hpp"
#include "world/state/vehicle_fields.hpp"

namespace reprise {

/// Numbered for the digest.
enum class Section : std::uint8_t {
  Tick,
  Settings,
  Geometry,
  Bodies,
  Shapes,
  Joints,
  Contacts,
  Events,
  PendingEvents,
  Overlaps,
  Characters,
  Players,
  Memory,
  Figures,
  Vehicles,
  PastPoses,
};

/// Slots, in id order and in key order.
std::vector<Index> sorted_joints(const WorldState& world);
std::vector<Index> sorted_contacts(const WorldState& world);

/// Needs no RecordWalker, which would cost more to make than a pose does to digest.
template <class Sink>
void walk_kept_pose(Sink& sink, const Id& body, const KeptPose& pose) {
  protocol::PastPoseRecordT record;
  kept_pose_fields(sink, body, pose, record);
  sink.finish(Section::PastPoses, record);
}

/// Gives one record's fields to `sink`, and then calls sink.finish(section, record), or
/// sink.finish(section, record, solver's cache).
template <class Sink>
class RecordWalker {
 public:
  RecordWalker(const WorldState& world, Sink& sink) : world_(world), sink_(sink) {}

  void settings() {
    protocol::SettingsRecordT record;
    settings_fields(sink_, world_.settings, record);
    sink_.finish(Section::Settings, record);
  }

  void geometry(const GeometryEntry& entry) {
    protocol::GeometryRecordT record;
    const std::uint64_t content_hash = entry.geometry->content_hash();
    geometry_fields(sink_, entry, content_hash, record);
    sink_.finish(Section::Geometry, record);
  }

  /// With all that is kept under its id, but without its shapes and past poses.
  void body(Index slot) {
    const Body& own = world_.bodies[slot];
    const BodyExtras& extras = world_.body_extras[slot];
    body_fields(sink_, own, extras.name, extras.given_mass, body_);
    sink_.finish(Section::Bodies, body_);
    if (own.pelvis) {
      const Figure& figure = world_.figures.by_id.at(own.figure);
      figure_fields(sink_, figure, traits_of(figure), figure_);
      sink_.finish(Section::Figures, figure_);
    }
    if (own.vehicle) {
      vehicle_fields(sink_, world_.vehicles.by_body.at(own.id), vehicle_);
      sink_.finish(Section::Vehicles, vehicle_);
    }
    if (!own.character) return;
    protocol::CharacterRecordT record;
    character_fields(sink_, world_.characters.by_id.at(own.id), record);
    sink_.finish(Section::Characters, record);
  }

  void shape(Index slot) {
    const Shape& own = world_.shapes[slot];
    shape_fields(sink_, world_.bodies[own.body].id, own, shape_);
    sink_.finish(Section::Shapes, shape_);
  }

  void joint(Index slot) {
    joint_fields(sink_, world_.joints[slot], joint_);
    joint_cache_fields(sink_, world_.joints[slot].joint, joint_cache_);
    sink_.finish(Section::Joints, joint_, joint_cache_);
  }

  void contact(Index slot) {
    protocol::ContactRecordT record;
    key_fields(sink_, world_.pairs[slot].key, record);
    contact_cache_fields(sink_, world_.pairs[slot], patches_of(world_, slot), contact_cache_);
    sink_.finish(Section::Contacts, record, contact_cache_);
  }

  void overlap(const ContactKey& key) {
    protocol::SensorOverlapT record;
    key_fields(sink_, key, record);
    sink_.finish(Section::Overlaps, record);
  }

  void players() {
    protocol::PlayerT record;
    for (const Player& player : world_.players) {
      player_fields(sink_, player, record);
      sink_.finish(Section::Players, record);
    }
  }

  void events() {
    EventList pending;
    pending = world_.pending_events;
    pending.sort();
    events(Section::Events, world_.events, world_.tick);
    events(Section::PendingEvents, pending, world_.tick + 1);
  }

 private:
  void events(Section section, const EventList& list, std::uint64_t tick) {
    protocol::EventT record;
    record.tick = tick;
    list.for_each([&](const Event& event) {
      event_fields(sink_, event, record);
      sink_.finish(section, record);
    });
  }

  const WorldState& world_;
  Sink& sink_;
  // Kept between records only for their memory.
  protocol::BodyRecordT body_;
  protocol::FigureRecordT figure_;
  protocol::VehicleRecordT vehicle_;
  protocol::ShapeRecordT shape_;
  protocol::JointRecordT joint_;
  protocol::JointCacheT joint_cache_;
  protocol::ContactCacheT contact_cache_;
};

/// Every record. The tick, the rules' memory and the game are no records.
template <class Sink>
void walk_state(const WorldState& world, Sink& sink) {
  RecordWalker<Sink> walker(world, sink);
  walker.settings();
  for (const auto& [id, entry] : world.geometry.entries()) walker.geometry(entry);
  world.order.for_each([&](Index slot) {
    walker.body(slot);
    for_each_shape(world, world.bodies[slot], [&](Index shape) { walker.shape(shape); });
    const PoseHistory* history = world.pose_histories.find(slot);
    for (std::size_t i = 0; history != nullptr && i < history->poses.size(); ++i)
      walk_kept_pose(sink, history->body, (*history)[i]);
  });
  for (const Index slot : sorted_joints(world)) walker.joint(slot);
  for (const Index slot : sorted_contacts(world)) walker.contact(slot);
  for (const auto& [key, seen] : world.overlaps) walker.overlap(key);
  walker.players();
  walker.events();
}

}  // namespace reprise
