// This header draws a world as lists of lines and triangles, for any renderer to show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "reprise/plain/vectors.hpp"

namespace reprise {

class World;

namespace plain {

/// A colour in sRGB. An alpha of 255 is opaque.
struct DebugColour {
  std::uint8_t red = 0, green = 0, blue = 0, alpha = 255;

  bool operator==(const DebugColour&) const = default;
};

/// A line between two points of the world.
struct DebugLine {
  Vec3 from{}, to{};
  DebugColour colour{};

  bool operator==(const DebugLine&) const = default;
};

/// A triangle whose corners are counter-clockwise seen from outside.
struct DebugTriangle {
  Vec3 a{}, b{}, c{};
  DebugColour colour{};

  bool operator==(const DebugTriangle&) const = default;
};

/// A box along the world's axes, given by its lowest and highest corners. They may be infinite.
struct DebugRegion {
  Vec3 low{}, high{};
};

/// The options that say what `debug_draw` draws.
struct DebugDrawOptions {
  /// Whether to draw shapes as lines.
  bool wire_shapes = true;
  /// Whether to draw shapes as triangles.
  bool solid_shapes = false;
  /// Whether to draw each shape's axis-aligned bounding box.
  bool bounds = false;
  /// Whether to draw each contact point with its normal.
  bool contacts = false;
  /// Whether to draw each joint's two frames, with lines to its bodies.
  bool joints = false;
  /// Whether to draw each dynamic body's axes at its centre of mass.
  bool centres_of_mass = false;
  /// Whether to draw each awake body's linear and angular velocities.
  bool velocities = false;
  /// Whether to draw each character's step height, ground normal and walking velocity.
  bool characters = false;
  /// Whether to draw each vehicle's wheels, with their suspension and ground normals.
  bool wheels = false;

  /// The part of the world to draw, or nothing for all of it. What lies outside costs nothing,
  /// including the rest of a mesh that the region meets.
  std::optional<DebugRegion> region{};
  /// The most lines and the most triangles to give. A million of each take 136 MB.
  std::size_t max_lines = 1'000'000, max_triangles = 1'000'000;
  /// The number of sides of a circle. It is a multiple of 4, from 4 to limits::max_round_sides.
  std::uint32_t round_sides = 16;
  /// The length in metres of a drawn normal or axis.
  double marker_size = 0.25;
};

/// The lists that `debug_draw` fills. Keep them from frame to frame, to use their memory again.
struct DebugDrawing {
  std::vector<DebugLine> lines;
  std::vector<DebugTriangle> triangles;
  /// Whether something was left out because a list had reached its limit.
  bool truncated = false;
};

}  // namespace plain

/// Replaces what `drawing` holds with a picture of the world. Markers such as contacts come first
/// and static shapes last, so those are the first to be left out at a limit. Equal worlds give
/// equal drawings, and drawing changes no result. Throws Error for an option that is out of range.
void debug_draw(const World& world, const plain::DebugDrawOptions& options,
                plain::DebugDrawing& drawing);

}  // namespace reprise
