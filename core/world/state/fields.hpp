// The one list of the world's state. Saving, loading, the digest and validation all read it. It
// goes on in body.hpp, joint_fields.hpp, figure_fields.hpp and vehicle_fields.hpp.
//
// Each line pairs a field of the engine with the field of a snapshot's record, and gives the range
// that a sound world keeps it in. `io` decides which way the value goes.
#pragma once

#include "reprise/protocol/snapshot_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

void settings_fields(auto& io, auto& settings, auto& record) {
  io("tick_rate", settings.tick_rate, record.tick_rate,
     {limits::min_tick_rate_hz, limits::max_tick_rate_hz});
  io("substeps", settings.substeps, record.substeps, {1, limits::max_substeps});
  io("gravity", settings.gravity, record.gravity,
     bounds::around_zero(limits::max_gravity_m_per_s2));
  io("sleep", settings.sleep, record.sleep);
  io("continuous", settings.continuous, record.continuous);
  io("restitution_threshold", settings.restitution_threshold, record.restitution_threshold,
     bounds::up_to(limits::max_speed_m_per_s));
  io("restitution_passes", settings.restitution_passes, record.restitution_passes,
     {1, limits::max_restitution_passes});
  io("restitution_propagation", settings.restitution_propagation, record.restitution_propagation);
  io("continuous_threshold", settings.continuous_threshold, record.continuous_threshold,
     bounds::up_to(limits::max_continuous_threshold));
  io("hit_threshold", settings.hit_threshold, record.hit_threshold,
     bounds::up_to(limits::max_speed_m_per_s));
  io("max_bodies", settings.max_bodies, record.max_bodies, bounds::count);
  io("max_joints", settings.max_joints, record.max_joints, bounds::count);
  io("max_contacts", settings.max_contacts, record.max_contacts, bounds::count);
  io("max_geometry_bytes", settings.max_geometry_bytes, record.max_geometry_bytes,
     bounds::id_or_none);
}

void geometry_fields(auto& io, auto& entry, auto& content_hash, protocol::GeometryRecordT& record) {
  io("id", entry.id, record.id, bounds::id);
  io("name", entry.name, record.name);
  io("content_hash", content_hash, record.content_hash);
}

void material_fields(auto& io, auto& material, protocol::MaterialRecordT& record) {
  io("friction", material.friction, record.friction, bounds::up_to(limits::max_friction));
  io("restitution", material.restitution, record.restitution, bounds::up_to(1));
  io("rolling_resistance", material.rolling_resistance, record.rolling_resistance,
     bounds::up_to(limits::max_rolling_resistance));
  io("conveyor_velocity", material.conveyor_velocity, record.conveyor_velocity,
     bounds::around_zero(limits::max_speed_m_per_s));
  io("friction_combine", material.friction_combine, record.friction_combine);
  io("restitution_combine", material.restitution_combine, record.restitution_combine);
}

void shape_fields(auto& io, auto& body_id, auto& shape, protocol::ShapeRecordT& record) {
  io("body", body_id, record.body, bounds::id);
  io("id", shape.id, record.id, bounds::id);
  io("name", shape.name, record.name);
  io("type", shape.collider.kind, record.type);
  io("radius", shape.collider.radius, record.radius, bounds::size);
  io("half_extents", shape.collider.half_extents, record.half_extents, bounds::size);
  io("geometry", shape.geometry, record.geometry);
  io("position", shape.local.position, record.position, bounds::local);
  io("rotation", shape.local.rotation, record.rotation);
  io("density", shape.density, record.density, bounds::up_to(limits::max_density_kg_per_m3));
  io.table("material", record.material,
           [&](protocol::MaterialRecordT& own) { material_fields(io, shape.material, own); });
  io.list("materials", shape.materials, record.materials,
          bounds::up_to(limits::max_materials_per_shape),
          [&](std::size_t i, protocol::MaterialRecordT& item) {
            material_fields(io, shape.materials[i], item);
          });
  io("scale", shape.scale, record.scale, bounds::around_zero(limits::max_scale));
  io("hit_events", shape.hit_events, record.hit_events);
  io("category", shape.category, record.category);
  io("mask", shape.mask, record.mask);
  io("sensor", shape.sensor, record.sensor);
  io("one_way", shape.one_way, record.one_way, bounds::around_zero(2));
}

void kept_pose_fields(auto& io, auto& body_id, auto& pose, protocol::PastPoseRecordT& record) {
  io("body", body_id, record.body, bounds::id);
  io("tick", pose.tick, record.tick, bounds::up_to(double(limits::max_tick)));
  io("position", pose.position, record.position, bounds::around_zero(limits::max_position_m));
  io("rotation", pose.rotation, record.rotation);
  io("half_height", pose.half_height, record.half_height, bounds::size);
  io("existed", pose.existed, record.existed);
  io("enabled", pose.enabled, record.enabled);
}

