// Wavefront OBJ, as far as collision needs it.
//
// A mesh's coordinates are part of the world's state, so each must be the double nearest to its
// digits on every platform. tinyobjloader's are not (it sums digits and scales by `pow`), and it
// reads a bad number as 0, so the two statements that matter, `v` and `f`, are read here.
#pragma once

#include <compare>
#include <string_view>

#include "reprise/protocol/definitions_generated.h"

namespace reprise {

/// How a file's coordinates become metres with y up.
struct FileSpace {
  double scale = 1;
  protocol::UpAxis up = protocol::UpAxis::Y;

  /// Throws Error, with the field `scale`, if that is out of range.
  void check() const;
  protocol::Vec3 to_world(double x, double y, double z) const;
  auto operator<=>(const FileSpace&) const = default;
};

/// All objects and groups as one mesh, with the vertices in the file's order. Opens no other file.
/// Throws Error with no field; where a line is at fault, the cause starts with its number.
protocol::MeshT parse_obj(std::string_view bytes, const FileSpace& space = {});

}  // namespace reprise
