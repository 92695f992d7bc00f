#include "support/stage.hpp"

namespace reprise::support {

protocol::CharacterDefT random_character(Stage& stage, const protocol::Vec3& place) {
  Random& random = stage.random;
  protocol::CharacterDefT character;
  character.id = stage.free_id();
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
  return character;
}

std::vector<protocol::CommandT> draw_move_character(Stage& stage) {
  if (stage.characters.empty()) return {};
  protocol::MoveCharacterT action;
  action.body = stage.random.pick(stage.characters);
  if (!stage.random.one_in(5))
    action.velocity = boxed(stage.random.vector(stage.random.pick({0.0, 1.0, 2.0})));
  if (stage.random.one_in(3)) action.jump = stage.random.between(0, 4);
  return {command_of(std::move(action))};
}

std::vector<protocol::CommandT> draw_create_character(Stage& stage) {
  return {command_of(random_character(stage, stage.place_in_heap()))};
}

}  // namespace reprise::support
