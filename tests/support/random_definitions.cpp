#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

/// Any member but NONE.
template <class Union>
Union random_member(Random& random) {
  return Union(1 + random.below(std::uint64_t(Union::MAX)));
}

std::string random_name(Random& random) {
  return random.one_in(4) ? "né " + std::to_string(random.below(100)) : "";
}

protocol::ShapeDefT random_primitive(Random& random, const Revision& revision) {
  const auto size = [&] { return random.between(0.1, 0.4); };
  protocol::ShapeDefT shape;
  switch (random_member<protocol::ShapeKind>(random)) {
    case protocol::ShapeKind::Sphere:
      return sphere_shape(size());
    case protocol::ShapeKind::Box:
      return box_shape({size(), size(), size()});
    case protocol::ShapeKind::Capsule: {
      protocol::CapsuleT capsule;
      capsule.radius = size() / 2;
      capsule.half_height = random.one_in(8) ? 0 : size();
      shape.kind.Set(capsule);
      break;
    }
    case protocol::ShapeKind::Cylinder: {
      if (!revision.round_cylinders) return sphere_shape(size());
      protocol::RoundCylinderT cylinder;
      cylinder.radius = size();
      cylinder.half_height = random.one_in(4) ? size() / 4 : size();
      shape.kind.Set(cylinder);
      break;
    }
    case protocol::ShapeKind::NONE:
      break;
  }
  return shape;
}

/// The frame of the body that lies at `point` with the world's axes.
protocol::FrameT frame_at(const protocol::BodyState& body, const protocol::Vec3& point) {
  const protocol::Quat& q = body.rotation();
  const protocol::Vec3 axis{-q.x(), -q.y(), -q.z()};
  const auto crossed = [&](const protocol::Vec3& v) {
    return protocol::Vec3{axis.y() * v.z() - axis.z() * v.y(), axis.z() * v.x() - axis.x() * v.z(),
                          axis.x() * v.y() - axis.y() * v.x()};
  };
  const protocol::Vec3 arm{point.x() - body.position().x(), point.y() - body.position().y(),
                           point.z() - body.position().z()};
  const protocol::Vec3 once = crossed(arm), twice = crossed(once);
  protocol::FrameT frame;
  frame.position = boxed(protocol::Vec3{arm.x() + 2 * (q.w() * once.x() + twice.x()),
                                        arm.y() + 2 * (q.w() * once.y() + twice.y()),
                                        arm.z() + 2 * (q.w() * once.z() + twice.z())});
  frame.rotation = boxed(protocol::Quat{axis.x(), axis.y(), axis.z(), q.w()});
  return frame;
}

}  // namespace

protocol::GeometryDefT random_geometry(GeneratorContext& context, protocol::GeometryKind kind) {
  protocol::GeometryDefT geometry;
  geometry.id = context.free_id();
  geometry.name = random_name(context.random);
  geometry.kind = random_geometry_kind(context.random, kind, context.revision());
  return geometry;
}

protocol::ShapeDefT random_shape(GeneratorContext& context, protocol::BodyType type) {
  Random& random = context.random;
  const bool dynamic = type == protocol::BodyType::Dynamic;
  const bool mesh = !dynamic && !context.meshes.empty() && random.one_in(5);
  protocol::ShapeDefT shape;
  if (mesh) {
    shape.geometry = random.pick(context.meshes);
  } else if (!context.hulls.empty() && random.one_in(4)) {
    shape.geometry = random.pick(context.hulls);
  } else {
    shape = random_primitive(random, context.revision());
  }
  shape.name = random_name(random);
  if (random.one_in(3)) shape.density = random.pick({0.0, 100.0, 3000.0});
  draw_surface(random, shape);
  if (random.one_in(6)) shape.category = random.pick<std::uint64_t>({2, 3, 1ULL << 63});
  if (random.one_in(6)) shape.mask = random.pick<std::uint64_t>({1, 3, ~2ULL});
  shape.sensor = !mesh && random.one_in(dynamic ? 12 : 3);
  if (context.revision().one_way_shapes && !shape.sensor && random.one_in(dynamic ? 12 : 4))
    shape.one_way = boxed(random.one_in(2) ? protocol::Vec3{0, 1, 0} : random.vector(1));
  return shape;
}

protocol::BodyDefT random_body(GeneratorContext& context, protocol::BodyType type,
                               const protocol::Vec3& place) {
  Random& random = context.random;
  protocol::BodyDefT body;
  body.id = context.free_id();
  body.name = random_name(random);
  body.type = type;
  body.position = boxed(place);
  if (!random.one_in(3)) body.rotation = boxed(random.rotation());
  if (random.one_in(2)) body.linear_velocity = boxed(random.vector(2));
  if (random.one_in(2)) body.angular_velocity = boxed(random.vector(4));
  draw_options(random, body);
  if (context.revision().body_substeps && random.one_in(40)) body.min_substeps = 6;
  body.pose_history_ticks = context.pose_history_ticks();
  const int shapes = random.pick({0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4});
  const bool own_ids = random.one_in(3);
  for (int i = 0; i < shapes; ++i) {
    protocol::ShapeDefT shape = random_shape(context, type);
    if (own_ids) shape.id = (random.bits() >> 20) * 8 + Id(i) + 1;
    if (i > 0 || random.one_in(4)) shape.position = boxed(random.vector(0.3));
    if (random.one_in(3)) shape.rotation = boxed(random.rotation());
    body.shapes.push_back(boxed(std::move(shape)));
  }
  return body;
}

protocol::BodyDefT random_bullet(GeneratorContext& context) {
  const protocol::Vec3 target = context.place_in_heap();
  const double side = context.random.pick({-1.0, 1.0}), speed = context.random.between(20, 90);
  protocol::BodyDefT body = random_body(context, protocol::BodyType::Dynamic,
                                        {target.x() + 3 * side, target.y() + 0.5, target.z()});
  body.linear_velocity = boxed(protocol::Vec3{-side * speed, -0.4 * speed, 0});
  body.bullet = !context.random.one_in(4);
  return body;
}

protocol::JointDefT random_joint(GeneratorContext& context, const protocol::BodyState& a,
                                 const protocol::BodyState& b) {
  protocol::JointDefT joint;
  joint.id = context.free_id();
  joint.name = random_name(context.random);
  joint.body_a = a.id();
  joint.body_b = b.id();
  const protocol::Vec3 anchor = context.random.vector(0.3, b.position());
  joint.frame_a = boxed(frame_at(a, anchor));
  joint.frame_b = boxed(frame_at(b, anchor));
  joint.collide_connected = context.random.one_in(3);
  draw_joint_settings(context, joint);
  return joint;
}

}  // namespace reprise::support
