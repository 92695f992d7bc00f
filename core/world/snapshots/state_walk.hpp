// Walks the whole state in its canonical order.
#pragma once

#include "world/snapshots/character_fields.hpp"
#include "world/snapshots/field_values.hpp"
#include "world/snapshots/joint_fields.hpp"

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
};

/// Slots, in id order and in key order.
std::vector<Index> sorted_joints(const WorldState& world);
std::vector<Index> sorted_contacts(const WorldState& world);

/// Gives each record's fields to `sink`, a FieldWriter, and then calls
/// sink.finish(section, record), or sink.finish(section, record, solver's cache).
template <class Sink>
void walk_state(const WorldState& world, Sink& sink) {
  protocol::SettingsRecordT settings;
  settings_fields(sink, world.settings, settings);
  sink.finish(Section::Settings, settings);

  protocol::GeometryRecordT geometry;
  for (const auto& [id, entry] : world.geometry.entries()) {
    const std::uint64_t content_hash = entry.geometry->content_hash();
    geometry_fields(sink, entry, content_hash, geometry);
    sink.finish(Section::Geometry, geometry);
  }

  protocol::BodyRecordT body_record;
  protocol::ShapeRecordT shape_record;
  world.order.for_each([&](Index slot) {
    const Body& body = world.bodies[slot];
    body_fields(sink, body, world.body_names[slot], world.mass_overrides[slot], body_record);
    sink.finish(Section::Bodies, body_record);
    for_each_shape(world, body, [&](Index shape) {
      shape_fields(sink, body.id, world.shapes[shape], shape_record);
      sink.finish(Section::Shapes, shape_record);
    });
  });

  protocol::CharacterRecordT character_record;
  for (const auto& [id, character] : world.characters.by_id) {
    character_fields(sink, character, character_record);
    sink.finish(Section::Characters, character_record);
  }

  protocol::JointRecordT joint;
  protocol::JointCacheT joint_cache;
  for (const Index slot : sorted_joints(world)) {
    joint_fields(sink, world.joints[slot], joint);
    joint_cache_fields(sink, world.joints[slot].joint, joint_cache);
    sink.finish(Section::Joints, joint, joint_cache);
  }

  protocol::ContactRecordT contact;
  protocol::ContactCacheT contact_cache;
  for (const Index slot : sorted_contacts(world)) {
    key_fields(sink, world.pairs[slot].key, contact);
    contact_cache_fields(sink, world.pairs[slot], patches_of(world, slot), contact_cache);
    sink.finish(Section::Contacts, contact, contact_cache);
  }

  protocol::SensorOverlapT overlap;
  for (const auto& [key, seen] : world.overlaps) {
    key_fields(sink, key, overlap);
    sink.finish(Section::Overlaps, overlap);
  }

  const auto walk_events = [&](Section section, std::span<const Event> events, std::uint64_t tick) {
    protocol::EventT record;
    record.tick = tick;
    for (const Event& event : events) {
      event_fields(sink, event, record);
      sink.finish(section, record);
    }
  };
  std::vector<Event> pending = world.pending_events;
  std::sort(pending.begin(), pending.end());
  walk_events(Section::Events, world.events, world.tick);
  walk_events(Section::PendingEvents, pending, world.tick + 1);
}

}  // namespace reprise
