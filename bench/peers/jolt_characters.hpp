// A scene's characters as Jolt's CharacterVirtual, updated as its header advises.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <array>
#include <cmath>
#include <utility>

#include "jolt_filters.hpp"
#include "jolt_shapes.hpp"

namespace reprise::bench {

class JoltCharacters {
 public:
  /// Without an inner body, other bodies pass through a character. One costs time, so characters
  /// get it only if there are bodies that could hit them.
  void add(const Scene& scene, JPH::PhysicsSystem& system, JoltLayers& layers) {
    if (scene.characters.empty()) return;
    layer_ = layers.add_probe();
    JPH::CharacterVirtualSettings settings;
    settings.mShape = create_shape(JPH::RotatedTranslatedShapeSettings(
        {0, Character::height / 2, 0}, JPH::Quat::sIdentity(),
        new JPH::CapsuleShape(Character::height / 2 - Character::radius, Character::radius)));
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -Character::radius);
    settings.mMaxSlopeAngle = Character::max_slope;
    settings.mMass = Character::mass;
    settings.mMaxStrength = Character::push_force;
    if (std::ranges::count(scene.bodies, "dynamic", &Body::type) > 0) {
      settings.mInnerBodyShape = settings.mShape;
      settings.mInnerBodyLayer = layers.add_inner_body();
    }
    for (const Character& character : scene.characters) {
      settings.mID = JPH::CharacterID::sNextCharacterID();
      walkers_.push_back({new JPH::CharacterVirtual(&settings, to_jolt(character.position),
                                                    JPH::Quat::sIdentity(), &system)});
      walkers_.back().character->SetCharacterVsCharacterCollision(&neighbours_);
    }
  }

  const JPH::CharacterVirtual& operator[](std::size_t place) const {
    return *walkers_[place].character;
  }

  void apply(const MoveCharacter& move) {
    walkers_[move.character].velocity = to_jolt(move.velocity);
    walkers_[move.character].jump = move.jump;
  }

  void update(float tick_s, const JPH::PhysicsSystem& system, JPH::TempAllocator& scratch) {
    if (walkers_.empty()) return;
    JPH::CharacterVirtual::ExtendedUpdateSettings steps;
    steps.mStickToFloorStepDown = {0, -Character::step_height, 0};
    steps.mWalkStairsStepUp = {0, Character::step_height, 0};
    const JPH::Vec3 gravity = system.GetGravity();
    for (auto& cell : cells_) cell.clear();
    for (const Walker& walker : walkers_) {
      cell_at(walker.character->GetPosition(), 0, 0).push_back(walker.character);
    }
    for (Walker& walker : walkers_) {
      JPH::CharacterVirtual& character = *walker.character;
      const JPH::Vec3 ground = character.GetGroundVelocity();
      const float rise = character.GetLinearVelocity().GetY();
      const float jump = std::exchange(walker.jump, 0);
      const bool stands =
          character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround &&
          rise - ground.GetY() < take_off_m_per_s;
      const JPH::Vec3 carried = stands ? ground + JPH::Vec3(0, jump, 0) : JPH::Vec3(0, rise, 0);
      character.SetLinearVelocity(carried + walker.velocity + tick_s * gravity);
      find_neighbours(character);
      character.ExtendedUpdate(tick_s, gravity, steps,
                               system.GetDefaultBroadPhaseLayerFilter(layer_),
                               system.GetDefaultLayerFilter(layer_), {}, {}, scratch);
    }
  }

 private:
  struct Walker {
    JPH::Ref<JPH::CharacterVirtual> character;
    JPH::Vec3 velocity = JPH::Vec3::sZero();
    float jump = 0;
  };

  static constexpr float take_off_m_per_s = 0.1F;
  /// Characters whose centres are farther apart than this cannot meet within a tick.
  static constexpr float cell_m = 1.25F;
  static constexpr unsigned cells_across = 64;

  /// The grid wraps around.
  std::vector<JPH::CharacterVirtual*>& cell_at(JPH::RVec3Arg position, int dx, int dz) {
    const auto line = [](float place, int offset) {
      return unsigned(int(std::floor(place / cell_m)) + offset) % cells_across;
    };
    return cells_[cells_across * line(position.GetX(), dx) + line(position.GetZ(), dz)];
  }

  /// Jolt's own list tests every character against every other, and its header advises a spatial
  /// structure for many. So the list holds only those near the one that is about to move.
  void find_neighbours(const JPH::CharacterVirtual& character) {
    const JPH::RVec3 position = character.GetPosition();
    neighbours_.mCharacters.clear();
    for (int cell = 0; cell < 9; ++cell) {
      for (JPH::CharacterVirtual* other : cell_at(position, cell / 3 - 1, cell % 3 - 1)) {
        const JPH::Vec3 apart = (other->GetPosition() - position) * JPH::Vec3(1, 0, 1);
        if (other != &character && apart.LengthSq() < cell_m * cell_m) neighbours_.Add(other);
      }
    }
  }

  JPH::ObjectLayer layer_ = 0;
  JPH::CharacterVsCharacterCollisionSimple neighbours_;
  std::vector<Walker> walkers_;
  std::array<std::vector<JPH::CharacterVirtual*>, std::size_t{cells_across} * cells_across> cells_;
};

}  // namespace reprise::bench