/// Of a contact, a sensor overlap or an event.
void key_fields(auto& io, auto& key, auto& record, Bounds first = bounds::id) {
  constexpr Bounds id_or_none = bounds::id_or_none;
  io("body_a", key.body_a, record.body_a, first);
  io("body_b", key.body_b, record.body_b, id_or_none);
  io("shape_a", key.shape_a, record.shape_a, id_or_none);
  io("shape_b", key.shape_b, record.shape_b, id_or_none);
}

void patch_fields(auto& io, auto& patch, protocol::PatchCacheT& record) {
  io("normal", patch.normal, record.normal, bounds::around_zero(2));
  io("arm", patch.arm, record.arm, bounds::nearby);
  io("friction_impulse", patch.friction_impulse, record.friction_impulse, bounds::finite);
  io("total_friction", patch.total_friction, record.total_friction, bounds::finite);
  io("rolling_impulse_u", patch.rolling_impulse[0], record.rolling_impulse_u, bounds::finite);
  io("rolling_impulse_v", patch.rolling_impulse[1], record.rolling_impulse_v, bounds::finite);
  io("triangle", patch.triangle, record.triangle);
  io.list("points", patch.point_count, record.points, {1, max_manifold_points},
          [&](std::size_t i, protocol::PointCacheT& point) {
            io("u", patch.u[i], point.u, bounds::nearby);
            io("v", patch.v[i], point.v, bounds::nearby);
            io("separation", patch.separation[i], point.separation, bounds::nearby);
            io("impulse", patch.impulse[i], point.impulse, bounds::non_negative);
            io("gap", patch.gap[i], point.gap, bounds::nearby);
            io("total_impulse", patch.total_impulse[i], point.total_impulse, bounds::non_negative);
            io("feature", patch.feature[i], point.feature);
          });
}

void contact_cache_fields(auto& io, auto& pair, auto* patches, protocol::ContactCacheT& record,
                          double most = max_manifolds) {
  io("position", pair.pose.position, record.position, bounds::nearby);
  io("rotation", pair.pose.rotation, record.rotation);
  io("feature", pair.cache.feature, record.feature);
  io.list(
      "patches", pair.patch_count, record.patches, bounds::up_to(most),
      [&](std::size_t i, protocol::PatchCacheT& patch) { patch_fields(io, patches[i], patch); });
}

void event_fields(auto& io, auto& event, protocol::EventT& record) {
  io("kind", event.kind, record.kind);
  const bool of_game = event.kind == EventKind::Game;
  key_fields(io, event.key, record, of_game ? Bounds{0, 0} : bounds::id);
  io("joint", event.joint, record.joint, is_joint_event(event.kind) ? bounds::id : Bounds{0, 0});
  io("triangle", event.triangle, record.triangle);
  io("point", event.point, record.point, bounds::around_zero(2 * limits::max_position_m));
  io("normal", event.normal, record.normal, bounds::around_zero(2));
  io("speed", event.speed, record.speed, bounds::non_negative);
  io("code", event.code, record.code, of_game ? bounds::id_or_none : Bounds{0, 0});
  io("subject", event.subject, record.subject, of_game ? bounds::id_or_none : Bounds{0, 0});
}

void player_fields(auto& io, auto& player, protocol::PlayerT& record) {
  io("id", player.id, record.id, bounds::id);
  io("joined", player.joined, record.joined, bounds::up_to(double(limits::max_tick)));
  io("leaving", player.leaving, record.leaving);
  io("held", player.held, record.held, bounds::up_to(limits::max_input_bytes));
  io("once", player.once, record.once, bounds::up_to(limits::max_input_bytes));
}

void character_fields(auto& io, auto& character, protocol::CharacterRecordT& record) {
  constexpr Bounds speed = bounds::around_zero(limits::max_speed_m_per_s);
  io("body", character.body, record.body, bounds::id);
  io("max_slope", character.max_slope, record.max_slope,
     bounds::up_to(limits::max_character_slope_rad));
  io("step_height", character.step_height, record.step_height,
     bounds::up_to(limits::max_character_height_m));
  io("push_force", character.push_force, record.push_force,
     bounds::up_to(limits::max_character_force_n));
  io("walk_velocity", character.walk_velocity, record.walk_velocity, speed);
  io("jump", character.jump, record.jump, bounds::up_to(limits::max_speed_m_per_s));
  io("stride", character.stride, record.stride, speed);
  io("ground_body", character.ground_body, record.ground_body, bounds::id_or_none);
  io("ground_shape", character.ground_shape, record.ground_shape, bounds::id_or_none);
  io("ground_normal", character.ground_normal, record.ground_normal, bounds::around_zero(1));
  io("ground_velocity", character.ground_velocity, record.ground_velocity, speed);
  io("wanted_height", character.wanted_height, record.wanted_height,
     bounds::up_to(limits::max_character_height_m));
  io("crushed", character.crushed, record.crushed);
}

}  // namespace reprise
