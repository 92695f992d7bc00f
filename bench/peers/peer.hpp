// What a driver supplies for its engine. The command line, timing and output are shared.
#pragma once

#include <memory>
#include <stdexcept>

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
  /// Of Scene::bodies[body]. The characters follow the bodies.
  virtual BodyState state(std::size_t body) const = 0;

  // For a driver that runs the game scenes.

  virtual void apply(const Command& /*command*/) { no_games(); }
  /// Prints what `bench::time_queries` does.
  virtual void time_queries(std::span<const Query> /*queries*/) { no_games(); }

  // For an engine that can roll back.

  /// Overwrites the bytes, and keeps their memory.
  virtual void save(std::vector<std::byte>& /*bytes*/) const { no_rollback(); }
  virtual void restore(std::vector<std::byte>& /*bytes*/) { no_rollback(); }
  /// Changes a body's speed along x, in m/s, by an impulse.
  virtual void nudge(std::size_t /*body*/, float /*speed*/) { no_rollback(); }

 private:
  [[noreturn]] static void no_games() {
    throw std::runtime_error("this driver runs no scripts and no queries");
  }
  [[noreturn]] static void no_rollback() {
    throw std::runtime_error("--rollback: this engine has no public way to restore a state");
  }
};

/// `threads` includes the one that calls `step`.
std::unique_ptr<Peer> load_peer(const Scene& scene, unsigned threads);

}  // namespace reprise::bench
