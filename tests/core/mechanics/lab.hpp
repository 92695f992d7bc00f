// A world that is built and driven by JSON commands, and checks that print what they measured.
#pragma once

#include <gtest/gtest.h>

#include <source_location>

#include "core/mechanics/notation.hpp"
#include "reprise/world.hpp"

namespace reprise::mechanics {

inline constexpr double tick_s = 1.0 / 60;
/// The most that rounding to a float changes a number, as a share of it.
inline constexpr double rounding = 0x1p-24;
inline constexpr Id ground = 1'000'000;

struct Conditions {
  /// Downward.
  double gravity = 10;
  int substeps = 4;
  bool sleep = false;
  bool continuous = true;
  double tick_rate = 60;
  /// Further keys of the settings.
  std::string more;
};

struct Reading {
  V position;
  Q rotation;
  V velocity, spin;
  bool awake;
};

/// Wherever a function takes `more`, that is further keys of the table.
class Lab {
 public:
  explicit Lab(const Conditions& conditions = {});

  /// One batch, as a list without its brackets.
  void apply(const std::string& commands);
  void add(Id id, V position, const std::string& shapes, const std::string& more = "");
  void add_static(Id id, V position, const std::string& shapes, const std::string& more = "");
  /// A box whose top is at y = 0. `material` is keys of its shape.
  void add_ground(const std::string& material = "");
  void add_joint(Id id, Id body_a, Id body_b, const std::string& more);
  /// A hull with a box's corners.
  void add_brick_geometry(Id id, V half);
  /// Two triangles that face up at y = 0.
  void add_sheet_geometry(Id id, double half_side);
  void destroy(Id id);
  void move(Id id, V position);
  void set_velocity(Id id, V linear, V angular = {});
  void step(int ticks = 1);
  /// Goes on with a world loaded from this one's snapshot.
  void reload();

  Reading operator[](Id id) const;

  World world;
};

/// A box asleep on the ground.
inline Lab sleeper() {
  Lab lab({.sleep = true});
  lab.add_ground();
  lab.add(1, {0, 0.5, 0}, box());
  lab.step(60);
  EXPECT_FALSE(lab[1].awake);
  return lab;
}

inline std::string moving(V linear, V angular = {}) {
  return fill(R"("linear_velocity": $, "angular_velocity": $,)", linear, angular);
}
inline std::string turned(Q rotation) { return fill(R"("rotation": $,)", rotation); }
inline std::string surface(double friction, double restitution = 0) {
  return fill(R"("friction": $, "restitution": $,)", friction, restitution);
}

/// The moments of a solid box about its own axes.
inline V box_moments(double mass, V half) {
  const V s = each_times(half, half);
  return (mass / 3) * V{s.y + s.z, s.x + s.z, s.x + s.y};
}

using Where = std::source_location;
void expect_between(const std::string& what, double measured, double low, double high,
                    Where where = Where::current());
void expect_near(const std::string& what, double measured, double expected, double tolerance,
                 Where where = Where::current());
void expect_near(const std::string& what, V measured, V expected, double tolerance,
                 Where where = Where::current());
void expect_at_most(const std::string& what, double measured, double most,
                    Where where = Where::current());

}  // namespace reprise::mechanics
