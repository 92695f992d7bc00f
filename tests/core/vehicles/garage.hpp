// Vehicles of many builds, each given only a body and its wheels.
#pragma once

#include <vector>

#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {

inline constexpr double earth_gravity = 9.81;
/// The id of the vehicle under test, and of its chassis.
inline constexpr Id car = 1;

enum class Driven : std::uint8_t { Front, Rear, All, Unstated };

/// A box on wheels whose centres are level with its floor.
struct Build {
  std::string name;
  /// 0 leaves the box at the default density.
  double mass;
  V half;
  double radius;
  /// From front to back: the z of each axle, and half of its track, which is 0 for one wheel.
  std::vector<std::pair<double, double>> axles;
  Driven driven = Driven::Rear;
  /// Keys of the tuning.
  std::string tuning{};

  double ride_height() const { return half.y + radius; }
  Build with(Driven wheels) const {
    return {fill("$, drive $", name, int(wheels)), mass, half, radius, axles, wheels, tuning};
  }
  Build tuned(const std::string& keys) const {
    return {name + ", " + keys, mass, half, radius, axles, driven, keys};
  }
};

inline const Build saloon{"saloon", 1200, {0.9, 0.3, 2}, 0.33, {{1.4, 0.8}, {-1.4, 0.8}}};
inline const Build kart{"kart", 100, {0.5, 0.1, 0.8}, 0.13, {{0.55, 0.5}, {-0.55, 0.5}}};
inline const Build lorry{
    "lorry", 20'000, {1.25, 1.4, 4.5}, 0.5, {{3.2, 1.05}, {-1.9, 1.05}, {-3.2, 1.05}}};
inline const Build tall_box{"tall box", 0, {0.8, 1.2, 1.5}, 0.35, {{1.1, 0.7}, {-1.1, 0.7}}};

inline std::vector<Build> every_build() {
  const Build carrier{
      "eight wheels", 14'000, {1.3, 0.9, 4}, 0.55, {{3, 1.1}, {1, 1.1}, {-1, 1.1}, {-3, 1.1}}};
  return {saloon,
          saloon.with(Driven::Front),
          saloon.with(Driven::Unstated).tuned(R"("ray_wheels": true)"),
          kart,
          kart.with(Driven::Front),
          lorry,
          lorry.with(Driven::Front),
          tall_box,
          tall_box.with(Driven::Front),
          tall_box.with(Driven::All),
          carrier,
          carrier.with(Driven::Front),
          {"nose-heavy van", 2500, {0.95, 0.9, 2.6}, 0.35, {{0.9, 0.85}, {-2.2, 0.85}}},
          {"tail-heavy coupe", 1100, {0.85, 0.3, 2}, 0.3, {{1.7, 0.75}, {-0.8, 0.75}}},
          {"tricycle", 400, {0.6, 0.6, 1.2}, 0.25, {{1, 0}, {-0.8, 0.55}}},
          {"motorcycle", 220, {0.15, 0.4, 0.9}, 0.3, {{0.7, 0}, {-0.7, 0}}}};
}

/// Stands the vehicle on the ground at `place`, as body and vehicle `id`.
inline void add_vehicle(Lab& lab, const Build& build, V place = {}, Q rotation = {}, Id id = car) {
  lab.add(id, place + rotation * V{0, build.ride_height(), 0}, box(build.half),
          turned(rotation) + (build.mass > 0 ? fill(R"("mass": $,)", build.mass) : ""));
  std::string wheels;
  for (const auto& [z, half_track] : build.axles) {
    const bool front = z == build.axles.front().first, rear = z == build.axles.back().first;
    const bool drives =
        build.driven == Driven::All || (build.driven == Driven::Front ? front : rear);
    const std::string roles =
        build.driven == Driven::Unstated ? "" : fill(R"("steers": $, "drives": $)", front, drives);
    for (const double side : {1.0, -1.0}) {
      if (side < 0 && half_track == 0) continue;
      wheels += fill(R"({"position": $, "radius": $, $},)", V{side * half_track, -build.half.y, z},
                     build.radius, roles);
    }
  }
  lab.apply(fill(R"({"create_vehicle": {"id": $, "body": $, "wheels": [$], "tuning": {$}}})", id,
                 id, wheels, build.tuning));
}

inline void drive(Lab& lab, const std::string& controls, Id id = car) {
  lab.apply(fill(R"({"drive_vehicle": {"vehicle": $, $}})", id, controls));
}

/// A plain that no test drives off. `material` is keys of its shape.
inline Lab plain(double tick_rate = 60, const std::string& material = "", Q tilt = {}) {
  Lab lab({.gravity = earth_gravity, .sleep = true, .tick_rate = tick_rate});
  lab.add_static(ground, tilt * V{0, -1, 0}, box({3000, 1, 3000}, material), turned(tilt));
  return lab;
}

/// Steps for so long, and calls `watch` after each tick.
inline void run_for(Lab& lab, double seconds, const std::function<void()>& watch = [] {}) {
  for (auto ticks = std::lround(seconds * lab.world.settings().tick_rate); ticks > 0; --ticks) {
    lab.step();
    watch();
  }
}

/// The angle between a body's top and the vertical.
inline double lean_of(const Reading& body) {
  return std::acos(std::clamp((body.rotation * V{0, 1, 0}).y, -1.0, 1.0));
}

/// The highest of the values that it is shown, and the case that gave it.
struct Worst {
  double value = -1e300;
  std::string where;

  void see(double measured, const std::string& name) {
    if (!(measured <= value)) *this = {measured, name};
  }
  void expect_at_most(const std::string& what, double most, Where line = Where::current()) const {
    mechanics::expect_at_most(what + " (" + where + ")", value, most, line);
  }
};

}  // namespace reprise::mechanics
