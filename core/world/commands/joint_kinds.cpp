#include "world/commands/joint_kinds.hpp"

#include "world/operations/checks.hpp"
#include "world/operations/revision_checks.hpp"

namespace reprise {
namespace {

/// Short of the right angle at which a gimbal's outer axes line up.
constexpr double max_gimbal_tilt_rad = 1.5;

/// In the order of JointType.
constexpr std::string_view joint_kind_names[] = {"spherical", "revolute", "weld",  "distance",
                                                 "prismatic", "wheel",    "motor", "parallel",
                                                 "filter",    "six_axis"};
static_assert(std::size(joint_kind_names) == std::size_t(protocol::JointKind::MAX));

class KindReader {
 public:
  KindReader(ReadMode mode, const Revision& revision, Joint& joint)
      : creating_(mode == ReadMode::Create), revision_(revision), joint_(joint) {}

  void read(const protocol::Spherical& spherical) {
    range("twist", spherical.twist(), Coordinate::AboutZ);
    if (const protocol::Swing* swing = spherical.swing()) {
      joint_.limit_swing = true;
      joint_.swing_about_x = Real(check_number("swing", swing->about_x(), 0, half_turn_rad));
      joint_.swing_about_y = Real(check_number("swing", swing->about_y(), 0, half_turn_rad));
    }
    spring("spring", spherical.spring(), Coordinate::Rotation);
    motor("motor", spherical.motor(), Coordinate::Rotation);
    friction("friction", spherical.friction(), Coordinate::Rotation);
    damping(spherical.damping(), Coordinate::Rotation);
    if (spherical.torque() != nullptr) {
      load_term("torque", Coordinate::Rotation).goal =
          convert<Real>(read_vector("torque", spherical.torque(), limits::max_load));
    }
  }

  void read(const protocol::Revolute& revolute) { axis(revolute, Coordinate::AboutZ); }

  void read(const protocol::Weld& weld) {
    spring("linear_spring", weld.linear_spring(), Coordinate::Origin);
    spring("angular_spring", weld.angular_spring(), Coordinate::Rotation);
  }

  void read(const protocol::Distance& distance) {
    if (const auto given = distance.length()) {
      if (distance.limits() != nullptr) refuse("length", "cannot be given beside limits");
      const double length = check_number("length", *given, limits::min_size_m, limits::max_size_m);
      bound(Coordinate::X, length, length);
    }
    axis(distance, Coordinate::X);
    if (creating_ && joint_.extras.get().terms.empty()) {
      refuse("length", "is missing, and there are no limits, spring, motor or friction instead");
    }
  }

  void read(const protocol::Prismatic& prismatic) {
    lock(Coordinate::X);
    lock(Coordinate::Y);
    axis(prismatic, Coordinate::Z);
  }

  void read(const protocol::Wheel& wheel) {
    lock(Coordinate::X);
    lock(Coordinate::Z);
    lock(Coordinate::AboutX);
    axis_or_lock("suspension", wheel.suspension(), Coordinate::Y);
    axis_or_lock("steering", wheel.steering(), Coordinate::AboutY);
    if (wheel.spin() != nullptr) within("spin", [&] { axis(*wheel.spin(), Coordinate::AboutZ); });
  }

  void read(const protocol::MotorJoint& driven) {
    spring("linear_spring", driven.linear_spring(), Coordinate::Origin);
    spring("angular_spring", driven.angular_spring(), Coordinate::Rotation);
    motor("linear_motor", driven.linear_motor(), Coordinate::Origin);
    motor("angular_motor", driven.angular_motor(), Coordinate::Rotation);
    friction("linear_friction", driven.linear_friction(), Coordinate::Origin);
    friction("angular_friction", driven.angular_friction(), Coordinate::Rotation);
  }

  void read(const protocol::Parallel& parallel) {
    spring("spring", parallel.spring(), Coordinate::Rotation);
  }

  static void read(const protocol::FilterJoint&) {}

  void read(const protocol::SixAxis& six) {
    axis_or_lock("x", six.x(), Coordinate::X);
    axis_or_lock("y", six.y(), Coordinate::Y);
    axis_or_lock("z", six.z(), Coordinate::Z);
    axis_or_lock("about_x", six.about_x(), Coordinate::AboutX);
    axis_or_lock("about_y", six.about_y(), Coordinate::AboutY);
    axis_or_lock("about_z", six.about_z(), Coordinate::AboutZ);
    bool held = joint_.limit_twist;
    for (const JointTerm& term : joint_.extras.get().terms) held |= is_angle(term.coordinate);
    if (held && find_term(joint_, Coordinate::AboutX, TermRole::Limit) == nullptr) {
      bound(Coordinate::AboutX, -max_gimbal_tilt_rad, max_gimbal_tilt_rad);
    }
  }

