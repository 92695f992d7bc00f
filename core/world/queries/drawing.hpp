// Debug drawing. drawing.cpp chooses what is drawn, and the other two files draw it.
#pragma once

#include "geometry/tessellation.hpp"
#include "reprise/debug_draw.hpp"
#include "world/state/world_state.hpp"

namespace reprise::drawing {

using Colour = plain::DebugColour;

/// Where the lines and triangles go, so that C's arrays are filled with no copy between.
struct Output {
  FunctionRef<void(const plain::DebugLine&)> line;
  FunctionRef<void(const plain::DebugTriangle&)> triangle;
};

/// Throws Error for an option that is out of range.
void check_options(const plain::DebugDrawOptions& options);
/// Takes checked options, and returns whether something was left out at a limit. It refreshes the
/// broad phase's trees, as a query does, and writes nothing else.
bool draw_world(WorldState& world, const plain::DebugDrawOptions& options, const Output& output);

/// A frame anywhere in the world.
struct Placement {
  Position origin;
  Quat rotation;

  Position to_world(Position local) const {
    const Quaternion<double> wide{rotation.x, rotation.y, rotation.z, rotation.w};
    return origin + rotate(wide, local);
  }
  Placement operator*(const Transform& inner) const {
    return {to_world(convert<double>(inner.position)), rotation * inner.rotation};
  }
};

inline Placement placement_of(const Body& body) { return {body.position, body.rotation}; }

/// Canvas holds one drawing's options, and keeps it within its limits.
class Canvas {
 public:
  Canvas(const plain::DebugDrawOptions& given, const Output& output, Tessellation& scratch);

  void line(Position from, Position to, Colour colour);
  void triangle(Position a, Position b, Position c, Colour colour);
  /// These two draw what `piece` holds.
  void outline(const Placement& placement, Colour colour);
  void surface(const Placement& placement, Colour colour);

  /// Whether a box, or a point, reaches into the region. Everything does if there is none.
  bool sees(Position low, Position high) const;
  bool sees(Position point) const { return sees(point, point); }
  bool sees(const Aabb& box) const {
    return sees(convert<double>(box.low), convert<double>(box.high));
  }
  /// Each of these is true until an item has been left out.
  bool takes_lines() const { return line_count_ <= options.max_lines; }
  bool takes_triangles() const { return triangle_count_ <= options.max_triangles; }

  const plain::DebugDrawOptions& options;
  const Tessellator tessellator;
  /// The primitive or hull that is being drawn.
  Tessellation& piece;
  /// The corners of the region, which are finite.
  Position region_low, region_high;

 private:
  Output output_;
  std::size_t line_count_ = 0, triangle_count_ = 0;
};

void draw_shape(const WorldState& world, const Shape& shape, Canvas& canvas);
void draw_bounds(const Shape& shape, Canvas& canvas);

void draw_contact(const WorldState& world, const Pair& pair, Canvas& canvas);
void draw_joint(const WorldState& world, const JointSlot& joint, Canvas& canvas);
/// Draws those that the options ask for: its centre of mass, velocities, character and wheels.
void draw_body_markers(const WorldState& world, const Body& body, Canvas& canvas);

}  // namespace reprise::drawing
