// Box3D as a peer. Whatever a scene does not state is Box3D's default: the stiffness of its
// contacts and joints, its sleep threshold, its continuous collision and its own threads.
#include <box3d/box3d.h>

#include <stdexcept>

#include "peer.hpp"

namespace reprise::bench {
namespace {

b3Vec3 to_box3d(const Triple& v) { return {v[0], v[1], v[2]}; }
b3Quat to_box3d(const Rotation& q) { return b3NormalizeQuat({{q[0], q[1], q[2]}, q[3]}); }
b3Transform to_box3d(const Pose& pose) {
  return {to_box3d(pose.position), to_box3d(pose.rotation)};
}
Triple from_box3d(b3Vec3 v) { return {v.x, v.y, v.z}; }
Rotation from_box3d(b3Quat q) { return {q.v.x, q.v.y, q.v.z, q.s}; }

/// One of the two is set.
struct BuiltGeometry {
  std::unique_ptr<b3HullData, decltype(&b3DestroyHull)> hull{nullptr, b3DestroyHull};
  std::unique_ptr<b3MeshData, decltype(&b3DestroyMesh)> mesh{nullptr, b3DestroyMesh};
};

BuiltGeometry build_geometry(const Geometry& geometry) {
  std::vector<b3Vec3> points;
  points.reserve(geometry.points.size());
  for (const Triple& point : geometry.points) points.push_back(to_box3d(point));
  const auto point_count = int(points.size());
  BuiltGeometry built;
  if (geometry.triangles.empty()) {
    built.hull.reset(b3CreateHull(points.data(), point_count, point_count));
  } else {
    std::vector<std::int32_t> indices;
    for (const auto& corners : geometry.triangles)
      indices.insert(indices.end(), corners.begin(), corners.end());
    b3MeshDef mesh{};
    mesh.vertices = points.data();
    mesh.vertexCount = point_count;
    mesh.indices = indices.data();
    mesh.triangleCount = int(geometry.triangles.size());
    // Without this, bodies catch on the edges between triangles.
    mesh.identifyEdges = true;
    built.mesh.reset(b3CreateMesh(&mesh, nullptr, 0));
  }
  if (!built.hull && !built.mesh) throw std::runtime_error("Box3D refuses a geometry");
  return built;
}

class Box3dPeer final : public Peer {
 public:
  Box3dPeer(const Scene& scene, unsigned threads)
      : tick_s_(1 / scene.tick_rate), substeps_(scene.substeps) {
    b3WorldDef world = b3DefaultWorldDef();
    world.gravity = to_box3d(scene.gravity);
    world.enableSleep = scene.sleep;
    world.workerCount = threads;
    world_ = b3CreateWorld(&world);
    for (const auto& [id, geometry] : scene.geometry) geometry_[id] = build_geometry(geometry);
    for (const Body& body : scene.bodies) add_body(body);
    for (const Joint& joint : scene.joints) add_joint(joint);
    b3World_RebuildStaticTree(world_);
  }
  Box3dPeer(const Box3dPeer&) = delete;
  Box3dPeer& operator=(const Box3dPeer&) = delete;
  ~Box3dPeer() override { b3DestroyWorld(world_); }

  void step() override { b3World_Step(world_, tick_s_, substeps_); }

  BodyState state(std::size_t place) const override {
    const b3BodyId body = bodies_[place];
    return {{from_box3d(b3Body_GetPosition(body)), from_box3d(b3Body_GetRotation(body))},
            from_box3d(b3Body_GetLinearVelocity(body)),
            from_box3d(b3Body_GetAngularVelocity(body)),
            b3Body_IsAwake(body)};
  }

 private:
  void add_body(const Body& body) {
    b3BodyDef definition = b3DefaultBodyDef();
    definition.type = body.type == "static"      ? b3_staticBody
                      : body.type == "kinematic" ? b3_kinematicBody
                                                 : b3_dynamicBody;
    definition.position = to_box3d(body.pose.position);
    definition.rotation = to_box3d(body.pose.rotation);
    definition.linearVelocity = to_box3d(body.linear_velocity);
    definition.angularVelocity = to_box3d(body.angular_velocity);
    bodies_.push_back(b3CreateBody(world_, &definition));
    add_shape(bodies_.back(), body.shape);
  }

  void add_shape(b3BodyId body, const Shape& shape) {
    b3ShapeDef definition = b3DefaultShapeDef();
    definition.density = shape.density;
    definition.baseMaterial.friction = shape.friction;
    definition.baseMaterial.restitution = shape.restitution;
    definition.filter.categoryBits = shape.category;
    definition.filter.maskBits = shape.mask;
    if (shape.kind == Shape::Kind::sphere) {
      const b3Sphere sphere{{0, 0, 0}, shape.radius};
      b3CreateSphereShape(body, &definition, &sphere);
    } else if (shape.kind == Shape::Kind::capsule) {
      const b3Capsule capsule{{0, -shape.half_height, 0}, {0, shape.half_height, 0}, shape.radius};
      b3CreateCapsuleShape(body, &definition, &capsule);
    } else if (shape.kind == Shape::Kind::box) {
      const Triple& half = shape.half_extents;
      const b3BoxHull box = b3MakeBoxHull(half[0], half[1], half[2]);
      b3CreateHullShape(body, &definition, &box.base);
    } else if (const BuiltGeometry& built = geometry_.at(shape.geometry); built.hull) {
      b3CreateHullShape(body, &definition, built.hull.get());
    } else {
      b3CreateMeshShape(body, &definition, built.mesh.get(), {1, 1, 1});
    }
  }

  void add_joint(const Joint& joint) {
    const auto attach = [&](b3JointDef& base) {
      base.bodyIdA = bodies_[joint.body_a];
      base.bodyIdB = bodies_[joint.body_b];
      base.localFrameA = to_box3d(joint.frame_a);
      base.localFrameB = to_box3d(joint.frame_b);
      base.collideConnected = joint.collide_connected;
    };
    const Pair twist = joint.twist.value_or(Pair{});
    if (joint.kind == Joint::Kind::revolute) {
      b3RevoluteJointDef hinge = b3DefaultRevoluteJointDef();
      attach(hinge.base);
      hinge.enableLimit = joint.twist.has_value();
      hinge.lowerAngle = twist[0];
      hinge.upperAngle = twist[1];
      b3CreateRevoluteJoint(world_, &hinge);
      return;
    }
    b3SphericalJointDef ball = b3DefaultSphericalJointDef();
    attach(ball.base);
    ball.enableConeLimit = joint.swing.has_value();
    ball.coneAngle = joint.swing.value_or(0);
    ball.enableTwistLimit = joint.twist.has_value();
    ball.lowerTwistAngle = twist[0];
    ball.upperTwistAngle = twist[1];
    b3CreateSphericalJoint(world_, &ball);
  }

  float tick_s_;
  int substeps_;
  b3WorldId world_{};
  /// Box3D keeps pointers to the meshes.
  std::map<std::uint64_t, BuiltGeometry> geometry_;
  std::vector<b3BodyId> bodies_;
};

}  // namespace

std::unique_ptr<Peer> load_peer(const Scene& scene, unsigned threads) {
  if (!scene.characters.empty() || !scene.vehicles.empty()) {
    throw std::runtime_error("this driver has no characters and no vehicles");
  }
  return std::make_unique<Box3dPeer>(scene, threads);
}

}  // namespace reprise::bench
