#include "support/generator_context.hpp"

namespace reprise::support {

protocol::CharacterDefT random_character(GeneratorContext& context, const protocol::Vec3& place) {
  Random& random = context.random;
  protocol::CharacterDefT character;
  character.id = context.free_id();
  if (random.one_in(2)) character.name = "walker";
  character.position = boxed(place);
  character.radius = random.between(0.15, 0.35);
  character.height = 2 * character.radius + random.pick({0.0, 0.5, 1.2});
  character.mass = random.pick({5.0, 70.0, 500.0});
  character.max_slope = random.pick({0.0, 0.6, 1.5});
  character.step_height = random.pick({0.0, 0.3});
  character.push_force = random.pick({0.0, 300.0, 5000.0});
  character.gravity_factor = random.pick({1.0, 2.0});
  character.category = random.pick<std::uint64_t>({1, 3});
  character.mask = random.pick<std::uint64_t>({1, ~std::uint64_t{0}});
  character.pose_history_ticks = context.pose_history_ticks();
  return character;
}

std::vector<protocol::CommandT> draw_move_character(GeneratorContext& context) {
  if (context.characters.empty()) return {};
  protocol::MoveCharacterT action;
  action.body = context.random.pick(context.characters);
  if (!context.random.one_in(5))
    action.velocity = boxed(context.random.vector(context.random.pick({0.0, 1.0, 2.0})));
  if (context.random.one_in(3)) action.jump = context.random.between(0, 4);
  if (context.revision().character_heights && context.random.one_in(2))
    action.height = context.random.pick({0.7, 1.0, 1.8, 3.0});
  return {command_of(std::move(action))};
}

std::vector<protocol::CommandT> draw_create_character(GeneratorContext& context) {
  return {command_of(random_character(context, context.place_in_heap()))};
}

}  // namespace reprise::support
