// Draws what has no shape: contacts, joints, centres of mass, velocities, characters and wheels.
#include "world/operations/characters.hpp"
#include "world/queries/drawing.hpp"
#include "world/queries/vehicle_reading.hpp"

namespace reprise::drawing {
namespace {

constexpr Colour x_colour{230, 60, 60}, y_colour{60, 200, 60}, z_colour{70, 110, 255};
constexpr Colour loaded_contact_colour{255, 40, 40}, idle_contact_colour{255, 170, 170};
constexpr Colour joint_colour{60, 210, 210}, joint_gap_colour{255, 0, 255};
constexpr Colour linear_colour{255, 230, 40}, angular_colour{170, 110, 255};
constexpr Colour grounded_colour{120, 230, 60}, airborne_colour{230, 230, 230};

/// A velocity is drawn as the way that it covers in this time, which is a metre at a sprint.
constexpr double drawn_velocity_s = 0.1;
/// The arms of the cross at a contact point are this share of its normal, which stays readable.
constexpr Real cross_share = Real(0.15);

void draw_vector(Canvas& canvas, Position from, Vec3 vector, double scale, Colour colour) {
  if (vector != Vec3{}) canvas.line(from, from + scale * convert<double>(vector), colour);
}

void draw_axes(Canvas& canvas, const Placement& frame) {
  const double size = canvas.options.marker_size;
  canvas.line(frame.origin, frame.to_world({size, 0, 0}), x_colour);
  canvas.line(frame.origin, frame.to_world({0, size, 0}), y_colour);
  canvas.line(frame.origin, frame.to_world({0, 0, size}), z_colour);
}

/// The ring is as high as a step that the character can take.
void draw_character(const WorldState& world, const Body& body, Canvas& canvas) {
  const Character& character = world.characters.by_id.at(body.id);
  const Colour colour = character.ground_body != 0 ? grounded_colour : airborne_colour;
  const double half_step = double(character.step_height) / 2;
  canvas.tessellator.cylinder(capsule_of(world, body).radius, half_step, canvas.piece);
  canvas.outline({body.position + Position{0, half_step, 0}, body.rotation}, colour);
  draw_vector(canvas, body.position, character.ground_normal, canvas.options.marker_size, colour);
  draw_vector(canvas, body.position, character.walk_velocity, drawn_velocity_s, colour);
}

void draw_wheel(const Vehicle& vehicle, const Wheel& wheel, const Body& body, Canvas& canvas) {
  const Placement chassis = placement_of(body);
  const Placement hub =
      chassis * Transform{wheel.position + Vec3{0, wheel.compression, 0}, wheel_rotation(wheel)};
  const bool grounded = wheel.spring_force + wheel.stop_force > 0;
  const Colour colour = grounded ? grounded_colour : airborne_colour;
  canvas.tessellator.wheel(wheel.radius, canvas.piece);
  canvas.outline(hub, colour);
  const Vec3 highest = wheel.position + Vec3{0, vehicle.tuning.suspension_travel, 0};
  canvas.line(hub.origin, chassis.to_world(convert<double>(highest)), joint_colour);
  if (!grounded) return;
  const Vec3 up =
      vehicle.tuning.ray_wheels ? rotate(body.rotation, Vec3{0, 1, 0}) : wheel.ground_normal;
  draw_vector(canvas, hub.origin - convert<double>(wheel.radius * up), wheel.ground_normal,
              canvas.options.marker_size, loaded_contact_colour);
}

}  // namespace

void draw_contact(const WorldState& world, const Pair& pair, Canvas& canvas) {
  const Body &a = world.bodies[pair.edge.body[0]], &b = world.bodies[pair.edge.body[1]];
  const double size = canvas.options.marker_size;
  for (const Patch& patch : std::span(pair.patches.data(), pair.patch_count)) {
    const Tangents tangents = tangents_of(patch);
    for (int i = 0; i < int(patch.point_count); ++i) {
      const Vec3 arm = b.centre_offset + rotate(a.rotation, arm_of(patch, tangents, i));
      const Position point = b.position + convert<double>(arm);
      if (!canvas.sees(point)) continue;
      const Colour colour =
          patch.total_impulse[i] > 0 ? loaded_contact_colour : idle_contact_colour;
      draw_vector(canvas, point, rotate(a.rotation, patch.normal), size, colour);
      for (const Vec3 tangent : {tangents.u, tangents.v}) {
        const Position half = size * convert<double>(cross_share * rotate(a.rotation, tangent));
        canvas.line(point - half, point + half, colour);
      }
    }
  }
}

void draw_joint(const WorldState& world, const JointSlot& joint, Canvas& canvas) {
  const auto draw_end = [&](Id id, const Transform& frame) {
    const Body& body = world.bodies[world.order.find(id)];
    const Placement placed = placement_of(body) * frame;
    // A static body's origin may be anywhere in the level.
    if (body.type != BodyType::Static) canvas.line(body.position, placed.origin, joint_colour);
    draw_axes(canvas, placed);
    return placed.origin;
  };
  const Position a = draw_end(joint.body_a, joint.joint.frame_a);
  const Position b = draw_end(joint.body_b, joint.joint.frame_b);
  canvas.line(a, b, joint_gap_colour);
}

void draw_body_markers(const WorldState& world, const Body& body, Canvas& canvas) {
  const plain::DebugDrawOptions& options = canvas.options;
  const Position centre = body.position + convert<double>(body.centre_offset);
  if (options.centres_of_mass && body.type == BodyType::Dynamic)
    draw_axes(canvas, {centre, body.rotation});
  if (options.velocities) {
    draw_vector(canvas, centre, body.linear_velocity, drawn_velocity_s, linear_colour);
    draw_vector(canvas, centre, body.angular_velocity, drawn_velocity_s, angular_colour);
  }
  if (options.characters && body.character) draw_character(world, body, canvas);
  if (options.wheels && body.vehicle) {
    const Vehicle& vehicle = world.vehicles.by_body.at(body.id);
    for (const Wheel& wheel : vehicle.wheels) draw_wheel(vehicle, wheel, body, canvas);
  }
}

}  // namespace reprise::drawing
