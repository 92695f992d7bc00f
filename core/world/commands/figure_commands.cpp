#include "figure/gait.hpp"
#include "figure/orders.hpp"
#include "figure/pose_math.hpp"
#include "figure/rig.hpp"
#include "world/commands/ragdoll_commands.hpp"
#include "world/commands/skin_definitions.hpp"
#include "world/operations/bodies.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/figure_bindings.hpp"
#include "world/operations/waking.hpp"
#include "world/operations/world_ground.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// Takes null for the ground if that cannot be known yet.
using FigureOrder = UniqueFunction<FigureFailure(Figure&, const Ground*)>;

std::string describe_mode(const Figure& figure) {
  constexpr const char* modes[] = {"limp",   "standing", "walking",    "in an action",
                                   "seated", "lying",    "getting up", "posed"};
  static_assert(std::size(modes) == std::size_t(FigureMode::MAX) + 1);
  const FigureMode mode = mode_of(figure);
  if (mode != FigureMode::Acting) return modes[std::size_t(mode)];
  if (figure.activity != FigureActivity::Seat) return "lying down";
  return figure.descending ? "sitting down" : "standing up";
}

/// `what` is what the figure was told to do, and `field` the one that names the place.
[[noreturn]] void refuse_order(const Figure& figure, FigureFailure failure, std::string_view what,
                               std::string_view field) {
  const std::string who = "figure " + std::to_string(figure.id);
  switch (failure) {
    case FigureFailure::NoSeat:
      refuse(field, "is not on a level surface that could bear " + who);
    case FigureFailure::SeatTooLow:
      refuse(field, "is too low for the legs of " + who);
    case FigureFailure::SeatTooHigh:
      refuse(field, "is too high for the feet of " + who + " to reach the ground");
    case FigureFailure::NoRoom:
      refuse(field, field == "seat" ? "has no edge with room for the legs of " + who + " that way"
                                    : "leaves " + who + " no even, clear ground to lie on");
    default:
      refuse("figure",
             who + " cannot " + std::string(what) + ", since it is " + describe_mode(figure));
  }
}

/// The order is tried on the validator's copy, so that it can be refused. If earlier commands of
/// the batch change the ground, only the edit can tell whether the place is fit, and it leaves the
/// reason in the figure's state.
Edit plan_order(Id id, std::string_view what, std::string_view place_field,
                BatchValidator& validator, FigureOrder order) {
  const bool needs_ground = !place_field.empty();
  if (Figure* copy = validator.require_figure("figure", id)) {
    std::optional<WorldGround> ground;
    if (needs_ground && validator.unchanged_ground() != nullptr)
      ground.emplace(*validator.unchanged_ground(), *copy);
    const FigureFailure failure = order(*copy, ground ? &*ground : nullptr);
    if (failure != FigureFailure::None) refuse_order(*copy, failure, what, place_field);
  }
  return [id, needs_ground, order = std::move(order)](WorldState& world) {
    Figure& figure = world.figures.by_id.at(id);
    before_body_write(world, world.order.find(figure.first_body));
    for (std::size_t i = 0; i < figure.rig->bones(); ++i)
      wake(world, world.order.find(figure.first_body + i));
    if (needs_ground) world.broad_phase.refresh();
    const WorldGround ground(world, figure);
    const FigureFailure failure = order(figure, &ground);
    if (failure != FigureFailure::None) figure.failure = failure;
    update_powered(world, figure);
  };
}

FigureTraits read_traits(const protocol::FigureDef& command) {
  if (command.physique() != protocol::Physique::Average &&
      command.physique() != protocol::Physique::Stocky) {
    refuse("physique", "must be average or stocky");
  }
  const auto limb = [](std::string_view field, double factor) {
    return check_number(field, factor, limits::min_limb_factor, limits::max_limb_factor);
  };
  return {.name = read_name(command.name()),
          .proportions = {command.physique(),
                          check_number("height", command.height(), limits::min_figure_height_m,
                                       limits::max_figure_height_m),
                          limb("legs", command.legs()), limb("arms", command.arms())},
          .ankles = command.ankles(),
          .knockdown_speed = Real(check_number("knockdown_speed", command.knockdown_speed(), 0,
                                               limits::max_speed_m_per_s)),
          .gets_up = command.gets_up()};
}

Edit plan_bones(const protocol::FigureDef& command, const Figure& figure,
                BatchValidator& validator) {
  const FigureTraits& traits = figure.rig->traits;
  protocol::RagdollDefT ragdoll;
  ragdoll.name = traits.name;
  ragdoll.position = std::make_unique<protocol::Vec3>(to_protocol(figure.frame.position));
  if (command.facing() != nullptr)
    ragdoll.facing = std::make_unique<protocol::Vec3>(*command.facing());
  ragdoll.ankles = traits.ankles;
  ragdoll.first_body = figure.first_body;
  ragdoll.first_joint = figure.first_joint;
  ragdoll.category = command.category();
  ragdoll.mask = command.mask();
  ragdoll.pose_history_ticks = command.pose_history_ticks();
  flatbuffers::FlatBufferBuilder builder;
  builder.ForceDefaults(true);
  return plan_ragdoll(
      *flatbuffers::GetTemporaryPointer(builder, protocol::RagdollDef::Pack(builder, &ragdoll)),
      traits.proportions, validator);
}

}  // namespace

