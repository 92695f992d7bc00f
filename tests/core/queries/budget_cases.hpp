// One world that has every kind of shape, and a query for each cost that a client can choose.
#pragma once

#include "core/queries/json_world.hpp"
#include "rollback/verified_message.hpp"
#include "support/objects.hpp"

namespace reprise::mechanics {

/// The JSON texts that `item` makes of the numbers below `count`, each with a comma after it.
inline std::string repeated(int count, const std::function<std::string(int)>& item) {
  std::string text;
  for (int i = 0; i < count; ++i) text += item(i) + ",";
  return text;
}

inline std::string points_on_ball(int count, double radius) {
  Dice dice(1);
  return repeated(count, [&](int) {
    const V point = dice.in_cube(-1, 1);
    return Text((radius / norm(point)) * point).value;
  });
}

inline V grid_place(int i, int side, double step) {
  const int row = i / side;
  return {step * (i % side), 0, step * row};
}

/// A copy of figure 1 as figure 2, with its skin fifty times over.
inline void add_figure_with_large_skin(World& world) {
  const protocol::SkinDefT skin = *world.figure(1, {.skin = true}).value().skin;
  auto figure = parse_json<protocol::FigureDefT>(
      R"({"id": 2, "first_body": 9100, "position": [-502, 0, 0], "skin": {}})");
  for (int copy = 0; copy < 50; ++copy) {
    const auto first = std::uint32_t(figure.skin->vertices.size());
    for (const auto& vertex : skin.vertices) figure.skin->vertices.push_back(vertex);
    for (const auto& t : skin.triangles)
      figure.skin->triangles.emplace_back(first + t.a(), first + t.b(), first + t.c());
    for (const auto& w : skin.weights)
      figure.skin->weights.emplace_back(first + w.vertex(), w.bone(), w.weight());
  }
  world.apply(support::batch_of(support::command_of(std::move(figure))));
}

/// Along x it has figures at -500, a height field from 0, crates on a floor from 500, a compound of
/// hulls from 1000, and a body of many shapes at 1500.
inline World world_of_all_shapes() {
  const std::string heights = repeated(257 * 257, [](int i) {
    const V place = grid_place(i, 257, 1);
    return fmt::format("{:.2f}", std::sin(place.x / 5) * std::cos(place.z / 7));
  });
  const std::string children = repeated(100, [points = points_on_ball(64, 0.8)](int i) {
    return fill(R"({"hull": {"points": [$]}, "position": $})", points, grid_place(i, 10, 2));
  });
  std::string bodies =
      fixed_body(1, {}, geometry(1)) + fixed_body(2, {530, -0.5, 30}, box({40, 0.5, 40})) +
      fixed_body(3, {1000, 0, 0}, geometry(3)) + fixed_body(4, {-500, -0.5, 0}, box({9, 0.5, 9})) +
      fixed_body(5, {-500, 0.22, 3}, box({0.5, 0.22, 0.3})) +
      fixed_body(6, {530, 1, 30}, box({40, 1, 40}, R"("sensor": true)")) +
      fixed_body(7, {1500, 0, 0}, repeated(1000, [](int i) {
                   return fill(R"({"sphere": {"radius": 0.4}, "position": $})",
                               grid_place(i, 30, 1));
                 }));
  bodies += repeated(900, [](int i) {
    return fill(R"({"id": $, "position": $, "shapes": [$]})", 100 + i,
                V{500, 0.5, 0} + grid_place(i, 30, 2), box());
  });
  World world = world_with(fill(R"("geometry": [
      {"id": 1, "height_field": {"columns": 257, "rows": 257, "heights": [$]}},
      {"id": 3, "compound": {"children": [$]}},
      {"id": 4, "hull": {"points": [$]}}],
      "bodies": [$], "figures": [{"id": 1, "first_body": 9000, "position": [-500, 0, 0]}])",
                                heights, children, points_on_ball(128, 12), bodies));
  add_figure_with_large_skin(world);
  run_ticks(world, 2);
  return world;
}

struct BudgetCase {
  BudgetCase(std::string what, std::uint64_t least, const std::string& keys)
      : name(std::move(what)),
        least_work(least),
        bytes(pack_message(parse_json<protocol::QueryT>("{" + keys + "}"))) {}
  const protocol::Query& query() const { return support::root_of<protocol::Query>(bytes); }

  std::string name;
  /// A tenth of a unit for each item that the query must look at, or a unit if it needs a distance
  /// or a record for it. A cost that is not metered falls short of this.
  std::uint64_t least_work;
  Bytes bytes;
};

