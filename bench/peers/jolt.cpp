// Jolt Physics as a peer. Whatever a scene does not state is Jolt's default: its solver's
// iterations, its convex radius, its sleep thresholds and its discrete motion quality.

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

#include <cstring>
#include <stdexcept>
#include <tuple>

#include "jolt_characters.hpp"
#include "jolt_filters.hpp"
#include "jolt_queries.hpp"
#include "jolt_shapes.hpp"
#include "jolt_vehicles.hpp"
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

/// Jolt has no explosion. This is Reprise's, with the box around a shape in place of the shape.
void blast(const Explode& blast, const JPH::Body& body, JPH::BodyInterface& bodies) {
  if (!body.IsDynamic()) return;
  const JPH::AABox box = body.GetShape()->GetLocalBounds();
  const JPH::Vec3 source = body.GetInverseCenterOfMassTransform() * to_jolt(blast.position);
  const JPH::Vec3 nearest = box.GetClosestPoint(source), size = box.GetSize();
  const float beyond = (nearest - source).Length() - blast.radius;
  if (beyond >= blast.falloff) return;
  const bool is_box = body.GetShape()->GetSubType() == JPH::EShapeSubType::Box;
  const JPH::Vec3 direction =
      ((is_box ? nearest : box.GetCenter()) - source).NormalizedOr(JPH::Vec3::sAxisY());
  const float area = is_box ? direction.Abs().Dot(JPH::Vec3::sReplicate(box.GetVolume()) / size)
                            : JPH::JPH_PI / 24 * box.GetSurfaceArea();
  const float strength = beyond > 0 ? 1 - beyond / blast.falloff : 1;
  bodies.AddImpulse(body.GetID(),
                    body.GetRotation() * direction * (strength * area * blast.impulse_per_area),
                    body.GetCenterOfMassTransform() * (is_box ? nearest : box.GetCenter()));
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
        capacity_(
            JPH::uint(std::max(scene.bodies.size() + scene.characters.size(), least_capacity))),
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
    for (const Vehicle& vehicle : scene.vehicles) {
      vehicles_.add(vehicle, *bodies_[vehicle.body], system_, layers_);
    }
    characters_.add(scene, system_, layers_);
    system_.OptimizeBroadPhase();
  }

  void step() override {
    characters_.update(tick_s_, system_, scratch_);
    vehicles_.update();
    if (system_.Update(tick_s_, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      throw std::runtime_error("Jolt ran out of room for pairs or contacts");
    }
  }

  BodyState state(std::size_t place) const override {
    if (place >= bodies_.size()) {
      const JPH::CharacterVirtual& character = characters_[place - bodies_.size()];
      return {
          {from_jolt(character.GetPosition())}, from_jolt(character.GetLinearVelocity()), {}, true};
    }
    const JPH::Body& body = *bodies_[place];
    return {{from_jolt(JPH::Vec3(body.GetPosition())), from_jolt(body.GetRotation())},
            from_jolt(body.GetLinearVelocity()),
            from_jolt(body.GetAngularVelocity()),
            body.IsActive()};
  }

  void apply(const Command& command) override {
    JPH::BodyInterface& bodies = system_.GetBodyInterface();
    if (const auto* move = std::get_if<MoveCharacter>(&command)) {
      characters_.apply(*move);
    } else if (const auto* controls = std::get_if<DriveVehicle>(&command)) {
      vehicles_.apply(*controls, bodies);
    } else if (const auto* push = std::get_if<ApplyImpulse>(&command)) {
      bodies.AddImpulse(bodies_[push->body]->GetID(), to_jolt(push->impulse));
    } else {
      for (const JPH::Body* body : bodies_) blast(std::get<Explode>(command), *body, bodies);
    }
  }

  void time_queries(std::span<const Query> list) override {
    const std::vector<JoltQuery> queries(list.begin(), list.end());
    std::vector<QueryKind> kinds;
    for (const Query& query : list) kinds.push_back(query.kind);
    std::vector<JPH::BodyID> dynamic;
    for (const JPH::Body* body : bodies_) {
      if (body->IsDynamic()) dynamic.push_back(body->GetID());
    }
    const auto push = [&](JPH::BodyID body, float impulse) {
      system_.GetBodyInterface().AddImpulse(body, JPH::Vec3(impulse, 0, 0));
    };
    bench::time_queries(
        kinds, [&](std::size_t i, QueryHits& hits) { queries[i].ask(system_, hits); },
        [&] { return impulse_us(dynamic, push); });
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
      settings.mUserData = body.id;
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
  JoltCharacters characters_;
  JoltVehicles vehicles_;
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
