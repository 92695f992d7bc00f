// Every kind of joint, its edits, and ragdolls.
#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

/// Gives most of the fields that may be left out.
class JointDraw {
 public:
  explicit JointDraw(GeneratorContext& context)
      : random_(context.random), revision_(context.revision()) {}

  protocol::JointKindUnion kind(protocol::JointKind chosen) {
    using Kind = protocol::JointKind;
    protocol::JointKindUnion kind;
    switch (chosen) {
      case Kind::Spherical:
        kind.Set(spherical());
        break;
      case Kind::Revolute:
        kind.Set(hinge());
        break;
      case Kind::Weld:
        kind.Set(sprung<protocol::WeldT>());
        break;
      case Kind::Distance:
        kind.Set(distance());
        break;
      case Kind::Prismatic:
        kind.Set(axis<protocol::PrismaticT>());
        break;
      case Kind::Wheel:
        kind.Set(wheel());
        break;
      case Kind::Motor:
        kind.Set(motor_joint());
        break;
      case Kind::Parallel: {
        protocol::ParallelT parallel;
        maybe(parallel.spring);
        kind.Set(std::move(parallel));
        break;
      }
      case Kind::Filter:
        kind.Set(protocol::FilterJointT{});
        break;
      case Kind::SixAxis:
        kind.Set(six_axis());
        break;
      case Kind::NONE:
        break;
    }
    return kind;
  }

 private:
  bool given() { return !random_.one_in(4); }
  double strength() { return random_.pick({0.0, 5.0, 300.0, 1e4}); }

  void maybe(flatbuffers::Optional<double>& friction) {
    if (given()) friction = strength();
  }
  void maybe(std::unique_ptr<protocol::Range>& range) {
    if (given()) range = boxed(protocol::Range{random_.between(-1, 0), random_.between(0, 1)});
  }
  template <class Table>
  void maybe(std::unique_ptr<Table>& table) {
    if (!given()) return;
    if constexpr (requires { table->limits; }) {
      table = boxed(axis<Table>());
    } else {
      table = boxed(drive<Table>());
    }
  }

  void aim(flatbuffers::Optional<double>& goal) { goal = random_.between(0, 1); }
  void aim(std::unique_ptr<protocol::Vec3>& goal) { goal = boxed(random_.vector(0.5)); }
  void aim(std::unique_ptr<protocol::Quat>& goal) { goal = boxed(random_.rotation()); }

  /// Any spring or motor.
  template <class Table>
  Table drive() {
    Table table;
    if constexpr (requires { table.frequency; }) {
      table.frequency = random_.pick({0.0, 1.0, 5.0, 100.0});
      if (given()) table.damping_ratio = random_.between(0, 2);
      if (given()) aim(table.target);
    } else if constexpr (requires { table.speed; }) {
      if (given()) aim(table.speed);
    } else if (given()) {
      aim(table.velocity);
    }
    if constexpr (requires { table.max_force; }) {
      table.max_force = strength();
    } else {
      table.max_torque = strength();
    }
    return table;
  }

  template <class Table>
  void maybe_load(Table& table) {
    if (!revision_.joint_loads || !random_.one_in(3)) return;
    maybe(table.damping);
    if constexpr (requires { table.force; }) {
      table.force = random_.between(-50, 50);
    } else {
      aim(table.torque);
    }
  }

  /// Some start with a count of turns, and some spin fast enough to make a few.
  protocol::RevoluteT hinge() {
    auto table = axis<protocol::RevoluteT>();
    if (!revision_.hinge_turns || random_.one_in(3)) return table;
    const double low = random_.pick({-20.0, 6.0});
    table.limits = random_.one_in(2) ? nullptr : boxed(protocol::Range{low, 8});
    if (table.motor) table.motor->speed = random_.between(-30, 30);
    if (table.spring) table.spring->target = random_.between(0, 7);
    return table;
  }

  template <class Table>
  Table axis() {
    Table table;
    maybe(table.limits);
    if (random_.one_in(4)) return table;
    maybe(table.spring);
    maybe(table.motor);
    maybe(table.friction);
    maybe_load(table);
    return table;
  }

  template <class Table>
  Table sprung() {
    Table table;
    maybe(table.linear_spring);
    maybe(table.angular_spring);
    return table;
  }

  protocol::SphericalT spherical() {
    protocol::SphericalT table;
    if (random_.one_in(4)) return table;
    maybe(table.twist);
    if (given()) {
      table.swing = boxed(protocol::Swing{random_.between(0.1, 1), random_.between(0.1, 1)});
    }
    if (random_.one_in(4)) return table;
    maybe(table.spring);
    maybe(table.motor);
    maybe(table.friction);
    maybe_load(table);
    return table;
  }

