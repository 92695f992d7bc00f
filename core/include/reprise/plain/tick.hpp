// This header holds what a library of rules sees of the world.
#pragma once

#include <bit>
#include <span>

#include "reprise.h"
#include "reprise/plain/call_definitions.hpp"

namespace reprise::plain {

/// A Tick lets rules read and change the world just before a step. It has the typed calls of a
/// World, and reaches the engine through the rules' table alone.
///
/// A predicted tick may lack a body that the rules expect, and an input may hold anything, so a
/// refusal is no failure. A command then returns false, and a query finds nothing.
class Tick : public CommandCalls<Tick, bool>, public QueryCalls<Tick> {
 public:
  Tick(const reprise_rules_api& api, reprise_world* world) : api_(api), world_(world) {
    api.read_tick(world, &number_);
  }

  /// Returns the number of the tick.
  std::uint64_t number() const { return number_; }
  /// Returns why the last command or query was refused, or null if it was not.
  const char* refusal() const { return refused_ ? api_.last_error() : nullptr; }

  /// Returns the players with their inputs, in ascending id order.
  List<Player> read_players() const {
    return read_all(api_.read_players, [](const reprise_player& player) {
      return Player{player.id, player.joined, player.leaving != 0, span_of(player.held),
                    span_of(player.once)};
    });
  }
  /// Returns the events of the last step.
  List<Event> read_events() const {
    return read_all(api_.read_events, [](const reprise_event& event) {
      return Event{event.tick,
                   EventKind(event.kind),
                   event.body_a,
                   event.body_b,
                   event.shape_a,
                   event.shape_b,
                   event.triangle,
                   std::bit_cast<Vec3>(event.point),
                   std::bit_cast<Vec3>(event.normal),
                   event.speed,
                   event.joint,
                   event.code,
                   event.subject};
    });
  }
  /// Returns a body's pose and velocities, or nothing if there is no such body.
  std::optional<BodyState> body_state(std::uint64_t id) const {
    reprise_body body;
    if (api_.read_body(world_, id, &body, sizeof body) != REPRISE_OK) return std::nullopt;
    return state_of(body);
  }
  /// Returns the poses and velocities of all bodies, in ascending id order.
  List<BodyState> body_states() const { return read_all(api_.read_bodies, state_of); }

  /// Applies a command that is given in the form of C, as `reprise_give` takes it.
  bool give(std::uint32_t action, const void* command) {
    refused_ = api_.give(world_, action, command) != REPRISE_OK;
    return !refused_;
  }
  /// Answers a query that is given in the form of C, as `reprise_ask` takes it.
  const reprise_query_result_t* ask(std::uint32_t kind, const void* query, Scratch&) const {
    const reprise_query_result_t* result = nullptr;
    refused_ = api_.ask(world_, kind, query, &result) != REPRISE_OK;
    return refused_ ? nullptr : result;
  }

 private:
  template <class Item, class Convert>
  List<std::invoke_result_t<Convert, Item>> read_all(reprise_status (*read)(reprise_world*, Item*,
                                                                            size_t, size_t,
                                                                            size_t*),
                                                     Convert convert) const {
    std::size_t count = 0;
    read(world_, nullptr, sizeof(Item), 0, &count);
    List<Item> items(count);
    read(world_, items.data(), sizeof(Item), count, &count);
    List<std::invoke_result_t<Convert, Item>> list;
    list.reserve(count);
    for (const Item& item : items) list.push_back(convert(item));
    return list;
  }

  static std::span<const std::uint8_t> span_of(reprise_bytes bytes) {
    return {static_cast<const std::uint8_t*>(bytes.data), bytes.size};
  }
  static BodyState state_of(const reprise_body& body) {
    return {body.id,
            std::bit_cast<Vec3>(body.position),
            std::bit_cast<Quat>(body.rotation),
            std::bit_cast<Vec3>(body.linear_velocity),
            std::bit_cast<Vec3>(body.angular_velocity),
            BodyType(body.type),
            body.awake != 0};
  }

  const reprise_rules_api& api_;
  reprise_world* world_;
  std::uint64_t number_ = 0;
  mutable bool refused_ = false;
};

}  // namespace reprise::plain
