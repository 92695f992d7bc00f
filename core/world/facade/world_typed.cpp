// The part of reprise::World that the typed calls go through.
#include "reprise/plain/call_definitions.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"
#include "world/typed/packing.hpp"
#include "world/typed/results.hpp"

namespace reprise {
namespace {

World world_with(const plain::Settings& settings, WorldOptions options) {
  plain::Scratch scratch;
  PackedBytes bytes;
  const auto* given = plain::internal::ToC<false>{scratch}.items<reprise_settings_t>(&settings, 1);
  return World(&pack_settings(given, bytes), std::move(options));
}

}  // namespace

World::World(const plain::Settings& settings, WorldOptions options)
    : World(world_with(settings, std::move(options))) {}

const reprise_query_result_t* World::ask(std::uint32_t kind, const void* question,
                                         plain::Scratch& scratch) const {
  PackedBytes bytes;
  return WorldAccess::ask(*this, pack_query(kind, question, bytes), scratch);
}

plain::Pose World::pose(Id id) const {
  const std::optional<plain::BodyState> state = body_state(id);
  if (!state) refuse("id", "there is no body " + std::to_string(id), ErrorCode::NotFound);
  return {state->position, state->rotation};
}

std::optional<plain::BodyState> World::body_state(Id id) const {
  const std::optional<protocol::BodyState> state = body(id);
  return state ? std::optional(to_plain(*state)) : std::nullopt;
}

plain::List<plain::BodyState> World::body_states() const {
  const WorldState& state = parts_->state();
  plain::List<plain::BodyState> states;
  states.reserve(state.bodies.size());
  state.order.for_each([&](Index slot) { states.push_back(*body_state(state.bodies[slot].id)); });
  return states;
}

plain::Settings World::read_settings() const {
  plain::Scratch scratch;
  const protocol::SettingsT own = settings();
  plain::Settings copy;
  plain::internal::FromC::fill(
      copy, *plain::internal::ToC<false>{scratch}.items<reprise_settings_t>(&own, 1));
  return copy;
}

plain::List<plain::Event> World::read_events() const {
  plain::List<plain::Event> list;
  list.reserve(events().size());
  for (const protocol::EventT& event : events()) list.push_back(to_plain(event));
  return list;
}

plain::List<plain::Player> World::read_players() const {
  plain::List<plain::Player> list;
  list.reserve(players().size());
  for (const protocol::PlayerT& player : players())
    list.push_back({player.id, player.joined, player.leaving, player.held, player.once});
  return list;
}

}  // namespace reprise
