// Queries through Jolt's NarrowPhaseQuery, without locks, and asking for no more than Reprise
// gives.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "jolt_shapes.hpp"

namespace reprise::bench {

/// A body's user data is its id. A query's shape is made beforehand, and is not timed.
class JoltQuery {
 public:
  explicit JoltQuery(const Query& query)
      : kind_(query.kind),
        position_(to_jolt(query.pose.position)),
        rotation_(to_jolt(query.pose.rotation)),
        path_(to_jolt(query.translation)) {
    if (kind_ != QueryKind::ray) shape_ = make_shape({}, query.shape);
  }

  void ask(const JPH::PhysicsSystem& system, QueryHits& hits) const {
    if (kind_ == QueryKind::ray) return cast_ray(system, hits);
    if (kind_ == QueryKind::cast) return cast_shape(system, hits);
    JPH::CollideShapeSettings settings;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    OverlappedBodies collector(hits.bodies);
    system.GetNarrowPhaseQueryNoLock().CollideShape(shape_, JPH::Vec3::sOne(), pose(), settings,
                                                    position_, collector);
  }

 private:
  /// Leaves each body at its first hit, so that a mesh does not report every triangle.
  class OverlappedBodies final : public JPH::CollideShapeCollector {
   public:
    explicit OverlappedBodies(std::vector<std::uint64_t>& bodies) : bodies_(bodies) {}

    void OnBody(const JPH::Body& body) override { id_ = body.GetUserData(); }
    void AddHit(const JPH::CollideShapeResult& /*hit*/) override {
      bodies_.push_back(id_);
      ForceEarlyOut();
    }
    void OnBodyEnd() override { ResetEarlyOutFraction(); }

   private:
    std::vector<std::uint64_t>& bodies_;
    std::uint64_t id_ = 0;
  };

  JPH::RMat44 pose() const { return JPH::RMat44::sRotationTranslation(rotation_, position_); }

  /// Reprise's hit always has a normal, which Jolt gives when asked.
  void cast_ray(const JPH::PhysicsSystem& system, QueryHits& hits) const {
    const JPH::RRayCast ray(position_, path_);
    JPH::RayCastResult hit;
    if (!system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit)) return;
    const JPH::Body& body = *system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
    const JPH::Vec3 normal =
        body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
    if (normal.IsNaN()) throw std::runtime_error("a ray's hit has no normal");
    hits.distance_m = hit.mFraction * path_.Length();
    hits.bodies.push_back(body.GetUserData());
  }

  void cast_shape(const JPH::PhysicsSystem& system, QueryHits& hits) const {
    JPH::ShapeCastSettings settings;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    // Its header says that this is faster. It would round a box's corners.
    settings.mUseShrunkenShapeAndConvexRadius = shape_->GetSubType() != JPH::EShapeSubType::Box;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> collector;
    system.GetNarrowPhaseQueryNoLock().CastShape({shape_, JPH::Vec3::sOne(), pose(), path_},
                                                 settings, position_, collector);
    if (!collector.HadHit()) return;
    hits.distance_m = collector.mHit.mFraction * path_.Length();
    hits.bodies.push_back(system.GetBodyInterfaceNoLock().GetUserData(collector.mHit.mBodyID2));
  }

  QueryKind kind_;
  JPH::RVec3 position_;
  JPH::Quat rotation_;
  JPH::Vec3 path_;
  JPH::ShapeRefC shape_;
};

}  // namespace reprise::bench