 private:
  using Number = flatbuffers::Optional<double>;

  static bool is_angle(Coordinate coordinate) {
    return coordinate >= Coordinate::AboutX && coordinate != Coordinate::Origin;
  }

  /// Where a coordinate's limits and targets may lie.
  protocol::Range domain(Coordinate coordinate) const {
    if (coordinate == Coordinate::AboutX) return {-max_gimbal_tilt_rad, max_gimbal_tilt_rad};
    if (coordinate == Coordinate::AboutZ && has_hinge(joint_) && revision_.hinge_turns)
      return {-limits::max_hinge_angle_rad, limits::max_hinge_angle_rad};
    if (is_angle(coordinate)) return {-half_turn_rad, half_turn_rad};
    return {joint_.type == JointType::Distance ? 0 : -limits::max_size_m, limits::max_size_m};
  }

  static void number(std::string_view field, Number given, protocol::Range allowed, Real& value) {
    if (given) value = Real(check_number(field, *given, allowed.low(), allowed.high()));
  }

  void require(std::string_view field, Number given) const {
    if (creating_ && !given) refuse(field, "is missing");
  }

  void bound(Coordinate coordinate, double low, double high) {
    if (coordinate == Coordinate::AboutZ) {
      joint_.limit_twist = true;
      joint_.twist_low = Real(low);
      joint_.twist_high = Real(high);
    } else {
      term_of(joint_, coordinate, TermRole::Limit).goal = {Real(low), Real(high), 0};
    }
  }

  void lock(Coordinate coordinate) {
    if (creating_) bound(coordinate, 0, 0);
  }

  void range(std::string_view field, const protocol::Range* given, Coordinate coordinate) {
    if (given == nullptr) return;
    const protocol::Range allowed = domain(coordinate);
    const double low = check_number(field, given->low(), allowed.low(), allowed.high());
    const double high = check_number(field, given->high(), allowed.low(), allowed.high());
    if (low > high) refuse(field, "has its low end above its high end");
    bound(coordinate, low, high);
  }

  void friction(std::string_view field, Number given, Coordinate coordinate) {
    if (!given) return;
    number(field, given, {0, limits::max_load},
           term_of(joint_, coordinate, TermRole::Friction).strength);
  }

  void damping(Number given, Coordinate coordinate) {
    if (!given) return;
    require_feature("damping", revision_, &Revision::joint_loads);
    number("damping", given, {0, limits::max_load},
           term_of(joint_, coordinate, TermRole::Damping).strength);
  }

  JointTerm& load_term(std::string_view field, Coordinate coordinate) {
    require_feature(field, revision_, &Revision::joint_loads);
    return term_of(joint_, coordinate, TermRole::Load);
  }

  void load(std::string_view field, Number given, Coordinate coordinate) {
    if (!given) return;
    number(field, given, {-limits::max_load, limits::max_load},
           load_term(field, coordinate).goal.x);
  }

  template <class Table>
  void strength(const Table& table, JointTerm& term) const {
    const auto take = [&](std::string_view field, Number given) {
      if (term.role == TermRole::Motor) require(field, given);
      number(field, given, {0, limits::max_load}, term.strength);
    };
    if constexpr (requires { table.max_force(); }) {
      take("max_force", table.max_force());
    } else {
      take("max_torque", table.max_torque());
    }
  }

  void target(Number given, JointTerm& term) const {
    number("target", given, domain(term.coordinate), term.goal.x);
  }
  static void target(const protocol::Vec3* given, JointTerm& term) {
    if (given != nullptr)
      term.goal = convert<Real>(read_vector("target", given, limits::max_size_m));
  }
  static void target(const protocol::Quat* given, JointTerm& term) {
    if (given != nullptr) term.goal_rotation = read_rotation("target", given);
  }

  template <class Table>
  void spring(std::string_view field, const Table* table, Coordinate coordinate) {
    if (table == nullptr) return;
    const bool known = find_term(joint_, coordinate, TermRole::Spring) != nullptr;
    JointTerm& term = term_of(joint_, coordinate, TermRole::Spring);
    if (!known) {
      term.damping_ratio = 1;
      term.strength = Real(limits::max_load);
    }
    within(field, [&] {
      require("frequency", table->frequency());
      number("frequency", table->frequency(), {0, limits::max_spring_frequency_hz}, term.frequency);
      number("damping_ratio", table->damping_ratio(), {0, limits::max_damping_ratio},
             term.damping_ratio);
      target(table->target(), term);
      strength(*table, term);
    });
  }