Edit plan(const protocol::FigureDef& command, BatchValidator& validator) {
  Figure figure;
  figure.id = check_id("id", command.id());
  figure.first_body =
      read_first_id("first_body", command.first_body().value_or(figure.id), bone_count);
  figure.first_joint = read_first_id(
      "first_joint", command.first_joint().value_or(figure.first_body), figure_joint_count);
  figure.frame = {read_vector("position", command.position(),
                              limits::max_position_m - limits::max_ragdoll_height_m),
                  yawed(read_heading("facing", command.facing()).value_or(0))};
  FigureTraits traits = read_traits(command);
  SharedSkin skin;
  if (command.skin() != nullptr) {
    skin = within("skin", [&] { return read_skin(*command.skin()); });
    traits.skin = skin->content_hash;
  }
  figure.rig = make_rig(std::move(traits), std::move(skin));
  const FigureRig& rig = *figure.rig;
  const Stance stance = level_stance(rig);
  figure.feet = {to_world(figure.frame, stance.feet[0]), to_world(figure.frame, stance.feet[1])};
  figure.hip_height = stance.hip_height;
  figure.pose = pose_of_gait(figure, 0).pose;

  validator.check_figure_id(figure.id);
  Edit make_bones = plan_bones(command, figure, validator);
  validator.add_figure(figure, rig.bones());
  return [make_bones = std::move(make_bones), figure](WorldState& world) {
    make_bones(world);
    for (std::size_t i = 0; i < figure.rig->bones(); ++i) {
      const WorldFrame place = to_world(figure.frame, figure.pose[i]);
      place_body(world, world.order.find(figure.first_body + i), place.position, place.rotation);
    }
    add_figure(world, figure);
  };
}

Edit plan(const protocol::DestroyFigure& command, BatchValidator& validator) {
  const Figure* figure = validator.require_figure("figure", command.figure());
  if (figure == nullptr) return {};
  const Id first = figure->first_body, end = first + figure->rig->bones();
  for (Id id = first; id < end; ++id) validator.remove_body(id);
  return [first, end](WorldState& world) {
    for (Id id = first; id < end; ++id) {
      wake_linked(world, world.order.find(id));
      remove_body(world, world.order.find(id));
    }
  };
}

Edit plan(const protocol::WalkTo& command, BatchValidator& validator) {
  const Position target = require_vector("target", command.target(), limits::max_position_m);
  const std::optional<Real> heading = read_heading("facing", command.facing());
  std::optional<Real> speed;
  if (const auto given = command.speed()) {
    speed = Real(check_number("speed", *given, limits::min_walking_speed_m_per_s,
                              limits::max_walking_speed_m_per_s));
  }
  return plan_order(command.figure(), "walk", "", validator, [=](Figure& figure, const Ground*) {
    return order_walk(figure, target, heading, speed);
  });
}

Edit plan(const protocol::Sit& command, BatchValidator& validator) {
  const Position seat = require_vector("seat", command.seat(), limits::max_position_m);
  const std::optional<Real> heading = read_heading("facing", command.facing());
  return plan_order(command.figure(), "sit", "seat", validator,
                    [=](Figure& figure, const Ground* ground) {
                      return order_sit(figure, ground, seat, heading);
                    });
}

Edit plan(const protocol::StandUp& command, BatchValidator& validator) {
  return plan_order(command.figure(), "stand up from a seat", "", validator,
                    [](Figure& figure, const Ground*) { return order_stand_up(figure); });
}

Edit plan(const protocol::LieDown& command, BatchValidator& validator) {
  std::optional<Real> heading = read_heading("head", command.head());
  if (heading) heading = wrap_angle(*heading + pi);
  return plan_order(command.figure(), "lie down", "head", validator,
                    [=](Figure& figure, const Ground* ground) {
                      return order_lie_down(figure, ground, heading);
                    });
}

Edit plan(const protocol::GetUp& command, BatchValidator& validator) {
  return plan_order(command.figure(), "get up from the ground", "", validator,
                    [](Figure& figure, const Ground*) { return order_get_up(figure); });
}

Edit plan(const protocol::SetFigureMode& command, BatchValidator& validator) {
  const FigureMode mode = command.mode();
  if (mode != FigureMode::Limp && mode != FigureMode::Standing)
    refuse("mode", "must be limp or standing; the other modes have commands of their own");
  return plan_order(command.figure(), "", "", validator,
                    [mode](Figure& figure, const Ground*) { return order_mode(figure, mode); });
}

Edit plan(const protocol::PoseFigure& command, BatchValidator& validator) {
  const Figure* known = validator.require_figure("figure", command.figure());
  const Index count =
      check_count("bones", size_of(command.bones()), bone_count_without_ankles, bone_count);
  if (known != nullptr && count != known->rig->bones())
    refuse("bones", "must be " + std::to_string(known->rig->bones()) + ", one for each bone");
  Position origin{};
  FigurePose pose;
  for (Index i = 0; i < count; ++i) {
    within("bones", i, [&] {
      const protocol::BonePose& bone = *command.bones()->Get(i);
      const Position place = require_vector("position", bone.position(), limits::max_position_m);
      if (i == 0) origin = place;
      if (length(place - origin) > limits::max_figure_extent_m)
        refuse("position", "is too far from the pelvis");
      pose[i] = {offset_between(origin, place), read_rotation("rotation", bone.rotation())};
    });
  }
  return plan_order(
      command.figure(), "", "", validator,
      [origin, pose](Figure& figure, const Ground*) { return order_pose(figure, origin, pose); });
}

}  // namespace reprise
