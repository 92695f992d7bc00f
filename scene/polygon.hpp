#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "reprise/error.hpp"

namespace reprise {

/// Splits faces into triangles by clipping ears (Meisters, "Polygons Have Ears", 1975). The result
/// is part of a world, so it uses only arithmetic that gives the same bits everywhere.
class PolygonSplitter {
 public:
  explicit PolygonSplitter(std::span<const protocol::Vec3> vertices) : vertices_(vertices) {}

  /// Appends triangles that cover the face and wind as it does, leaving out any with no area. A
  /// convex face becomes a fan from its first corner. One that crosses itself is still split,
  /// though no split of it is right. Throws once all faces together have taken too much work.
  void split(std::span<const std::uint32_t> face, std::vector<protocol::Triangle>& triangles);

 private:
  /// A node in the circular list of remaining corners, projected onto the face's plane.
  struct Corner {
    std::uint32_t vertex = 0;
    double u = 0;
    double v = 0;
    std::size_t previous = 0;
    std::size_t next = 0;
    bool clipped = false;
  };

  void make_ring(std::span<const std::uint32_t> face);
  void project_ring();
  std::size_t find_ear(std::size_t first);
  bool is_blocked(std::size_t tip) const;
  /// Returns a value that is positive at a convex corner.
  double turn_at(std::size_t corner) const;
  void clip(std::size_t tip, std::vector<protocol::Triangle>& triangles);

  std::span<const protocol::Vec3> vertices_;
  std::vector<Corner> ring_;
  /// The corners that were reflex or flat at the start. If any corner lies in an ear, one of these
  /// does.
  std::vector<std::size_t> reflex_corners_;
  std::uint64_t test_count_ = 0;
};

}  // namespace reprise
