#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

protocol::BodyState add_to_scene(GeneratorContext& context, protocol::SceneT& scene,
                                 protocol::BodyDefT body) {
  const protocol::BodyState state{body.id, *body.position, {0, 0, 0, 1}, {}, {}, body.type, true};
  if (body.id != context.options.floor_id) context.bodies.push_back(state);
  scene.bodies.push_back(boxed(std::move(body)));
  return state;
}

void add_plain(GeneratorContext& context, protocol::SceneT& scene, protocol::BodyType type,
               const protocol::Vec3& place, protocol::ShapeDefT shape) {
  add_to_scene(context, scene, body_with(context.free_id(), type, place, std::move(shape)));
}

/// The rarer settings go by the seed, so that any eight seeds in a row have them all.
protocol::SettingsT random_settings(Random& random, std::uint64_t seed) {
  protocol::SettingsT settings;
  settings.tick_rate = random.pick({30.0, 30.0, 47.5, 60.0});
  settings.substeps = random.pick({1U, 2U, 4U, 4U, 5U});
  if (random.one_in(2)) settings.gravity = boxed(random.vector(0.5, {0, -10, 0}));
  settings.sleep = seed % 8 != 0;
  settings.continuous = seed % 8 != 7;
  settings.restitution_threshold = random.pick({0.0, 0.5, 1.0});
  settings.restitution_passes = random.pick({1U, 1U, 3U});
  settings.restitution_propagation = seed % 4 == 2;
  settings.continuous_threshold = random.pick({0.5, 0.5, 0.1});
  settings.hit_threshold = random.pick({1.0, 0.2});
  settings.max_bodies = settings.max_joints = settings.max_contacts = 100'000;
  settings.max_geometry_bytes = 100'000'000;
  return settings;
}

protocol::BodyDefT floor_body(const ScenarioOptions& options) {
  const double half = options.floor_half_width_m;
  const auto type =
      options.floor == Floor::Static ? protocol::BodyType::Static : protocol::BodyType::Kinematic;
  protocol::BodyDefT floor =
      body_with(options.floor_id, type, options.origin, box_shape({half, 1, half}));
  floor.shapes[0]->position = boxed(protocol::Vec3{0, -1, 0});
  floor.shapes[0]->category = ~std::uint64_t{0};
  if (options.floor == Floor::MovingKinematic) {
    floor.linear_velocity = boxed(protocol::Vec3{0.2, 0, 0.1});
  }
  return floor;
}

void add_geometry(GeneratorContext& context, protocol::SceneT& scene) {
  using Kind = protocol::GeometryKind;
  for (const Kind kind : {Kind::Hull, Kind::Hull, Kind::Cylinder, Kind::Cone, Kind::Mesh,
                          Kind::HeightField, Kind::Compound}) {
    const bool hull = kind == Kind::Hull || kind == Kind::Cylinder || kind == Kind::Cone;
    scene.geometry.push_back(boxed(random_geometry(context, kind)));
    (hull ? context.hulls : context.meshes).push_back(scene.geometry.back()->id);
  }
}

/// Bodies of every kind, falling on rough ground and through a sensor.
void add_heap(GeneratorContext& context, protocol::SceneT& scene) {
  using Type = protocol::BodyType;
  protocol::ShapeDefT ground;
  ground.geometry = context.random.pick(context.meshes);
  add_plain(context, scene, context.random.pick({Type::Static, Type::Static, Type::Kinematic}),
            context.place(1, 0.05, 0), std::move(ground));
  protocol::ShapeDefT zone = box_shape({0.6, 0.6, 2});
  zone.sensor = true;
  add_plain(context, scene, Type::Static, context.place(-0.5, 0.5, 0), std::move(zone));
  for (int i = 0; i < 18; ++i) {
    const Type type = i < 2 ? Type::Static : i < 4 ? Type::Kinematic : Type::Dynamic;
    add_to_scene(context, scene, random_body(context, type, context.place_in_heap()));
  }
  add_to_scene(context, scene, random_bullet(context));
}

