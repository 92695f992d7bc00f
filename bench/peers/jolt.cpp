// Jolt Physics as a peer. Whatever a scene does not state is Jolt's default: its solver's
// iterations, its convex radius, its sleep thresholds and its discrete motion quality.

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

#include <cstring>
#include <stdexcept>
#include <tuple>

#include "jolt_filters.hpp"
#include "peer.hpp"

namespace reprise::bench {
namespace {

/// Above what the densest heap needs. A step that runs out is an error.
constexpr JPH::uint pairs_per_body = 16;
constexpr JPH::uint contacts_per_body = 8;
/// Jolt takes all its contacts from the scratch memory at once, at under a kilobyte each.
constexpr std::size_t scratch_bytes_per_body = std::size_t{2048} * contacts_per_body;
/// Small scenes get the buffers of this many bodies.
constexpr std::size_t least_capacity = 1024;

JPH::Vec3 to_jolt(const Triple& v) { return {v[0], v[1], v[2]}; }
JPH::Quat to_jolt(const Rotation& q) { return JPH::Quat(q[0], q[1], q[2], q[3]).Normalized(); }
Triple from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
Rotation from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }

JPH::ShapeRefC create_shape(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) throw std::runtime_error(result.GetError().c_str());
  return result.Get();
}

JPH::ShapeRefC make_mesh(const Geometry& geometry) {
  JPH::VertexList vertices;
  JPH::IndexedTriangleList triangles;
  for (const Triple& point : geometry.points) vertices.emplace_back(point[0], point[1], point[2]);
  for (const auto& corners : geometry.triangles) {
    if (std::ranges::max(corners) >= vertices.size()) {
      throw std::runtime_error("a triangle names a vertex that is not there");
    }
    triangles.emplace_back(corners[0], corners[1], corners[2], 0);
  }
  return create_shape(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
}

JPH::ShapeRefC make_shape(const Scene& scene, const Shape& shape) {
  const auto solid = [&](JPH::ConvexShapeSettings&& settings) {
    settings.SetDensity(shape.density);
    return create_shape(settings);
  };
  switch (shape.kind) {
    case Shape::Kind::sphere:
      return solid(JPH::SphereShapeSettings(shape.radius));
    case Shape::Kind::box:
      return solid(JPH::BoxShapeSettings(to_jolt(shape.half_extents)));
    case Shape::Kind::capsule:
      return solid(JPH::CapsuleShapeSettings(shape.half_height, shape.radius));
    case Shape::Kind::geometry:
      break;
  }
  const Geometry& geometry = scene.geometry.at(shape.geometry);
  if (!geometry.triangles.empty()) return make_mesh(geometry);
  JPH::Array<JPH::Vec3> points;
  for (const Triple& point : geometry.points) points.push_back(to_jolt(point));
  return solid(JPH::ConvexHullShapeSettings(points));
}

JPH::Constraint* make_constraint(const Joint& joint, JPH::Body& a, JPH::Body& b) {
  const auto in_world = [](const JPH::Body& body, const Pose& frame) {
    return body.GetWorldTransform() *
           JPH::Mat44::sRotationTranslation(to_jolt(frame.rotation), to_jolt(frame.position));
  };
  const JPH::RMat44 frame_a = in_world(a, joint.frame_a);
  const JPH::RMat44 frame_b = in_world(b, joint.frame_b);
  const Pair twist = joint.twist.value_or(Pair{-JPH::JPH_PI, JPH::JPH_PI});

  if (joint.kind == Joint::Kind::revolute) {
    JPH::HingeConstraintSettings hinge;
    hinge.mPoint1 = frame_a.GetTranslation();
    hinge.mPoint2 = frame_b.GetTranslation();
    hinge.mHingeAxis1 = frame_a.GetAxisZ();
    hinge.mHingeAxis2 = frame_b.GetAxisZ();
    hinge.mNormalAxis1 = frame_a.GetAxisX();
    hinge.mNormalAxis2 = frame_b.GetAxisX();
    hinge.mLimitsMin = twist[0];
    hinge.mLimitsMax = twist[1];
    return hinge.Create(a, b);
  }
  if (!joint.swing && !joint.twist) {
    JPH::PointConstraintSettings point;
    point.mPoint1 = frame_a.GetTranslation();
    point.mPoint2 = frame_b.GetTranslation();
    return point.Create(a, b);
  }
  JPH::SwingTwistConstraintSettings ball;
  ball.mPosition1 = frame_a.GetTranslation();
  ball.mPosition2 = frame_b.GetTranslation();
  ball.mTwistAxis1 = frame_a.GetAxisZ();
  ball.mTwistAxis2 = frame_b.GetAxisZ();
  ball.mPlaneAxis1 = frame_a.GetAxisX();
  ball.mPlaneAxis2 = frame_b.GetAxisX();
  ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = joint.swing.value_or(JPH::JPH_PI);
  ball.mTwistMinAngle = twist[0];
  ball.mTwistMaxAngle = twist[1];
  return ball.Create(a, b);
}

/// Plain memory, since Jolt's own recorder goes through a string stream and is slower.
class MemoryRecorder final : public JPH::StateRecorder {
 public:
  /// Writes start at the beginning of the bytes, as reads do.
  explicit MemoryRecorder(std::vector<std::byte>& bytes) : bytes_(bytes) {}

  void WriteBytes(const void* data, std::size_t size) override {
    if (place_ + size > bytes_.size()) bytes_.resize(2 * (place_ + size));
    std::memcpy(bytes_.data() + place_, data, size);
    place_ += size;
  }
  void ReadBytes(void* data, std::size_t size) override {
    std::memcpy(data, bytes_.data() + place_, size);
    place_ += size;
  }
  bool IsEOF() const override { return false; }
  bool IsFailed() const override { return false; }

 private:
  std::vector<std::byte>& bytes_;
  std::size_t place_ = 0;
};

class JoltPeer final : public Peer {
 public:
  JoltPeer(const Scene& scene, unsigned threads)
      : tick_s_(1 / scene.tick_rate),
        capacity_(JPH::uint(std::max(scene.bodies.size(), least_capacity))),
        scratch_(scratch_bytes_per_body * capacity_),
        jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, int(threads) - 1) {
    system_.Init(capacity_, 0, pairs_per_body * capacity_, contacts_per_body * capacity_, layers_,
                 layers_, layers_);
    system_.SetGravity(to_jolt(scene.gravity));
    JPH::PhysicsSettings settings;
    settings.mAllowSleeping = scene.sleep;
    system_.SetPhysicsSettings(settings);

    add_bodies(scene);
    for (const Joint& joint : scene.joints) {
      system_.AddConstraint(make_constraint(joint, *bodies_[joint.body_a], *bodies_[joint.body_b]));
    }
    system_.OptimizeBroadPhase();
  }

  void step() override {
    if (system_.Update(tick_s_, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      throw std::runtime_error("Jolt ran out of room for pairs or contacts");
    }
  }

  BodyState state(std::size_t place) const override {
    const JPH::Body& body = *bodies_[place];
    return {{from_jolt(JPH::Vec3(body.GetPosition())), from_jolt(body.GetRotation())},
            from_jolt(body.GetLinearVelocity()),
            from_jolt(body.GetAngularVelocity()),
            body.IsActive()};
  }

  void save(std::vector<std::byte>& bytes) const override {
    MemoryRecorder recorder(bytes);
    system_.SaveState(recorder);
  }

  void restore(std::vector<std::byte>& bytes) override {
    MemoryRecorder recorder(bytes);
    if (!system_.RestoreState(recorder)) throw std::runtime_error("Jolt refuses its own state");
  }

  void nudge(std::size_t place, float speed) override {
    const JPH::Body& body = *bodies_[place];
    const float mass = 1 / body.GetMotionProperties()->GetInverseMass();
    system_.GetBodyInterface().AddImpulse(body.GetID(), JPH::Vec3(mass * speed, 0, 0));
  }

 private:
  void add_bodies(const Scene& scene) {
    const JPH::Ref<JoltJointFilter> joint_filter = new JoltJointFilter(scene);
    // Equal shapes are one object, as they would be in a game.
    std::map<std::tuple<Shape::Kind, float, float, Triple, std::uint64_t, float>, JPH::ShapeRefC>
        shapes;
    JPH::BodyInterface& interface = system_.GetBodyInterface();
    std::vector<JPH::BodyID> ids;
    for (const Body& body : scene.bodies) {
      const Shape& shape = body.shape;
      JPH::ShapeRefC& shared = shapes[{shape.kind, shape.radius, shape.half_height,
                                       shape.half_extents, shape.geometry, shape.density}];
      if (shared == nullptr) shared = make_shape(scene, shape);
      const JPH::EMotionType motion = body.type == "static"      ? JPH::EMotionType::Static
                                      : body.type == "kinematic" ? JPH::EMotionType::Kinematic
                                                                 : JPH::EMotionType::Dynamic;
      JPH::BodyCreationSettings settings(shared, JPH::RVec3(to_jolt(body.pose.position)),
                                         to_jolt(body.pose.rotation), motion, layers_.add(body));
      settings.mLinearVelocity = to_jolt(body.linear_velocity);
      settings.mAngularVelocity = to_jolt(body.angular_velocity);
      settings.mFriction = shape.friction;
      settings.mRestitution = shape.restitution;
      settings.mLinearDamping = 0;
      settings.mAngularDamping = 0;
      settings.mCollisionGroup = joint_filter->group(bodies_.size());
      bodies_.push_back(interface.CreateBody(settings));
      ids.push_back(bodies_.back()->GetID());
    }
    const auto count = int(ids.size());
    const JPH::BodyInterface::AddState prepared = interface.AddBodiesPrepare(ids.data(), count);
    interface.AddBodiesFinalize(ids.data(), count, prepared, JPH::EActivation::Activate);
  }

  float tick_s_;
  JPH::uint capacity_;
  JPH::TempAllocatorImpl scratch_;
  JPH::JobSystemThreadPool jobs_;
  JoltLayers layers_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> bodies_;
};

}  // namespace

std::unique_ptr<Peer> load_peer(const Scene& scene, unsigned threads) {
  JPH::RegisterDefaultAllocator();
  static JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
  return std::make_unique<JoltPeer>(scene, threads);
}

}  // namespace reprise::bench
