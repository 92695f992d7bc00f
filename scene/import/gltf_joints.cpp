#include "scene/import/gltf_joints.hpp"

#include <algorithm>

namespace reprise::gltf {
namespace {

/// The range of a six-axis joint's angle about x; see SixAxis.
constexpr double gimbal_reach_rad = 1.5;

using JointAxes = std::array<JointAxis, 3>;

std::size_t locked_count(const JointAxes& axes) {
  return static_cast<std::size_t>(std::ranges::count_if(axes, &JointAxis::is_locked));
}

std::size_t first_unlocked(const JointAxes& axes) {
  return !axes[0].is_locked() ? 0 : !axes[1].is_locked() ? 1 : 2;
}

bool has_drive(const JointAxes& axes) { return axes[0].drive || axes[1].drive || axes[2].drive; }
bool has_range(const JointAxes& axes) { return axes[0].range || axes[1].range || axes[2].range; }

double reach_of(const JointAxis& axis) {
  if (axis.range) return max(abs(axis.range->low), abs(axis.range->high));
  return axis.drive ? 3 * half_turn_rad : 2 * half_turn_rad;
}

/// Picks the simplest kinds that keep the limits. Those kinds act on their frames' z axis, so the
/// frames' axes are renamed in a cycle: with a `shift`, x stands for the file's axis of that
/// number.
class JointMaker {
 public:
  JointMaker(const JointLimits& limits, const JointEnd& a, const JointEnd& b, const Warn& warn)
      : limits_(limits),
        a_(a),
        b_(b),
        masses_(JointSide::of(a.record, b.frame.position),
                JointSide::of(b.record, b.frame.position)),
        warn_(warn) {}

  std::vector<std::unique_ptr<protocol::JointDefT>> make() {
    const bool spaced = limits_.distance.range || limits_.distance.drive;
    if (spaced) add_distance();
    absorb_offsets();
    JointAxes &linear = limits_.linear, &angular = limits_.angular;
    const bool pinned = locked_count(linear) == 3;
    if (limits_.cone) add_cone_or_axis_limits(*limits_.cone, pinned);
    const bool acts =
        has_range(linear) || has_range(angular) || has_drive(linear) || has_drive(angular);
    if (!acts && !joints_.empty()) return std::move(joints_);

    if (locked_count(linear) == 3 && locked_count(angular) == 3) {
      add(0, protocol::WeldT());
    } else if (locked_count(linear) == 3 && locked_count(angular) == 2) {
      add(first_unlocked(angular) + 1, turning(first_unlocked(angular), true));
    } else if (locked_count(linear) == 2 && locked_count(angular) == 3) {
      add(first_unlocked(linear) + 1, sliding(first_unlocked(linear)));
    } else if (locked_count(linear) == 3 && !has_range(angular) && !has_drive(angular)) {
      add(0, protocol::SphericalT());
    } else {
      add_six_axis();
    }
    return std::move(joints_);
  }

 private:
  Position direction(std::size_t axis) const {
    return rotate(a_.frame.rotation, unit_axis(int(axis)));
  }

  protocol::PrismaticT sliding(std::size_t axis) const {
    return sliding_axis(limits_.linear[axis], masses_.linear(direction(axis)), warn_);
  }

  /// A hinge's spring counts on the moment about its pin. A six-axis joint has no pin, even with
  /// every slide locked.
  protocol::RevoluteT turning(std::size_t axis, bool pinned) const {
    return turning_axis(limits_.angular[axis], masses_.angular(direction(axis), pinned), warn_);
  }

  /// Turns each linear axis that is held at a non-zero offset into a locked axis, by moving the
  /// frame there.
  void absorb_offsets() {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::optional<Interval>& range = limits_.linear[axis].range;
      if (!range || range->low != range->high) continue;
      a_.frame.position += range->low * direction(axis);
      limits_.linear[axis] = {Interval{0, 0}};
    }
  }

  void add_distance() {
    const Position gap = b_.frame.position - a_.frame.position;
    const double mass = masses_.linear(length(gap) > 0 ? normalize(gap) : direction(0));
    protocol::PrismaticT axis = sliding_axis(limits_.distance, mass, warn_);
    protocol::DistanceT distance;
    distance.limits = std::move(axis.limits);
    distance.spring = std::move(axis.spring);
    add(0, std::move(distance));
  }