  template <class Table>
  void motor(std::string_view field, const Table* table, Coordinate coordinate) {
    if (table == nullptr) return;
    JointTerm& term = term_of(joint_, coordinate, TermRole::Motor);
    const double most =
        is_angle(coordinate) ? limits::max_spin_rad_per_s : limits::max_speed_m_per_s;
    within(field, [&] {
      if constexpr (requires { table->speed(); }) {
        number("speed", table->speed(), {-most, most}, term.goal.x);
      } else if (table->velocity() != nullptr) {
        term.goal = read_velocity("velocity", table->velocity(), most);
      }
      strength(*table, term);
    });
  }

  template <class Table>
  void axis(const Table& table, Coordinate coordinate) {
    range("limits", table.limits(), coordinate);
    spring("spring", table.spring(), coordinate);
    motor("motor", table.motor(), coordinate);
    friction("friction", table.friction(), coordinate);
    damping(table.damping(), coordinate);
    if constexpr (requires { table.force(); }) {
      load("force", table.force(), coordinate);
    } else {
      load("torque", table.torque(), coordinate);
    }
  }

  template <class Table>
  void axis_or_lock(std::string_view field, const Table* table, Coordinate coordinate) {
    if (table == nullptr) return lock(coordinate);
    within(field, [&] { axis(*table, coordinate); });
  }

  bool creating_;
  const Revision& revision_;
  Joint& joint_;
};

template <class Table>
void read_kind_as(const void* table, ReadMode mode, const Revision& revision, Joint& joint) {
  KindReader(mode, revision, joint).read(*static_cast<const Table*>(table));
}

/// In the order of JointType.
constexpr void (*joint_kind_readers[])(const void*, ReadMode, const Revision&, Joint&) = {
    read_kind_as<protocol::Spherical>,   read_kind_as<protocol::Revolute>,
    read_kind_as<protocol::Weld>,        read_kind_as<protocol::Distance>,
    read_kind_as<protocol::Prismatic>,   read_kind_as<protocol::Wheel>,
    read_kind_as<protocol::MotorJoint>,  read_kind_as<protocol::Parallel>,
    read_kind_as<protocol::FilterJoint>, read_kind_as<protocol::SixAxis>};
static_assert(std::size(joint_kind_readers) == std::size(joint_kind_names));

}  // namespace

void read_joint_kind(protocol::JointKind kind, const void* table, ReadMode mode,
                     const Revision& revision, Joint& joint) {
  if (kind == protocol::JointKind::NONE || kind > protocol::JointKind::MAX || table == nullptr) {
    refuse("",
           "needs one of spherical, revolute, weld, distance, prismatic, wheel, motor, parallel, "
           "filter or six_axis");
  }
  const std::size_t index = std::size_t(kind) - 1;
  within(joint_kind_names[index], [&] {
    if (mode == ReadMode::Update && JointType(index) != joint.type) {
      refuse("", "is not this joint's kind, which is " +
                     std::string(joint_kind_names[std::size_t(joint.type)]) +
                     "; set replace to change it");
    }
    joint.type = JointType(index);
    joint_kind_readers[index](table, mode, revision, joint);
  });
}

TermBits possible_terms(JointType type) {
  using enum Coordinate;
  const auto drives = [](Coordinate coordinate) {
    return term_bits(coordinate) & ~term_bit(coordinate, TermRole::Limit);
  };
  const auto damping_and_load = [](Coordinate coordinate) {
    return term_bit(coordinate, TermRole::Damping) | term_bit(coordinate, TermRole::Load);
  };
  const TermBits across = term_bit(X, TermRole::Limit);
  switch (type) {
    case JointType::Spherical:
      return drives(Rotation);
    case JointType::Revolute:
      return drives(AboutZ);
    case JointType::Weld:
      return term_bit(Origin, TermRole::Spring) | term_bit(Rotation, TermRole::Spring);
    case JointType::Distance:
      return term_bits(X);
    case JointType::Prismatic:
      return across | term_bit(Y, TermRole::Limit) | term_bits(Z);
    case JointType::Wheel:
      return across | term_bits(Y) | term_bit(Z, TermRole::Limit) |
             term_bit(AboutX, TermRole::Limit) | term_bits(AboutY) | drives(AboutZ);
    case JointType::Motor:
      return (drives(Origin) | drives(Rotation)) &
             ~(damping_and_load(Origin) | damping_and_load(Rotation));
    case JointType::Parallel:
      return term_bit(Rotation, TermRole::Spring);
    case JointType::SixAxis:
      return term_bits(X) | term_bits(Y) | term_bits(Z) | term_bits(AboutX) | term_bits(AboutY) |
             drives(AboutZ);
    case JointType::Filter:
      break;
  }
  return 0;
}

}  // namespace reprise