  protocol::DistanceT distance() {
    auto table = axis<protocol::DistanceT>();
    table.limits = nullptr;
    if (random_.one_in(2)) {
      table.length = random_.between(0.05, 0.5);
    } else {
      table.limits = boxed(protocol::Range{random_.pick({0.0, 0.1}), random_.between(0.1, 1)});
    }
    return table;
  }

  protocol::WheelT wheel() {
    protocol::WheelT table;
    maybe(table.suspension);
    maybe(table.steering);
    maybe(table.spin);
    return table;
  }

  protocol::MotorJointT motor_joint() {
    auto table = sprung<protocol::MotorJointT>();
    maybe(table.linear_motor);
    maybe(table.angular_motor);
    maybe(table.linear_friction);
    maybe(table.angular_friction);
    return table;
  }

  protocol::SixAxisT six_axis() {
    protocol::SixAxisT table;
    for (auto* slide : {&table.x, &table.y, &table.z}) maybe(*slide);
    for (auto* turn : {&table.about_x, &table.about_y, &table.about_z}) maybe(*turn);
    return table;
  }

  Random& random_;
  const Revision& revision_;
};

template <class Table>
void draw_thresholds(Random& random, Table& table) {
  if (!random.one_in(3)) return;
  table.force_threshold = random.pick({0.0, 500.0, 1e5});
  table.torque_threshold = random.pick({0.0, 100.0, 1e5});
  table.breakable = random.one_in(2);
}

std::vector<protocol::JointKind> shuffled_joint_kinds(Random& random) {
  std::vector<protocol::JointKind> kinds(static_cast<std::size_t>(protocol::JointKind::MAX));
  for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = protocol::JointKind(i + 1);
  random.shuffle(kinds);
  return kinds;
}

}  // namespace

void draw_joint_settings(GeneratorContext& context, protocol::JointDefT& joint) {
  if (context.joint_kinds.empty()) context.joint_kinds = shuffled_joint_kinds(context.random);
  joint.kind = JointDraw(context).kind(context.joint_kinds.back());
  context.joint_kinds.pop_back();
  draw_thresholds(context.random, joint);
}

protocol::RagdollDefT random_ragdoll(GeneratorContext& context, std::uint64_t physique) {
  Random& random = context.random;
  const auto first_id = [&] {
    return ragdoll_ids_of(context.options.id_remainder) + 32 * random.below(1 << 20);
  };
  protocol::RagdollDefT ragdoll;
  ragdoll.name = random.one_in(4) ? "" : "doll";
  ragdoll.position = boxed(context.place_in_heap());
  ragdoll.facing = boxed(random.vector(1));
  ragdoll.height = random.between(0.8, 2);
  ragdoll.physique = protocol::Physique(physique % (Id(protocol::Physique::MAX) + 1));
  if (ragdoll.physique != protocol::Physique::Dummy) ragdoll.ankles = !random.one_in(3);
  ragdoll.first_body = first_id();
  if (!random.one_in(4)) ragdoll.first_joint = first_id();
  ragdoll.linear_velocity = boxed(random.vector(1));
  ragdoll.joint_friction = random.pick({0.0, 0.5, 3.0});
  ragdoll.category = random.pick<Id>({3, 5});
  ragdoll.mask = random.pick<Id>({1, 7});
  ragdoll.pose_history_ticks = context.pose_history_ticks();
  return ragdoll;
}

std::vector<protocol::CommandT> draw_ragdoll(GeneratorContext& context) {
  return {command_of(random_ragdoll(context, context.random.bits()))};
}

std::vector<protocol::CommandT> draw_set_joint(GeneratorContext& context) {
  if (context.joints.empty()) return {};
  Random& random = context.random;
  protocol::SetJointT edit;
  edit.joint = random.pick(context.joints);
  for (auto* frame : {&edit.frame_a, &edit.frame_b}) {
    if (!random.one_in(4)) continue;
    *frame = boxed(protocol::FrameT{});
    if (random.one_in(2)) (*frame)->position = boxed(random.vector(0.2));
    if (random.one_in(2)) (*frame)->rotation = boxed(random.rotation());
  }
  if (random.one_in(4)) edit.collide_connected = random.one_in(2);
  draw_thresholds(random, edit);
  edit.replace = random.one_in(3);
  // With `replace` the last one stays. Without, the world accepts only the joint's own kind.
  std::vector<protocol::CommandT> commands;
  for (const protocol::JointKind kind : shuffled_joint_kinds(random)) {
    edit.kind = JointDraw(context).kind(kind);
    commands.push_back(command_of(edit));
  }
  return commands;
}

}  // namespace reprise::support