inline std::vector<BudgetCase> budget_cases() {
  const auto ray = [](V origin, V path, const std::string& more = "") {
    return fill(R"("cast_ray": {"origin": $, "translation": $, $})", origin, path, more);
  };
  const auto cast = [](const std::string& shape, V position, V path) {
    return fill(R"("cast_shape": {"shape": {$, "position": $}, "translation": $})", shape, position,
                path);
  };
  const auto overlap = [](const std::string& shape, V position) {
    return fill(R"("overlap": {"shape": {$, "position": $}})", shape, position);
  };
  const auto closest = [](V point, const std::string& more = "") {
    return fill(R"("closest_point": {"point": $, $})", point, more);
  };
  const auto hull = [](const std::string& points) {
    return fill(R"("hull": {"points": [$]})", points);
  };
  const auto ignoring = [](int count) {
    return fill(R"("filter": {"ignore": [$]})",
                repeated(count, [](int i) { return std::to_string(20'000 + i * 7919 % 1031); }));
  };
  const std::string small = R"("sphere": {"radius": 0.5})", large = R"("geometry": 4)";
  const std::string wide = R"("box": {"half_extents": [128, 1, 128]})";
  Dice dice(2);
  const std::string in_cube =
      repeated(8,
               [](int i) {
                 return Text(V{i & 1 ? 1. : -1., i & 2 ? 1. : -1., i & 4 ? 1. : -1.}).value;
               }) +
      repeated(1016, [&](int) { return Text(dice.in_cube(-0.9, 0.9)).value; });
  const V down{0, -40, 0}, nowhere{0, 900, 0};
  std::vector<BudgetCase> cases{
      {"ray at nothing", 1, ray(nowhere, down)},
      {"ray onto the field", 1, ray({100.3, 20, 100.6}, down)},
      {"ray onto a crate", 1, ray({510, 20, 10}, down)},
      {"ray over the field", 10, ray({0, 0.01, 10.99}, {256, 0, 0})},
      {"ray through crates", 30, ray({490, 0.5, 0}, {99, 0, 0}, R"("max_hits": 99)")},
      {"ray past hulls", 10, ray({990, 0.62, 0.62}, {99, 0, 0})},
      {"ray that ignores many", 100, ray(nowhere, down, ignoring(1024))},
      {"small cast onto the field", 1, cast(small, {100, 20, 100}, down)},
      {"long cast over the field", 100, cast(small, {0, 0.6, 11}, {256, 0, 0})},
      {"wide cast onto the field", 100, cast(wide, {128, 20, 128}, down)},
      {"wide cast within the field", 13'107, cast(wide, {128, 0, 128}, down)},
      {"hull cast onto the field", 1000, cast(large, {100, 30, 100}, down)},
      {"hull cast onto hulls", 50, cast(large, {1010, 30, 10}, down)},
      {"wide cast onto crates", 900, cast(wide, {530, 20, 30}, down)},
      {"wide overlap of the field", 13'107, overlap(wide, {128, 0, 128})},
      {"wide overlap of crates", 900, overlap(wide, {530, 0, 30})},
      {"wide overlap of hulls", 10, overlap(wide, {1020, 0, 20})},
      {"hull of 8 points", 8, overlap(hull(points_on_ball(8, 1)), nowhere)},
      {"hull of 32 points", 32, overlap(hull(points_on_ball(32, 1)), nowhere)},
      {"hull of 128 points", 128, overlap(hull(points_on_ball(128, 1)), nowhere)},
      {"hull of 1,024 points", 1024, overlap(hull(points_on_ball(1024, 1)), nowhere)},
      {"cube of 1,024 points", 100, overlap(hull(in_cube), nowhere)},
      {"disc of 1,024 points", 1024,
       overlap(
           hull(repeated(1024,
                         [&](int i) {
                           return Text(V{std::cos(i), dice.between(0, 1e-3), std::sin(i)}).value;
                         })),
           nowhere)},
      {"point near the field", 1, closest({100, 2, 100})},
      {"point far above the field", 131'072, closest({128, 150, 128})},
      {"all shapes by distance", 1900, closest({1400, 9, 0}, R"("max_hits": 1900)")},
      {"widening with nothing to find", 1000,
       closest({530, 0, 30}, R"("filter": {"static_bodies": false, "dynamic_bodies": false})")},
      {"missing joint", 1, R"("read_joint": {"joint": 77})"},
      {"joint", 1, R"("read_joint": {"joint": 9000})"},
      {"missing character", 1, R"("read_character": {"body": 1})"},
      {"missing vehicle", 1, R"("read_vehicle": {"vehicle": 1})"},
      {"body of many shapes", 20, R"("read_body": {"body": 7})"},
      {"contacts of a floor", 900, R"("read_contacts": {"body": 2})"},
      {"overlaps of a sensor", 450, R"("read_overlaps": {"body": 6})"},
      {"bedroll", 1, R"("bedroll_spot": {"figure": 1, "bedroll": [-505, 0, -4]})"},
  };
  for (const int figure : {1, 2}) {
    const std::uint64_t least = figure == 1 ? 1 : 100;
    const auto add = [&](const char* name, const char* kind, const char* keys) {
      cases.emplace_back(fmt::format("{} of figure {}", name, figure), least,
                         fill(R"("$": {"figure": $, $})", kind, figure, keys));
    };
    add("mesh", "read_figure", R"("mesh": true)");
    add("skin", "read_figure", R"("skin": true)");
    add("seat", "seat_spot", R"("seat": [-500, 0.44, 3], "facing": [0, 0, -1])");
    add("flesh", "farthest_flesh", R"("bone": 0, "direction": [0, 1, 0])");
  }
  return cases;
}

}  // namespace reprise::mechanics
