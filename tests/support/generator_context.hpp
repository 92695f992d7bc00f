// What the parts of the generator share.
#pragma once

#include "core/revisions/revisions.hpp"
#include "support/random.hpp"
#include "support/random_scenario.hpp"

namespace reprise::support {

/// The random source of a scenario, and what exists in its world at some moment.
struct GeneratorContext {
  Random random;
  ScenarioOptions options;
  /// Every body but the floor.
  std::vector<protocol::BodyState> bodies;
  std::vector<Id> joints, hulls, meshes;
  /// Destroyed ids of any kind, to be used again.
  std::vector<Id> destroyed;
  /// The kinds not yet used, so that a few joints cover them all.
  std::vector<protocol::JointKind> joint_kinds;
  /// The bodies that are characters.
  std::vector<Id> characters;
  std::vector<protocol::FigureStateT> figures;
  std::vector<Id> vehicles;

  /// Ask it before drawing a feature that some revision lacks.
  const Revision& revision() const { return *find_revision(options.revision); }
  /// An id that no body, joint or geometry has now: small, scattered, huge or used before.
  Id free_id();
  /// A position, given relative to the point of the floor at the middle of the bodies.
  protocol::Vec3 place(double x, double y, double z) const;
  /// Somewhere in the heap of bodies in the middle.
  protocol::Vec3 place_in_heap();
  /// A value for `pose_history_ticks`, which is often 0. It changes no motion, so it is drawn from
  /// a copy of the source, and a scenario moves alike with and without it.
  std::uint32_t pose_history_ticks() const {
    return revision().pose_histories ? Random(Random(random).bits()).pick({0U, 0U, 0U, 1U, 4U}) : 0;
  }
};

// random_scenario.cpp
/// Fills the lists of the context with what the world has now. It takes a snapshot to do so.
void refresh_context(GeneratorContext& context, const World& world);

// random_geometry.cpp
protocol::GeometryKindUnion random_geometry_kind(Random& random, protocol::GeometryKind kind,
                                                 const Revision& revision);

// random_definitions.cpp
protocol::GeometryDefT random_geometry(GeneratorContext& context, protocol::GeometryKind kind);
protocol::ShapeDefT random_shape(GeneratorContext& context, protocol::BodyType type);
protocol::BodyDefT random_body(GeneratorContext& context, protocol::BodyType type,
                               const protocol::Vec3& place);
protocol::BodyDefT random_bullet(GeneratorContext& context);
/// Its two frames start together, near `b`.
protocol::JointDefT random_joint(GeneratorContext& context, const protocol::BodyState& a,
                                 const protocol::BodyState& b);

// random_edits.cpp
/// The shape has its kind or geometry already.
void draw_surface(Random& random, protocol::ShapeDefT& shape);
void draw_options(Random& random, protocol::BodyDefT& body);
std::vector<protocol::CommandT> draw_edits(GeneratorContext& context);

// random_joints.cpp
/// Its kind and its thresholds.
void draw_joint_settings(GeneratorContext& context, protocol::JointDefT& joint);
/// `physique` counts through them all, round and round.
protocol::RagdollDefT random_ragdoll(GeneratorContext& context, std::uint64_t physique);
std::vector<protocol::CommandT> draw_ragdoll(GeneratorContext& context);
std::vector<protocol::CommandT> draw_set_joint(GeneratorContext& context);

// random_characters.cpp
protocol::CharacterDefT random_character(GeneratorContext& context, const protocol::Vec3& place);
std::vector<protocol::CommandT> draw_create_character(GeneratorContext& context);
std::vector<protocol::CommandT> draw_move_character(GeneratorContext& context);

// random_game.cpp
void add_game(const GeneratorContext& context, protocol::SceneT& scene);
/// Players, inputs, the rules' memory, and the game's events, declaration, start and finish.
std::vector<protocol::CommandT> draw_game_commands(GeneratorContext& context);

// random_figures.cpp
/// A plain one has every default.
protocol::FigureDefT random_figure(GeneratorContext& context, const protocol::Vec3& place,
                                   bool plain);
protocol::BodyDefT stool_body(GeneratorContext& context);
protocol::FigureDefT figure_at_stool(GeneratorContext& context, bool own_skin);
std::vector<protocol::CommandT> draw_create_figure(GeneratorContext& context);
std::vector<protocol::CommandT> draw_figure_orders(GeneratorContext& context);

// random_vehicles.cpp
/// One that is parked on a loose board, and one that drops into the heap.
void add_vehicles(GeneratorContext& context, protocol::SceneT& scene);
std::vector<protocol::CommandT> draw_vehicle_commands(GeneratorContext& context);

// random_scene.cpp
protocol::SceneT random_scene(GeneratorContext& context, std::uint64_t seed);

// random_commands.cpp
/// One command, or a few that belong together. Most are valid.
std::vector<protocol::CommandT> random_commands(GeneratorContext& context);
/// Is refused by any world, whatever came before it in its batch.
protocol::CommandT random_bad_command(GeneratorContext& context);

}  // namespace reprise::support
