#include "figure/gait.hpp"
#include "figure/orders.hpp"
#include "figure/placement.hpp"
#include "figure/pose_math.hpp"
#include "figure/rig.hpp"
#include "world/commands/ragdoll_commands.hpp"
#include "world/commands/skin_definitions.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/figure_bindings.hpp"
#include "world/operations/world_ground.hpp"
#include "world/queries/query_handlers.hpp"
#include "world/queries/readings.hpp"

namespace reprise {
namespace {

/// The cost of any query about a figure, and the costs of copying a vertex of its skin with its
/// weights, and of copying a triangle.
constexpr std::uint64_t figure_cost_ns = 1000, copied_vertex_cost_ns = 30,
                        copied_triangle_cost_ns = 5;

std::uint64_t cost_of_detail(const FigureRig& rig, FigureDetail detail) {
  const std::uint64_t vertices = rig.skin->vertices.size();
  const std::uint64_t of_triangles = copied_triangle_cost_ns * rig.skin->triangles.size();
  return (detail.mesh ? skinned_vertex_cost_ns * vertices + of_triangles : 0) +
         (detail.skin ? copied_vertex_cost_ns * vertices + of_triangles : 0);
}

/// A world's axes at the pelvis, from which the flesh is as exact far out as in the middle.
WorldFrame skin_frame(const WorldState& world, const Figure& figure) {
  return {world.bodies[world.order.find(figure.first_body)].position};
}

/// The bone whose body carries a vertex of this one.
std::uint32_t body_bone(const FigureRig& rig, std::uint32_t bone) {
  return bone < rig.bones() ? bone : std::uint32_t(rig.skeleton.bones[bone].parent);
}

void add_mesh(const WorldState& world, const Figure& figure, protocol::FigureStateT& state) {
  const FigureRig& rig = *figure.rig;
  const WorldFrame frame = skin_frame(world, figure);
  const FigurePose pose = pose_of_bodies(world, figure, frame);
  with_spare_memory(state.vertices);
  with_spare_memory(state.triangles);
  for (const SkinVertex& vertex : rig.skin->vertices)
    state.vertices.push_back(to_protocol(moved(frame.position, skinned(rig, pose, vertex))));
  for (const auto& [a, b, c] : rig.skin->triangles) state.triangles.emplace_back(a, b, c);
}

void add_skin(const FigureRig& rig, protocol::FigureStateT& state) {
  state.skin = std::make_unique<protocol::SkinDefT>(write_skin(*rig.skin));
  for (protocol::SkinWeight& weight : state.skin->weights) {
    weight = {weight.vertex(), body_bone(rig, weight.bone()),
              weight.weight() / rig.skin->vertices[weight.vertex()].total_weight()};
  }
  for (std::size_t i = 0; i < rig.bones(); ++i)
    state.rest_positions.push_back(to_protocol(rig.centres[i]));
}

template <class Fill>
Answer about_figure(Id figure, Fill fill) {
  return [id = check_id("figure", figure), fill](const WorldState& world, WorkMeter meter) {
    const auto found = world.figures.by_id.find(id);
    if (found == world.figures.by_id.end()) return not_found_result();
    protocol::QueryResultT result;
    meter.spend(figure_cost_ns);
    fill(world, found->second, meter, result);
    return result;
  };
}

std::unique_ptr<protocol::SpotT> spot_result(FigureFailure failure, const WorldFrame& frame) {
  auto spot = spare_box(protocol::SpotT{});
  spot->failure = failure;
  if (failure != FigureFailure::None) return spot;
  spot->position = to_protocol(frame.position);
  spot->facing = to_protocol(rotate(frame.rotation, z_axis) + Vec3{});
  return spot;
}

}  // namespace

protocol::FigureStateT figure_state(const WorldState& world, const Figure& figure,
                                    FigureDetail detail) {
  const FigureRig& rig = *figure.rig;
  const Body& pelvis = world.bodies[world.order.find(figure.first_body)];
  const bool limp = figure.activity == FigureActivity::Limp;
  const WorldFrame frame =
      limp || figure.activity == FigureActivity::Posed ? frame_of(pelvis) : figure.frame;
  protocol::FigureStateT state;
  state.id = figure.id;
  with_spare_memory(state.name) = rig.traits.name;
  state.mode = mode_of(figure);
  state.failure = figure.failure;
  state.first_body = figure.first_body;
  state.first_joint = figure.first_joint;
  state.position = to_protocol(frame.position);
  state.facing = to_protocol(direction_of(heading_of(frame.rotation)) + Vec3{});
  state.support = figure.support;
  state.left_foot_planted = is_planted(figure, 0);
  state.right_foot_planted = is_planted(figure, 1);
  with_spare_memory(state.targets);
  for (std::size_t i = 0; !limp && i < rig.bones(); ++i) {
    const WorldFrame target = to_world(figure.frame, figure.pose[i]);
    auto& bone = *state.targets.emplace_back(spare_box(protocol::BonePoseT{}));
    bone.position = to_protocol(target.position);
    bone.rotation = to_protocol(target.rotation);
  }
  if (detail.mesh) add_mesh(world, figure, state);
  if (detail.skin) add_skin(rig, state);
  return state;
}

Answer plan_answer(const protocol::ReadFigure& query) {
  const FigureDetail detail{query.mesh(), query.skin()};
  return about_figure(query.figure(), [detail](const WorldState& world, const Figure& figure,
                                               WorkMeter meter, protocol::QueryResultT& result) {
    meter.spend(cost_of_detail(*figure.rig, detail));
    result.figure = spare_box(figure_state(world, figure, detail));
  });
}

Answer plan_answer(const protocol::SeatSpot& query) {
  const Position seat = require_vector("seat", query.seat(), limits::max_position_m);
  const std::optional<Real> heading = read_heading("facing", query.facing());
  return about_figure(query.figure(), [=](const WorldState& world, const Figure& figure,
                                          WorkMeter meter, protocol::QueryResultT& result) {
    const SeatFit fit = fit_seat(WorldGround(world, figure, meter), *figure.rig, seat,
                                 heading.value_or(heading_from_seat(figure, seat)));
    result.spot = spot_result(fit.failure, fit.spot);
  });
}

Answer plan_answer(const protocol::BedrollSpot& query) {
  const Position middle = require_vector("bedroll", query.bedroll(), limits::max_position_m);
  const std::optional<Real> head = read_heading("head", query.head());
  return about_figure(query.figure(), [=](const WorldState& world, const Figure& figure,
                                          WorkMeter meter, protocol::QueryResultT& result) {
    const WorldGround ground(world, figure, meter);
    const FigureRig& rig = *figure.rig;
    const auto spot = bedroll_spot(
        ground, rig, middle, head ? wrap_angle(*head + pi) : heading_of(figure.frame.rotation));
    const bool fits = spot && fit_floor(ground, rig, *spot, rig.face_up.keys[0].hips_z).fits;
    result.spot = spot_result(fits ? FigureFailure::None : FigureFailure::NoRoom,
                              spot.value_or(WorldFrame{}));
  });
}

Answer plan_answer(const protocol::FarthestFlesh& query) {
  const std::uint32_t bone = check_count("bone", query.bone(), 0, bone_count - 1);
  const Position given = require_vector("direction", query.direction(), limits::max_position_m);
  if (length(given) < 1e-9) refuse("direction", "must not be zero");
  const Vec3 direction = convert<Real>(normalize(given));
  const double radius = check_number("radius", query.radius(), 0, limits::max_query_distance_m);
  std::optional<Position> centre;
  if (query.point() != nullptr)
    centre = read_vector("point", query.point(), limits::max_position_m);
  return about_figure(query.figure(), [=](const WorldState& world, const Figure& figure,
                                          WorkMeter meter, protocol::QueryResultT& result) {
    const WorldFrame frame = skin_frame(world, figure);
    const auto vertex = farthest_skin_vertex(
        *figure.rig, pose_of_bodies(world, figure, frame), BoneSet().set(bone), direction,
        [&](Vec3 point) {
          return !centre || length(moved(frame.position, point) - *centre) <= radius;
        },
        meter);
    if (!vertex) return;
    protocol::HitT& hit = *with_spare_memory(result.hits).emplace_back(spare_box(protocol::HitT{}));
    hit.body = figure.first_body + body_bone(*figure.rig, bone);
    hit.point = to_protocol(moved(frame.position, *vertex));
    hit.normal = to_protocol(direction + Vec3{});
  });
}

}  // namespace reprise
