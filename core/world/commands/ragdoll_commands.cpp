// A ragdoll is planned as the commands that would make its bodies and joints one by one.
#include "world/commands/ragdoll_commands.hpp"

#include "math/trigonometry.hpp"
#include "reprise/limits.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/revision_checks.hpp"

namespace reprise {
namespace {

using ExactQuat = Quaternion<double>;

/// The longest name of a bone or a joint, with its dot.
constexpr std::size_t longest_part_name = 16;

/// The shortest turn between two directions that are not opposite.
ExactQuat exact_shortest_arc(Position from, Position to) {
  const Position a = normalize(from), b = normalize(to), axis = cross(a, b);
  return normalize(ExactQuat{axis.x, axis.y, axis.z, 1 + dot(a, b)});
}

std::unique_ptr<protocol::Vec3> to_unique(Position v) {
  return std::make_unique<protocol::Vec3>(to_protocol(v));
}
std::unique_ptr<protocol::Quat> to_unique(ExactQuat q) {
  return std::make_unique<protocol::Quat>(q.x, q.y, q.z, q.w);
}

class RagdollParts {
 public:
  RagdollParts(const protocol::RagdollDef& definition, const Proportions& proportions)
      : definition_(definition), skeleton_(make_skeleton(proportions)) {
    prefix_ = read_name(definition.name());
    if (prefix_.size() > limits::max_name_bytes - longest_part_name) {
      refuse("name", "leaves no room for the names of the bones", ErrorCode::LimitExceeded);
    }
    if (!prefix_.empty()) prefix_ += '.';
    position_ = read_vector("position", definition.position(),
                            limits::max_position_m - limits::max_ragdoll_height_m);
    heading_ = read_facing("facing", definition.facing());
    velocity_ = convert<double>(
        read_velocity("linear_velocity", definition.linear_velocity(), limits::max_speed_m_per_s));
    friction_ =
        check_number("joint_friction", definition.joint_friction(), 0, limits::max_friction);
    ankles_ = definition.ankles().value_or(skeleton_.has_feet);
    if (ankles_ && !skeleton_.has_feet) refuse("ankles", "need feet, which this physique lacks");
    first_body_ = read_first_id("first_body", definition.first_body(), bone_count);
    first_joint_ = read_first_id("first_joint", definition.first_joint().value_or(first_body_),
                                 ragdoll_joint_count);
  }

  std::size_t bones() const { return ankles_ ? bone_count : bone_count_without_ankles; }

  /// Its origin is the middle of its capsule, and its axes are the ragdoll's.
  protocol::BodyDefT body(std::size_t index) const {
    const Bone& bone = skeleton_.bones[index];
    protocol::BodyDefT body;
    body.id = first_body_ + index;
    body.name = prefix_ + std::string(bone.name);
    body.position = to_unique(position_ + rotate(heading_, bone.centre()));
    body.rotation = to_unique(heading_);
    body.linear_velocity = to_unique(velocity_);
    body.pose_history_ticks = definition_.pose_history_ticks();
    body.shapes.push_back(capsule(bone, bone));
    for (std::size_t i = bones(); skeleton_.has_feet && i < bone_count; ++i) {
      const Bone& foot = skeleton_.bones[i];
      if (foot.parent == BoneId(index)) body.shapes.push_back(capsule(foot, bone));
    }
    return body;
  }

  /// That which hangs a bone on its parent.
  protocol::JointDefT joint(std::size_t index) const {
    const Bone& bone = skeleton_.bones[index];
    const BoneJoint& link = bone.joint;
    protocol::JointDefT joint = between(index - 1, bone.parent, BoneId(index));
    joint.name = prefix_ + std::string(link.name);
    const auto frame = [&](const Bone& holder, ExactQuat rotation) {
      auto made = std::make_unique<protocol::FrameT>();
      made->position = to_unique(link.pivot - holder.centre());
      made->rotation = to_unique(rotation);
      return made;
    };
    const ExactQuat along = exact_shortest_arc({0, 0, 1}, link.axis);
    joint.frame_a = frame(skeleton_.bones[std::size_t(bone.parent)],
                          exact_shortest_arc(link.axis, link.cone) * along);
    joint.frame_b = frame(bone, along);
    auto range = std::make_unique<protocol::Range>(link.low, link.high);
    if (link.swing_x == 0) {
      protocol::RevoluteT hinge;
      hinge.limits = std::move(range);
      if (friction_ > 0) hinge.friction = friction_ * link.friction;
      joint.kind.Set(std::move(hinge));
    } else {
      protocol::SphericalT ball;
      ball.swing = std::make_unique<protocol::Swing>(link.swing_x, link.swing_y);
      ball.twist = std::move(range);
      if (friction_ > 0) ball.friction = friction_ * link.friction;
      joint.kind.Set(std::move(ball));
    }
    return joint;
  }

