#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

constexpr double stool_height_m = 0.45;
/// More would only slow the scenarios down.
constexpr std::size_t most_figures = 2;

/// Clear of the heap, where a figure stands with the stool at its back.
protocol::Vec3 figure_place(const GeneratorContext& context) { return context.place(0, 0, 4); }
protocol::Vec3 stool_place(const GeneratorContext& context, double y) {
  return context.place(0, y, 3.57);
}

protocol::SkinDefT random_skin(Random& random) {
  protocol::SkinDefT skin;
  for (std::uint32_t i = 0; i < 4; ++i) {
    skin.vertices.push_back(random.vector(0.12, {0, 0.95, 0}));
    skin.triangles.emplace_back(i, (i + 1) % 4, (i + 2) % 4);
    skin.weights.emplace_back(i, 0, 1);
    skin.weights.emplace_back(i, std::uint32_t(random.below(14)), random.between(0, 1));
  }
  return skin;
}

protocol::PoseFigureT random_pose(GeneratorContext& context, const protocol::FigureStateT& figure) {
  protocol::PoseFigureT pose;
  pose.figure = figure.id;
  for (const auto& target : figure.targets) {
    protocol::BonePoseT& bone = *pose.bones.emplace_back(boxed(*target));
    bone.position = context.random.vector(0.05, bone.position);
  }
  return pose;
}

}  // namespace

protocol::FigureDefT random_figure(GeneratorContext& context, const protocol::Vec3& place,
                                   bool plain) {
  Random& random = context.random;
  const auto first_id = [&] {
    return ragdoll_ids_of(context.options.id_remainder) + 32 * random.below(1 << 20);
  };
  protocol::FigureDefT figure;
  figure.id = context.free_id();
  figure.first_body = first_id();
  figure.position = boxed(place);
  if (plain) return figure;
  figure.name = "ann";
  figure.facing = boxed(random.vector(1));
  figure.height = random.between(0.8, 2);
  figure.physique = random.pick({protocol::Physique::Average, protocol::Physique::Stocky});
  figure.legs = random.between(0.85, 1.15);
  figure.arms = random.between(0.85, 1.15);
  figure.ankles = random.one_in(2);
  figure.first_joint = first_id();
  figure.knockdown_speed = random.between(0.5, 3);
  figure.gets_up = random.one_in(2);
  figure.skin = boxed(random_skin(random));
  figure.category = random.pick<Id>({3, 5});
  figure.mask = random.pick<Id>({1, 7});
  figure.pose_history_ticks = context.pose_history_ticks();
  return figure;
}

protocol::BodyDefT stool_body(GeneratorContext& context) {
  using Type = protocol::BodyType;
  return body_with(
      context.free_id(), context.random.pick({Type::Static, Type::Kinematic, Type::Dynamic}),
      stool_place(context, stool_height_m / 2), box_shape({0.2, stool_height_m / 2, 0.2}));
}

protocol::FigureDefT figure_at_stool(GeneratorContext& context, bool own_skin) {
  protocol::FigureDefT figure = random_figure(context, figure_place(context), true);
  figure.name = "sitter";
  if (own_skin) figure.skin = boxed(random_skin(context.random));
  return figure;
}

std::vector<protocol::CommandT> draw_create_figure(GeneratorContext& context) {
  std::vector<protocol::CommandT> commands;
  if (context.figures.size() >= most_figures ||
      (!context.figures.empty() && context.random.one_in(3))) {
    protocol::DestroyFigureT destroy;
    destroy.figure = context.figures[context.random.below(context.figures.size())].id;
    commands.push_back(command_of(destroy));
  }
  const protocol::Vec3 place = context.random.one_in(3)
                                   ? context.place_in_heap()
                                   : context.place(context.random.between(-2, 2), 0, 5);
  commands.push_back(command_of(random_figure(context, place, false)));
  return commands;
}

std::vector<protocol::CommandT> draw_figure_orders(GeneratorContext& context) {
  if (context.figures.empty()) return {};
  Random& random = context.random;
  const protocol::FigureStateT& figure = context.figures[random.below(context.figures.size())];
  const auto order = [&](auto action) {
    action.figure = figure.id;
    return command_of(std::move(action));
  };
  protocol::WalkToT walk;
  walk.target = boxed(random.vector(2, figure_place(context)));
  walk.facing = boxed(random.vector(1));
  walk.speed = random.between(0.5, 2);
  protocol::SitT sit;
  sit.seat = boxed(stool_place(context, stool_height_m));
  sit.facing = boxed(protocol::Vec3{0, 0, 1});
  protocol::LieDownT lie;
  lie.head = boxed(protocol::Vec3{-figure.facing.x(), 0, -figure.facing.z()});
  protocol::SetFigureModeT limp, stand;
  stand.mode = protocol::FigureMode::Standing;
  // Each list holds an order and what takes it back, and is cut short at random.
  std::vector<protocol::CommandT> commands;
  // Only one that stands may lie down, and few do.
  const bool lies = figure.mode == protocol::FigureMode::Standing && random.one_in(2);
  switch (lies ? 1 : random.below(4)) {
    case 0:
      commands = {order(sit), order(protocol::StandUpT{}), order(sit)};
      break;
    case 1:
      commands = {order(lie), order(protocol::GetUpT{}), order(walk)};
      break;
    case 2:
      commands = {order(walk), order(limp), order(protocol::GetUpT{})};
      break;
    default:
      commands = {command_of(random_pose(context, figure)), order(stand), order(walk)};
  }
  commands.resize(1 + random.below(commands.size()));
  return commands;
}

}  // namespace reprise::support
