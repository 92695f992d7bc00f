#include "recording/stored_states.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace reprise {
namespace {

template <class Struct>
Struct or_zero(const Struct* value) {
  return value != nullptr ? *value : Struct();
}

/// The generated struct zeroes its padding.
auto state_bits(const protocol::BodyState& state) {
  return std::bit_cast<std::array<std::uint64_t, sizeof state / sizeof(std::uint64_t)>>(state);
}

}  // namespace

void StoredStates::reset(const protocol::Snapshot& keyframe) {
  bodies_.clear();
  if (keyframe.bodies() == nullptr) return;
  for (const protocol::BodyRecord* body : *keyframe.bodies()) {
    bodies_[body->id()] = {{body->id(), or_zero(body->position()), or_zero(body->rotation()),
                            or_zero(body->linear_velocity()), or_zero(body->angular_velocity()),
                            body->type(), body->awake()},
                           flatbuffers::GetString(body->name())};
  }
}

void StoredStates::add(const protocol::TickStates& difference) {
  if (difference.removed_bodies() != nullptr) {
    for (const Id id : *difference.removed_bodies()) bodies_.erase(id);
  }
  if (difference.bodies() != nullptr) {
    for (const protocol::BodyState* body : *difference.bodies()) bodies_[body->id()].state = *body;
  }
  if (difference.names() == nullptr) return;
  for (const protocol::BodyName* named : *difference.names()) {
    const auto found = bodies_.find(named->id());
    if (found != bodies_.end()) found->second.name = flatbuffers::GetString(named->name());
  }
}

flatbuffers::Offset<protocol::TickStates> StoredStates::advance_to(
    const World& world, bool had_commands, flatbuffers::FlatBufferBuilder& builder) {
  protocol::TickStatesT difference;
  difference.digest = world.digest();
  auto known = bodies_.begin();
  const auto remove_below = [&](Id id) {
    for (; known != bodies_.end() && known->first < id; known = bodies_.erase(known)) {
      difference.removed_bodies.push_back(known->first);
    }
  };
  for (const protocol::BodyState& state : world.bodies()) {
    remove_below(state.id());
    const bool is_new = known == bodies_.end() || known->first != state.id();
    if (is_new) known = bodies_.emplace_hint(known, state.id(), Body());
    Body& body = (known++)->second;
    if (state_bits(body.state) != state_bits(state))
      difference.bodies.push_back(body.state = state);
    if ((is_new || had_commands) && body.name != world.body_name(state.id())) {
      auto& named = *difference.names.emplace_back(std::make_unique<protocol::BodyNameT>());
      named.id = state.id();
      named.name = body.name = world.body_name(state.id());
    }
  }
  remove_below(~Id{0});
  for (const protocol::EventT& event : world.events()) {
    difference.events.push_back(std::make_unique<protocol::EventT>(event));
  }
  return protocol::TickStates::Pack(builder, &difference);
}

std::vector<protocol::BodyState> StoredStates::bodies() const {
  std::vector<protocol::BodyState> states;
  states.reserve(bodies_.size());
  for (const auto& [id, body] : bodies_) states.push_back(body.state);
  return states;
}

std::string_view StoredStates::name(Id id) const {
  const auto found = bodies_.find(id);
  return found == bodies_.end() ? std::string_view() : found->second.name;
}

}  // namespace reprise
