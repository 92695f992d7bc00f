#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/mechanics/notation.hpp"
#include "reprise/protocol/definitions_generated.h"

namespace reprise::mechanics {

/// Tells by brute force, in double, whether a segment passes through a triangle of a mesh.
class FaceOracle {
 public:
  explicit FaceOracle(const protocol::Mesh& mesh) {
    const auto vertex = [&](std::uint32_t index) { return read(*mesh.vertices()->Get(index)); };
    for (const protocol::Triangle* triangle : *mesh.triangles()) {
      const V a = vertex(triangle->a()), b = vertex(triangle->b()), c = vertex(triangle->c());
      faces_.push_back({a, b, c, lowest(a, lowest(b, c)), highest(a, highest(b, c))});
    }
  }

  std::optional<std::size_t> crossed(V from, V to) const {
    const V low = lowest(from, to), high = highest(from, to);
    for (const Face& face : faces_) {
      if (low.y > face.high.y || high.y < face.low.y || low.x > face.high.x ||
          high.x < face.low.x || low.z > face.high.z || high.z < face.low.z) {
        continue;
      }
      const V a = face.a - from, b = face.b - from, c = face.c - from, path = to - from;
      const V normal = cross(b - a, c - a);
      if ((dot(normal, a) > 0) == (dot(normal, a - path) > 0)) continue;
      // The line passes every edge on the same side. An edge itself counts, so no seam leaks.
      const auto [least, most] =
          std::minmax({dot(path, cross(a, b)), dot(path, cross(b, c)), dot(path, cross(c, a))});
      if (least >= 0 || most <= 0) return std::size_t(&face - faces_.data());
    }
    return std::nullopt;
  }

 private:
  struct Face {
    V a, b, c, low, high;
  };

  static V lowest(V a, V b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
  static V highest(V a, V b) { return -1 * lowest(-1 * a, -1 * b); }

  std::vector<Face> faces_;
};

}  // namespace reprise::mechanics
