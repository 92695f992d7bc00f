#include "world/queries/readings.hpp"

#include "reprise/plain/list.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/sensor_overlaps.hpp"
#include "world/queries/query_handlers.hpp"

namespace reprise {
namespace {

/// The costs of reading one of a body's shapes, pairs, contacts and sensor overlaps.
constexpr std::uint64_t listed_shape_cost_ns = 5, listed_pair_cost_ns = 10,
                        listed_contact_cost_ns = 400, listed_overlap_cost_ns = 120;

template <class Record>
Record record_with_key(const ContactKey& key) {
  Record record;
  record.body_a = key.body_a;
  record.body_b = key.body_b;
  record.shape_a = key.shape_a;
  record.shape_b = key.shape_b;
  return record;
}

protocol::ContactT export_patch(const WorldState& world, const Pair& pair, const Patch& patch) {
  const Body &a = world.bodies[pair.edge.body[0]], &b = world.bodies[pair.edge.body[1]];
  const Tangents tangents = tangents_of(patch);
  auto contact = record_with_key<protocol::ContactT>(pair.key);
  with_spare_memory(contact.points);
  Vec3 impulse = patch.total_friction.x * tangents.u + patch.total_friction.y * tangents.v;
  for (int i = 0; i < int(patch.point_count); ++i) {
    const Vec3 arm = b.centre_offset + rotate(a.rotation, arm_of(patch, tangents, i));
    contact.points.emplace_back(to_protocol(b.position + convert<double>(arm)), patch.gap[i],
                                patch.total_impulse[i]);
    impulse += patch.total_impulse[i] * patch.normal;
  }
  const Real sign = a.id < b.id ? 1 : -1;
  contact.triangle = patch.triangle;
  contact.normal = to_protocol(sign * rotate(a.rotation, patch.normal) + Vec3{});
  contact.impulse = to_protocol(sign * rotate(a.rotation, impulse) + Vec3{});
  return contact;
}

/// Calls `take(contact)` for each of a body's contacts, in their order.
template <class Take>
void for_each_contact(const WorldState& world, Index body, WorkMeter meter, Take take) {
  // One pair's patches may name the same triangle, and their order is state.
  plain::List<std::tuple<ContactKey, std::uint32_t, Index, Index>> patches;
  PairLists::for_each(world.bodies[body], world.pairs, [&](Index slot, Index) {
    const Pair& pair = world.pairs[slot];
    meter.spend(listed_pair_cost_ns + listed_contact_cost_ns * pair.patch_count);
    for (Index i = 0; i < pair.patch_count; ++i)
      patches.emplace_back(pair.key, patches_of(world, slot)[i].triangle, i, slot);
  });
  std::sort(patches.begin(), patches.end());
  for (const auto& [key, triangle, place, slot] : patches)
    take(export_patch(world, world.pairs[slot], patches_of(world, slot)[place]));
}

plain::List<ContactKey> sorted_overlaps(const WorldState& world, Id body) {
  plain::List<ContactKey> keys;
  for_each_overlap(world, body, [&](const ContactKey& key) { keys.push_back(key); });
  std::sort(keys.begin(), keys.end());
  return keys;
}

Answer about_body(Id body,
                  void (*fill)(const WorldState&, Id, WorkMeter, protocol::QueryResultT&)) {
  return [id = check_id("body", body), fill](const WorldState& world, WorkMeter meter) {
    if (world.order.find(id) == no_index) return not_found_result();
    protocol::QueryResultT result;
    fill(world, id, meter, result);
    return result;
  };
}

}  // namespace

std::optional<protocol::BodyInfoT> read_body_info(const WorldState& world, Id id) {
  const Index slot = world.order.find(id);
  if (slot == no_index) return std::nullopt;
  const Body& body = world.bodies[slot];
  protocol::BodyInfoT info;
  info.body = id;
  info.user_value = body.user_value;
  info.enabled = body.enabled;
  info.mass = body.inverse_mass > 0 ? 1 / double(body.inverse_mass) : 0;
  info.centre_of_mass = to_protocol(body.position + convert<double>(body.centre_offset));
  with_spare_memory(info.shapes);
  for_each_shape(world, body, [&](Index shape) { info.shapes.push_back(world.shapes[shape].id); });
  return info;
}

std::vector<protocol::ContactT> read_contacts(const WorldState& world, Id id) {
  std::vector<protocol::ContactT> contacts;
  const Index body = world.order.find(id);
  if (body == no_index) return contacts;
  for_each_contact(world, body, {},
                   [&](protocol::ContactT contact) { contacts.push_back(std::move(contact)); });
  return contacts;
}

std::vector<protocol::SensorOverlapT> read_overlaps(const WorldState& world, Id id) {
  const plain::List<ContactKey> keys = sorted_overlaps(world, id);
  std::vector<protocol::SensorOverlapT> overlaps;
  overlaps.reserve(keys.size());
  for (const ContactKey& key : keys)
    overlaps.push_back(record_with_key<protocol::SensorOverlapT>(key));
  return overlaps;
}

Answer plan_answer(const protocol::ReadBody& query) {
  return about_body(query.body(), [](const WorldState& world, Id id, WorkMeter meter,
                                     protocol::QueryResultT& result) {
    result.body = spare_box(*read_body_info(world, id));
    meter.spend(listed_shape_cost_ns * result.body->shapes.size());
  });
}

Answer plan_answer(const protocol::ReadContacts& query) {
  return about_body(query.body(), [](const WorldState& world, Id id, WorkMeter meter,
                                     protocol::QueryResultT& result) {
    with_spare_memory(result.contacts);
    for_each_contact(world, world.order.find(id), meter, [&](protocol::ContactT contact) {
      result.contacts.push_back(spare_box(std::move(contact)));
    });
  });
}

Answer plan_answer(const protocol::ReadOverlaps& query) {
  return about_body(query.body(), [](const WorldState& world, Id id, WorkMeter meter,
                                     protocol::QueryResultT& result) {
    meter.spend(listed_overlap_cost_ns * world.bodies[world.order.find(id)].overlap_count);
    with_spare_memory(result.overlaps);
    for (const ContactKey& key : sorted_overlaps(world, id))
      result.overlaps.push_back(spare_box(record_with_key<protocol::SensorOverlapT>(key)));
  });
}

std::optional<protocol::CharacterStateT> character_state(const WorldState& world, Id id) {
  const auto found = world.characters.by_id.find(id);
  if (found == world.characters.by_id.end()) return std::nullopt;
  const Character& character = found->second;
  const Body& body = world.bodies[world.order.find(id)];
  protocol::CharacterStateT state;
  state.body = id;
  state.position = to_protocol(body.position);
  state.velocity = to_protocol(body.linear_velocity);
  state.walk_velocity = to_protocol(character.walk_velocity);
  state.grounded = character.ground_body != 0;
  state.ground_body = character.ground_body;
  state.ground_shape = character.ground_shape;
  state.ground_normal = to_protocol(character.ground_normal);
  state.ground_velocity = to_protocol(character.ground_velocity);
  state.height = height_of(capsule_of(world, body));
  state.crushed = character.crushed;
  return state;
}

Answer plan_answer(const protocol::ReadCharacter& query) {
  return [id = check_id("body", query.body())](const WorldState& world, WorkMeter) {
    const auto state = character_state(world, id);
    if (!state) return not_found_result();
    protocol::QueryResultT result;
    result.character = spare_box(*state);
    return result;
  };
}

}  // namespace reprise
