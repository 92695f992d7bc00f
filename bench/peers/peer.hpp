// What a driver supplies for its engine. The command line, timing and output are shared.
#pragma once

#include <memory>

#include "scene.hpp"

namespace reprise::bench {

struct BodyState {
  Pose pose;
  Triple linear_velocity;
  Triple angular_velocity;
  bool awake;
};

class Peer {
 public:
  virtual ~Peer() = default;

  /// Throws if the engine dropped any work, such as contacts past a full buffer.
  virtual void step() = 0;
  /// Of Scene::bodies[body].
  virtual BodyState state(std::size_t body) const = 0;
};

/// `threads` includes the one that calls `step`.
std::unique_ptr<Peer> load_peer(const Scene& scene, unsigned threads);

}  // namespace reprise::bench
