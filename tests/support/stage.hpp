// What the parts of the generator share.
#pragma once

#include "support/random.hpp"
#include "support/story.hpp"

namespace reprise::support {

/// What exists at some moment of a story.
struct Stage {
  Random random;
  StoryOptions options;
  /// Without the floor.
  std::vector<protocol::BodyState> bodies;
  std::vector<Id> joints, hulls, meshes;
  /// Of any kind, to be used again.
  std::vector<Id> destroyed;
  /// Those still to be dealt, so that a few joints cover them all.
  std::vector<protocol::JointKind> joint_kinds;
  /// Among the bodies.
  std::vector<Id> characters;
  std::vector<protocol::FigureStateT> figures;

  /// Small, scattered, huge or used before. Neither a body, a joint nor geometry has it now.
  Id free_id();
  /// From the middle of the action, on the floor.
  protocol::Vec3 place(double x, double y, double z) const;
  /// Somewhere in the heap of bodies in the middle.
  protocol::Vec3 place_in_heap();
};

// story.cpp
/// Lists on the stage what the world has now. Takes a snapshot.
void take_census(Stage& stage, const World& world);

// random_geometry.cpp
protocol::GeometryKindUnion random_geometry_kind(Random& random, protocol::GeometryKind kind);

// random_definitions.cpp
protocol::GeometryDefT random_geometry(Stage& stage, protocol::GeometryKind kind);
protocol::ShapeDefT random_shape(Stage& stage, protocol::BodyType type);
protocol::BodyDefT random_body(Stage& stage, protocol::BodyType type, const protocol::Vec3& place);
protocol::BodyDefT random_bullet(Stage& stage);
/// Its two frames start together, near `b`.
protocol::JointDefT random_joint(Stage& stage, const protocol::BodyState& a,
                                 const protocol::BodyState& b);

// random_edits.cpp
/// The shape has its kind or geometry already.
void draw_surface(Random& random, protocol::ShapeDefT& shape);
void draw_options(Random& random, protocol::BodyDefT& body);
std::vector<protocol::CommandT> draw_edits(Stage& stage);

// random_joints.cpp
/// Its kind and its thresholds.
void draw_joint_settings(Stage& stage, protocol::JointDefT& joint);
/// `physique` counts through them all, round and round.
protocol::RagdollDefT random_ragdoll(Stage& stage, std::uint64_t physique);
std::vector<protocol::CommandT> draw_ragdoll(Stage& stage);
std::vector<protocol::CommandT> draw_set_joint(Stage& stage);

// random_characters.cpp
protocol::CharacterDefT random_character(Stage& stage, const protocol::Vec3& place);
std::vector<protocol::CommandT> draw_create_character(Stage& stage);
std::vector<protocol::CommandT> draw_move_character(Stage& stage);

// random_game.cpp
/// Players, inputs, the rules' memory and the game's events.
std::vector<protocol::CommandT> draw_game_commands(Stage& stage);

// random_figures.cpp
/// A plain one has every default.
protocol::FigureDefT random_figure(Stage& stage, const protocol::Vec3& place, bool plain);
protocol::BodyDefT stool_body(Stage& stage);
protocol::FigureDefT figure_at_stool(Stage& stage, bool own_skin);
std::vector<protocol::CommandT> draw_create_figure(Stage& stage);
std::vector<protocol::CommandT> draw_figure_orders(Stage& stage);

// random_scene.cpp
protocol::SceneT random_scene(Stage& stage, std::uint64_t seed);

// random_commands.cpp
/// One command, or a few that belong together. Most are valid.
std::vector<protocol::CommandT> random_commands(Stage& stage);
/// Is refused by any world, whatever came before it in its batch.
protocol::CommandT random_bad_command(Stage& stage);

}  // namespace reprise::support
