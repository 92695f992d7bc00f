#include "world/commands/command_handlers.hpp"
#include "world/operations/checks.hpp"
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
  check_input_size("held", held.size());
  check_input_size("once", once.size());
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

}  // namespace reprise
