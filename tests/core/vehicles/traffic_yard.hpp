// A walled yard with a level in its middle, a plank bridge along one side, and heaps of props and
// ragdolls, for characters and vehicles to be driven through.
#pragma once

#include <filesystem>

#include "core/vehicles/garage.hpp"
#include "reprise/replay/scene.hpp"

namespace reprise::mechanics {

struct Level {
  /// Keys of a geometry. A mesh's file is looked for in `folder`.
  std::string geometry;
  std::filesystem::path folder;
  /// Brings its middle to the origin.
  V shift;
  double half_width;
};

/// Hills that fall to the floor at their rim.
inline Level generated_level(Dice& dice) {
  const double height = dice.between(0.5, 2), wave = dice.between(0.4, 0.9);
  std::string heights;
  for (int j = 0; j <= 24; ++j) {
    for (int i = 0; i <= 24; ++i) {
      const double rim = std::sin(pi * i / 24) * std::sin(pi * j / 24);
      heights += fill("$,", rim * (height * (1 + std::sin(wave * i) * std::cos(wave * j)) / 2 +
                                   dice.between(0, 0.1)));
    }
  }
  return {fill(R"("height_field": {"columns": 25, "rows": 25, "heights": [$]})", heights),
          {},
          {-12, 0, -12},
          12};
}

class TrafficYard {
 public:
  static constexpr std::uint64_t static_category = 2;
  static constexpr double top_speed = 6, walking_speed = 4;
  static constexpr Id first_character = 11, first_plank = 100, first_prop = 200, first_bone = 1000;

  TrafficYard(const Level& level, Dice& dice) : dice_(dice), half_(level.half_width + 14) {
    const std::string scene =
        fill(R"({"geometry": [{"id": 1, $}], "bodies": [{"id": $, "type": "static", "position": $,
                 "shapes": [$]}]})",
             level.geometry, next_static_++, level.shift, geometry(1, fixed));
    lab.world = Scene::from_file(level.folder / "yard.json", scene).make_world();
    add_block({0, -1.001, 0}, {half_, 1, half_});
    for (const double side : {-1.0, 1.0}) {
      add_block({side * (half_ + 1), 20, 0}, {1, 22, half_ + 2});
      add_block({0, 20, side * (half_ + 1)}, {half_ + 2, 22, 1});
    }
    const double bridge_x = level.half_width + 8;
    add_bridge(bridge_x);
    for (int heap = 0; heap < 3; ++heap) {
      const double reach = level.half_width + 2;
      goals.push_back({dice.between(-reach, reach), 0, dice.between(-reach, reach)});
      add_heap(goals.back(), Id(heap));
    }
    for (const Id bone : parts_joined_to(first_bone))
      ragdoll_mass += lab.world.body_info(bone)->mass;
    // The first vehicle and the first character start by crossing the bridge.
    goals.push_back({bridge_x, 0, 13});
    Id id = 1;
    for (Build build : {saloon, kart, saloon.with(Driven::All)}) {
      build.tuning = fill(R"("top_speed": $, "reverse_speed": 4)", top_speed);
      if (id == 3) build.mass = dice.between(2000, 8000);
      const double x = id == 1 ? bridge_x : 8 * (double(id) - 2.5), z = -level.half_width - 5;
      add_vehicle(lab, build, {x, 0, id == 1 ? -13 : z}, {}, id);
      const V feet = id == 1 ? V{bridge_x, deck_height, 0.25} : V{x + 3, 0, z};
      lab.apply(fill(R"({"create_character": {"id": $, "position": $}})", first_character + id - 1,
                     feet));
      vehicles.push_back(id);
      characters.push_back(first_character + id++ - 1);
    }
  }

  /// All the bones of a bone's ragdoll, or any other loose body alone.
  std::vector<Id> parts_joined_to(Id id) const {
    if (id < first_bone) return {id};
    std::vector<Id> bones;
    for (Id bone = id - id % 20; lab.world.body(bone); ++bone) bones.push_back(bone);
    return bones;
  }

  Lab lab;
  std::vector<Id> vehicles, characters;
  /// The heaps, and then the far end of the bridge.
  std::vector<V> goals;
  double ragdoll_mass = 0;

 private:
  static constexpr const char* fixed = R"("category": 2,)";
  static constexpr double deck_height = 1;

  void add_block(V position, V half, Q rotation = {}) {
    lab.add_static(next_static_++, position, box(half, fixed), turned(rotation));
  }

  /// Twelve hinged planks between two ramps.
  void add_bridge(double x) {
    constexpr Id planks = 12;
    constexpr double pitch = 0.5, half_span = planks * pitch / 2, ramp = 6;
    const Id anchor = next_static_;
    lab.add_static(next_static_++, {}, "");
    for (const double side : {-1.0, 1.0}) {
      const Q slope = turn({1, 0, 0}, side * std::asin(deck_height / ramp));
      add_block(V{x, deck_height, side * half_span} + slope * V{0, -0.5, side * ramp / 2},
                {2, 0.5, ramp / 2}, slope);
    }
    const double mass = dice_.between(4, 30), y = deck_height - 0.03;
    for (Id i = 0; i <= planks; ++i) {
      const V hinge{x, y, double(i) * pitch - half_span}, end{0, 0, pitch / 2};
      if (i < planks) {
        lab.add(first_plank + i, hinge + end, box({2, 0.03, 0.45 * pitch}),
                fill(R"("mass": $,)", mass));
      }
      const Q axis = turn({0, 1, 0}, pi / 2);
      lab.add_joint(first_plank + i, i == 0 ? anchor : first_plank + i - 1,
                    i == planks ? anchor : first_plank + i,
                    fill(R"("revolute": {}, "frame_a": {"position": $, "rotation": $},
                            "frame_b": {"position": $, "rotation": $})",
                         i == 0 ? hinge : end, axis, i == planks ? hinge : -1 * end, axis));
    }
  }

  /// The highest surface within a metre and a half.
  double height_near(V place) const {
    double height = 0;
    for (int i = -3; i <= 3; ++i) {
      for (int j = -3; j <= 3; ++j) {
        const auto hit =
            lab.world.cast_ray({place.x + i / 2.0, 30, place.z + j / 2.0}, {0, -31, 0});
        if (hit) height = std::max(height, hit->point.y());
      }
    }
    return height;
  }

  /// Boxes, planks, balls and logs from 0.3 to 40 kg, under a ragdoll.
  void add_heap(V place, Id number) {
    place.y = height_near(place) + 0.6;
    for (int i = 0; i < 18; ++i) {
      const V half = dice_.in_cube(0.05, 0.22);
      const std::string shapes[] = {box(half), box({0.38, 0.02, half.z / 2}), ball(half.x),
                                    capsule(half.x / 2, half.y)};
      const int row = i / 3 % 3, layer = i / 9;
      lab.add(first_prop + 20 * number + Id(i),
              place + 0.8 * V{i % 3 - 1.0, double(layer), row - 1.0}, shapes[i % 4],
              turned(dice_.rotation()) + fill(R"("mass": $,)", std::exp(dice_.between(-1.2, 3.7))));
    }
    lab.apply(fill(R"({"create_ragdoll": {"first_body": $, "position": $}})",
                   first_bone + 20 * number, place + V{0, 1.3, 0}));
  }

  Dice& dice_;
  double half_;
  Id next_static_ = 9000;
};

}  // namespace reprise::mechanics
