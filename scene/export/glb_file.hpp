#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "scene/export/tessellation.hpp"

namespace tinygltf {
class Model;
}

namespace reprise::view {

/// The values of one property over time.
struct AnimationCurve {
  /// The times of the keys, in seconds and in ascending order.
  std::vector<float> times;
  std::vector<float> values;
};

/// One wheel of a vehicle, in the frame of its body.
struct WheelTrack {
  /// The index that `GlbFile::add_mesh` returned.
  int mesh = -1;
  AnimationCurve positions;
  AnimationCurve rotations;
};

/// One body for as long as it keeps its name, its shapes and the sizes of its wheels.
struct Track {
  std::string name;
  std::uint64_t body = 0;
  /// The index that `GlbFile::add_mesh` returned, or -1.
  int mesh = -1;
  AnimationCurve positions;
  AnimationCurve rotations;
  /// The scale is 1 while the body exists, and 0 before and after.
  AnimationCurve scales;
  std::vector<WheelTrack> wheels;
};

struct SkinnedMesh {
  std::string name;
  Triangles triangles;
  /// Each vertex has four bones and four weights.
  std::vector<std::uint16_t> bones;
  std::vector<float> weights;
  /// For each bone: the number of its track, and its place at rest.
  std::vector<int> tracks;
  std::vector<std::array<float, 3>> rest_positions;
};

/// Puts together a binary glTF file with one animation.
class GlbFile {
 public:
  GlbFile();
  ~GlbFile();

  /// Adds a mesh and returns its index, or -1 if there are no triangles.
  int add_mesh(const Triangles& triangles);
  /// Returns the bytes of the file. `name` becomes the name of the scene and the animation.
  std::string finish(const std::string& name, const std::vector<Track>& tracks,
                     const std::vector<SkinnedMesh>& skins);

 private:
  template <class Number>
  int add_accessor(const std::vector<Number>& numbers, int type, int target = 0);
  void add_channel(int node, const char* path, const AnimationCurve& keys, int type);
  /// Adds the node of a Track or a WheelTrack with its motion, and returns its index.
  template <class Moving>
  int add_moving_node(const std::string& name, const Moving& track);
  void add_wheels(std::size_t parent, const Track& track);
  void add_skin(const SkinnedMesh& skinned);

  std::unique_ptr<tinygltf::Model> model_;
};

}  // namespace reprise::view
