// A scene's rules for which bodies collide, in the forms that Jolt can apply earliest.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/CollisionGroup.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

#include <algorithm>
#include <vector>

#include "scene.hpp"

namespace reprise::bench {

/// An object layer for each distinct filter, in one tree of static bodies and one of moving ones.
class JoltLayers final : public JPH::BroadPhaseLayerInterface,
                         public JPH::ObjectVsBroadPhaseLayerFilter,
                         public JPH::ObjectLayerPairFilter {
 public:
  JPH::ObjectLayer add(const Body& body) {
    return add_layer({body.type != "static", body.shape.category, body.shape.mask});
  }
  /// The layer of the body that stands for a character in the simulation.
  JPH::ObjectLayer add_inner_body() {
    return add_layer({true, inner_body_category, ~inner_body_category});
  }
  /// The layer in which wheels and characters look for the world. It leaves out inner bodies.
  JPH::ObjectLayer add_probe() { return add_layer({true, 1, ~inner_body_category}); }

  JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
  JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return layers_[layer].tree();
  }
  bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    return layers_[a].meets(layers_[b]);
  }
  bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
    return std::ranges::any_of(layers_, [&](const Layer& other) {
      return other.tree() == tree && other.meets(layers_[layer]);
    });
  }

 private:
  struct Layer {
    bool moving;
    std::uint64_t category, mask;

    bool operator==(const Layer&) const = default;
    JPH::BroadPhaseLayer tree() const { return JPH::BroadPhaseLayer(moving ? 1 : 0); }
    bool meets(const Layer& other) const {
      return (moving || other.moving) && (category & other.mask) && (other.category & mask);
    }
  };

  static constexpr std::uint64_t inner_body_category = std::uint64_t{1} << 63;

  JPH::ObjectLayer add_layer(const Layer& layer) {
    const auto place = std::size_t(std::ranges::find(layers_, layer) - layers_.begin());
    if (place == layers_.size()) layers_.push_back(layer);
    return JPH::ObjectLayer(place);
  }

  std::vector<Layer> layers_;
};

/// Keeps the two bodies of a joint from colliding. A body's group is its place in the scene.
class JoltJointFilter final : public JPH::GroupFilter {
 public:
  explicit JoltJointFilter(const Scene& scene) : partners_(scene.bodies.size()) {
    for (const Joint& joint : scene.joints) {
      if (joint.collide_connected) continue;
      partners_[joint.body_a].push_back(joint.body_b);
      partners_[joint.body_b].push_back(joint.body_a);
    }
  }

  /// A body without joints pays nothing for the filter.
  JPH::CollisionGroup group(std::size_t body) const {
    return {partners_[body].empty() ? nullptr : this, JPH::CollisionGroup::GroupID(body), 0};
  }

  bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
    return std::ranges::count(partners_[a.GetGroupID()], b.GetGroupID()) == 0;
  }

 private:
  std::vector<std::vector<std::size_t>> partners_;
};

}  // namespace reprise::bench
