#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

Bytes random_bytes(Random& random, std::uint64_t most) {
  Bytes bytes(random.below(most + 1));
  for (std::uint8_t& byte : bytes) byte = std::uint8_t(random.bits());
  return bytes;
}

protocol::DeclareRulesT random_declaration(Random& random) {
  protocol::DeclareRulesT rules;
  rules.name = random.pick({"pit", "kéy"});
  rules.version = std::to_string(random.below(3));
  rules.max_input_bytes = random.pick({0U, 3U, 4U});
  std::uint32_t offset = 0;
  for (const protocol::MemoryFieldType type : protocol::EnumValuesMemoryFieldType()) {
    if (random.one_in(3)) continue;
    protocol::MemoryFieldDefT field;
    field.name = "at" + std::to_string(offset);
    field.type = type;
    field.offset = offset;
    field.count = std::uint32_t(random.below(3));
    field.stride = random.pick({0U, 32U});
    offset += 64;
    rules.fields.push_back(boxed(std::move(field)));
  }
  return rules;
}

protocol::StartGameT random_start(Random& random) {
  protocol::StartGameT start;
  start.parameters = random_bytes(random, 4);
  if (random.one_in(2)) start.seed = random.bits();
  return start;
}

/// Draws from a copy of the source, so that it changes nothing else in the scenario.
void add_game_changes(Random random, std::vector<protocol::CommandT>& commands) {
  if (random.one_in(3)) commands.push_back(command_of(random_declaration(random)));
  if (random.one_in(3)) commands.push_back(command_of(random_start(random)));
  protocol::FinishGameT finish;
  finish.result = random_bytes(random, 4);
  if (random.one_in(3)) commands.push_back(command_of(std::move(finish)));
}

}  // namespace

void add_game(const GeneratorContext& context, protocol::SceneT& scene) {
  Random random = context.random;
  if (context.options.global_commands && context.revision().games && random.one_in(2))
    scene.game = boxed(random_start(random));
}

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
  std::vector<protocol::CommandT> commands{command_of(add), command_of(std::move(input)),
                                           command_of(remove), command_of(std::move(write)),
                                           command_of(event)};
  if (context.revision().games) add_game_changes(random, commands);
  return commands;
}

}  // namespace reprise::support
