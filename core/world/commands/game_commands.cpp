#include "world/commands/command_handlers.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/game_tables.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// The command outlives its batch's edits.
std::span<const std::uint8_t> bytes_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
  return {bytes == nullptr ? nullptr : bytes->data(), size_of(bytes)};
}

std::uint64_t check_whole(std::string_view field, std::uint64_t value) {
  return value == 0 ? 0 : check_id(field, value);
}

}  // namespace

Edit plan(const protocol::AddPlayer& command, BatchValidator& validator) {
  validator.add_player(command.player());
  return [id = command.player()](WorldState& world) {
    Player& player = *world.players.emplace(place_of_player(world.players, id));
    player.id = id;
    player.joined = world.tick;
  };
}

Edit plan(const protocol::RemovePlayer& command, BatchValidator& validator) {
  validator.require_player(command.player());
  return [id = command.player()](WorldState& world) {
    find_player(world.players, id)->leaving = true;
  };
}

Edit plan(const protocol::SetInput& command, BatchValidator& validator) {
  validator.require_player(command.player());
  const auto held = bytes_of(command.held());
  const auto once = bytes_of(command.once());
  check_declared_input("held", held.size(), validator.max_input_bytes());
  check_declared_input("once", once.size(), validator.max_input_bytes());
  return [id = command.player(), held, once](WorldState& world) {
    Player& player = *find_player(world.players, id);
    player.held.assign(held.begin(), held.end());
    player.once.assign(once.begin(), once.end());
  };
}

Edit plan(const protocol::WriteMemory& command, BatchValidator& validator) {
  const auto bytes = bytes_of(command.bytes());
  const std::size_t size = validator.use_memory(command.size(), command.offset(), bytes.size());
  return [size, offset = command.offset(), bytes](WorldState& world) {
    write_memory(world, size, offset, bytes);
  };
}

Edit plan(const protocol::RaiseEvent& command, BatchValidator&) {
  Event event{EventKind::Game};
  event.code = check_whole("code", command.code());
  event.subject = check_whole("subject", command.subject());
  return [event](WorldState& world) { world.pending_events.push_back(event); };
}

Edit plan(const protocol::DeclareRules& command, BatchValidator& validator) {
  require_feature("", validator.revision(), &Revision::games);
  const auto rules = std::make_shared<const RulesInfo>(read_rules_info(command));
  validator.set_max_input_bytes(input_limit(*rules));
  return [rules](WorldState& world) {
    GameInfo game = game_in(world.game);
    game.rules = *rules;
    world.game = store_game(std::move(game));
    for (Player& player : world.players) {
      if (player.held.size() > input_limit(*rules)) player.held.clear();
      if (player.once.size() > input_limit(*rules)) player.once.clear();
    }
  };
}

Edit plan(const protocol::StartGame& command, BatchValidator& validator) {
  const auto parameters = bytes_of(command.parameters());
  check_game_start(validator.revision(), parameters.size());
  return [parameters, seed = command.seed()](WorldState& world) {
    GameInfo game = game_in(world.game);
    if (!parameters.empty()) game.parameters.assign(parameters.begin(), parameters.end());
    game.seed = seed.value_or(game.seed);
    game.start_tick = world.tick;
    game.result.reset();
    world.game = store_game(std::move(game));
  };
}

Edit plan(const protocol::FinishGame& command, BatchValidator& validator) {
  require_feature("", validator.revision(), &Revision::games);
  const auto result = bytes_of(command.result());
  check_game_bytes("result", result.size());
  return [result](WorldState& world) {
    if (game_in(world.game).result) return;
    GameInfo game = game_in(world.game);
    game.result = GameResult{world.tick, {result.begin(), result.end()}};
    world.game = store_game(std::move(game));
  };
}

}  // namespace reprise