void add_chain(GeneratorContext& context, protocol::SceneT& scene, protocol::BodyState last) {
  for (int i = 0; i < 5; ++i) {
    protocol::BodyDefT body =
        random_body(context, protocol::BodyType::Dynamic, context.place(-2.5 + 0.6 * i, 2, 2));
    body.rotation = nullptr;
    const protocol::BodyState link = add_to_scene(context, scene, std::move(body));
    if (i > 0 || context.random.one_in(2)) {
      scene.joints.push_back(boxed(random_joint(context, last, link)));
      context.joints.push_back(scene.joints.back()->id);
    }
    last = link;
  }
}

/// At rest from the start, around the heap, so that they sleep until something hits them.
void add_stacks(GeneratorContext& context, protocol::SceneT& scene) {
  for (const double x : {-3.5, 3.5}) {
    for (const double z : {-1.0, 1.0}) {
      const int height = context.random.pick({1, 2, 3});
      for (int level = 0; level < height; ++level) {
        add_plain(context, scene, protocol::BodyType::Dynamic,
                  context.place(x, 0.25 + 0.5 * level, z), box_shape({0.4, 0.25, 0.4}));
      }
    }
  }
}

/// One dynamic body with more contacts than the solver has colours.
void add_tray(GeneratorContext& context, protocol::SceneT& scene) {
  add_plain(context, scene, protocol::BodyType::Dynamic, context.place(0, 0.1, -4),
            box_shape({1, 0.1, 1}));
  for (int x = 0; x < 6; ++x) {
    for (int z = 0; z < 6; ++z) {
      add_plain(context, scene, protocol::BodyType::Dynamic,
                context.place(0.3 * x - 0.75, 0.3, 0.3 * z - 4.75),
                context.random.one_in(4) ? sphere_shape(0.1) : box_shape({0.1, 0.1, 0.1}));
    }
  }
}

/// One on the floor and one that drops into the heap.
void add_characters(GeneratorContext& context, protocol::SceneT& scene) {
  for (const protocol::Vec3& place : {context.place(-2, 0, -1.5), context.place_in_heap()}) {
    const Id id = scene.characters.emplace_back(boxed(random_character(context, place)))->id;
    context.bodies.push_back({id, place, {0, 0, 0, 1}, {}, {}, protocol::BodyType::Dynamic, true});
  }
}

/// Its speed is a denormal float, and its position has a negative zero.
void add_drifter(GeneratorContext& context, protocol::SceneT& scene) {
  protocol::BodyDefT body = body_with(context.free_id(), protocol::BodyType::Dynamic,
                                      context.place(0, 8, 0), sphere_shape(0.2));
  if (body.position->z() == 0) *body.position = {body.position->x(), body.position->y(), -0.0};
  body.linear_velocity = boxed(protocol::Vec3{1e-39, -0.0, 0});
  body.linear_damping = 1;
  body.gravity_factor = 0;
  add_to_scene(context, scene, std::move(body));
}

}  // namespace

protocol::SceneT random_scene(GeneratorContext& context, std::uint64_t seed) {
  protocol::SceneT scene;
  scene.settings = boxed(random_settings(context.random, seed));
  scene.settings->revision = context.options.revision;
  scene.ticks = context.options.ticks;
  add_geometry(context, scene);
  const protocol::BodyState floor = add_to_scene(context, scene, floor_body(context.options));
  add_heap(context, scene);
  add_chain(context, scene, floor);
  add_stacks(context, scene);
  add_drifter(context, scene);
  add_characters(context, scene);
  if (seed % 3 == 0) add_tray(context, scene);
  if (seed % 3 == 2) scene.ragdolls.push_back(boxed(random_ragdoll(context, seed / 3)));
  add_to_scene(context, scene, stool_body(context));
  if (seed % 3 != 2) scene.figures.push_back(boxed(figure_at_stool(context, seed % 3 == 1)));
  add_vehicles(context, scene);
  add_game(context, scene);
  return scene;
}

}  // namespace reprise::support