  protocol::JointDefT filter(std::size_t index) const {
    const auto [a, b] = clashing_bones[index];
    protocol::JointDefT joint = between(bone_count - 1 + index, a, b);
    joint.kind.Set(protocol::FilterJointT{});
    return joint;
  }

 private:
  protocol::JointDefT between(std::size_t place, BoneId a, BoneId b) const {
    protocol::JointDefT joint;
    joint.id = first_joint_ + place;
    joint.body_a = first_body_ + Id(a);
    joint.body_b = first_body_ + Id(b);
    return joint;
  }

  std::unique_ptr<protocol::ShapeDefT> capsule(const Bone& bone, const Bone& holder) const {
    const Position span = bone.from - bone.to;
    protocol::CapsuleT capsule;
    capsule.radius = bone.radius;
    capsule.half_height = 0.5 * length(span);
    auto shape = std::make_unique<protocol::ShapeDefT>();
    shape->kind.Set(capsule);
    shape->position = to_unique(bone.centre() - holder.centre());
    shape->rotation = to_unique(exact_shortest_arc({0, 1, 0}, span.y < 0 ? -span : span));
    shape->category = definition_.category();
    shape->mask = definition_.mask();
    return shape;
  }

  const protocol::RagdollDef& definition_;
  std::string prefix_;
  Position position_{}, velocity_{};
  ExactQuat heading_{};
  double friction_ = 0;
  Skeleton skeleton_;
  bool ankles_ = false;
  Id first_body_ = 0, first_joint_ = 0;
};

/// A part can be refused only for its id or for want of room, which `field` answers for.
template <class Object>
Edit plan_part(std::string_view field, const Object& part, BatchValidator& validator) {
  flatbuffers::FlatBufferBuilder builder;
  try {
    return plan(*flatbuffers::GetTemporaryPointer(builder, Object::TableType::Pack(builder, &part)),
                validator);
  } catch (const Error& error) {
    refuse(field, error.cause(), error.code());
  }
}

}  // namespace

ExactQuat read_facing(std::string_view field, const protocol::Vec3* given) {
  if (given == nullptr) return {0, 0, 0, 1};
  const Position facing = read_vector(field, given, limits::max_position_m);
  const double size = sqrt(facing.x * facing.x + facing.z * facing.z);
  if (size < 1e-9) refuse(field, "must point somewhere other than up or down");
  // Two forms of the half angle, each of which is exact where the other cancels.
  return normalize(facing.z >= 0 ? ExactQuat{0, facing.x, 0, size + facing.z}
                                 : ExactQuat{0, size - facing.z, 0, facing.x});
}

std::optional<Real> read_heading(std::string_view field, const protocol::Vec3* given) {
  if (given == nullptr) return std::nullopt;
  read_facing(field, given);
  return Real(angle_of(given->x(), given->z()));
}

Id read_first_id(std::string_view field, Id id, std::size_t count) {
  if (check_id(field, id) > limits::max_id - (count - 1)) {
    refuse(field, "leaves no room for " + std::to_string(count) + " ids below 2^53");
  }
  return id;
}

Edit plan(const protocol::RagdollDef& command, BatchValidator& validator) {
  if (command.physique() > protocol::Physique::MAX)
    refuse("physique", "must be average, stocky or dummy");
  const double height = check_number("height", command.height(), limits::min_ragdoll_height_m,
                                     limits::max_ragdoll_height_m);
  return plan_ragdoll(command, {command.physique(), height}, validator);
}

Edit plan_ragdoll(const protocol::RagdollDef& definition, const Proportions& proportions,
                  BatchValidator& validator) {
  const RagdollParts parts(definition, proportions);
  check_pose_history(definition.pose_history_ticks(), validator.revision());
  std::vector<Edit> edits;
  edits.reserve(2 * bone_count + clashing_bones.size());
  for (std::size_t i = 0; i < parts.bones(); ++i) {
    edits.push_back(plan_part("first_body", parts.body(i), validator));
    if (i > 0) edits.push_back(plan_part("first_joint", parts.joint(i), validator));
  }
  for (std::size_t i = 0; i < clashing_bones.size(); ++i) {
    edits.push_back(plan_part("first_joint", parts.filter(i), validator));
  }
  return [edits = std::move(edits)](WorldState& world) {
    for (const Edit& edit : edits) edit(world);
  };
}

}  // namespace reprise
