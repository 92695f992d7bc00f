#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

Bytes random_bytes(Random& random, std::uint64_t most) {
  Bytes bytes(random.below(most + 1));
  for (std::uint8_t& byte : bytes) byte = std::uint8_t(random.bits());
  return bytes;
}

}  // namespace

std::vector<protocol::CommandT> draw_game_commands(GeneratorContext& context) {
  if (!context.options.global_commands) return {};
  Random& random = context.random;
  const Id player = 1 + random.below(3);
  protocol::AddPlayerT add;
  add.player = player;
  protocol::SetInputT input;
  input.player = player;
  input.held = random_bytes(random, 4);
  input.once = random_bytes(random, 2);
  protocol::RemovePlayerT remove;
  remove.player = 1 + random.below(9);
  protocol::WriteMemoryT write;
  if (random.one_in(2)) write.size = std::uint32_t(random.below(64));
  write.offset = std::uint32_t(random.below(16));
  write.bytes = random_bytes(random, 16);
  protocol::RaiseEventT event;
  event.code = random.below(3);
  event.subject = random.below(3);
  return {command_of(add), command_of(std::move(input)), command_of(remove),
          command_of(std::move(write)), command_of(event)};
}

}  // namespace reprise::support