  /// A ball joint takes over the pin and the angles' limits, and leaves only drives.
  void add_cone_or_axis_limits(Cone cone, bool pinned) {
    JointAxis& first = limits_.angular[(cone.axis + 1) % 3];
    JointAxis& second = limits_.angular[(cone.axis + 2) % 3];
    if (!pinned || first.range || second.range) {
      if (!first.is_locked() && !second.is_locked()) {
        warn_("a cone limit is approximated by a limit on each of its axes");
      }
      first.narrow({-cone.half_angle, cone.half_angle});
      second.narrow({-cone.half_angle, cone.half_angle});
      return;
    }
    protocol::SphericalT ball;
    ball.swing = std::make_unique<protocol::Swing>(cone.half_angle, cone.half_angle);
    if (const auto twist = std::exchange(limits_.angular[cone.axis].range, std::nullopt)) {
      ball.twist = std::make_unique<protocol::Range>(twist->low, twist->high);
    }
    add(cone.axis + 1, std::move(ball));
    limits_.linear = {};
  }

  void add_six_axis() {
    // The angle about x cannot go far, so it stands for the axis that needs the least room.
    JointAxes& angular = limits_.angular;
    const auto shift =
        std::size_t(std::ranges::min_element(angular, {}, reach_of) - angular.begin());
    if (JointAxis& middle = angular[shift]; middle.range && reach_of(middle) > gimbal_reach_rad) {
      warn_("the tightest of three angular limits is cut to 1.5 rad");
      middle.range = {clamp(middle.range->low, -gimbal_reach_rad, gimbal_reach_rad),
                      clamp(middle.range->high, -gimbal_reach_rad, gimbal_reach_rad)};
    } else if (!middle.range && has_drive(angular)) {
      warn_("one of three free angles, of which some are driven, stops at 1.5 rad");
    }
    protocol::SixAxisT six;
    const std::array slides{&six.x, &six.y, &six.z};
    const std::array turns{&six.about_x, &six.about_y, &six.about_z};
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t axis = (i + shift) % 3;
      if (!limits_.linear[axis].is_locked()) {
        *slides[i] = std::make_unique<protocol::PrismaticT>(sliding(axis));
      }
      if (!angular[axis].is_locked()) {
        *turns[i] = std::make_unique<protocol::RevoluteT>(turning(axis, false));
      }
    }
    if (six.about_x && six.about_x->spring) {
      auto& target = six.about_x->spring->target;
      target = clamp(target.value_or(0), -gimbal_reach_rad, gimbal_reach_rad);
    }
    add(shift, std::move(six));
  }

  static std::unique_ptr<protocol::FrameT> frame_of(const JointEnd& end, std::size_t shift) {
    constexpr Rotation cycles[] = {{0, 0, 0, 1}, {0.5, 0.5, 0.5, 0.5}, {-0.5, -0.5, -0.5, 0.5}};
    const NodeTransform local = end.frame.relative_to(end.body);
    auto frame = std::make_unique<protocol::FrameT>();
    frame->position = unless_zero(local.position);
    frame->rotation = unless_identity(local.rotation * cycles[shift % 3]);
    return frame;
  }

  template <class Kind>
  void add(std::size_t shift, Kind kind) {
    protocol::JointDefT& joint = *joints_.emplace_back(std::make_unique<protocol::JointDefT>());
    joint.frame_a = frame_of(a_, shift);
    joint.frame_b = frame_of(b_, shift);
    joint.kind.Set(std::move(kind));
  }

  JointLimits limits_;
  JointEnd a_;
  JointEnd b_;
  JointMasses masses_;
  const Warn& warn_;
  std::vector<std::unique_ptr<protocol::JointDefT>> joints_;
};

}  // namespace

std::vector<std::unique_ptr<protocol::JointDefT>> make_joints(const JointLimits& limits,
                                                              const JointEnd& a, const JointEnd& b,
                                                              const Warn& warn) {
  return JointMaker(limits, a, b, warn).make();
}

}  // namespace reprise::gltf
