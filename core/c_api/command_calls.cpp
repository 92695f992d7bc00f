// Commands, to a world, to its match or from its rules.
#include "c_api/boundary.hpp"
#include "reprise/plain/batch.hpp"
#include "rollback/verified_message.hpp"

using namespace reprise;
using namespace reprise::c_api;

namespace {

void give_command(reprise_world* world, std::uint32_t action, const void* command) {
  reprise_world& handle = required("world", world);
  if (handle.rules != nullptr) {
    if (!handle.rules->give(action, command)) throw Error(*handle.rules->refusal());
  } else if (handle.match != nullptr) {
    handle.match->give(action, command);
  } else {
    handle.own().give(action, command);
  }
}

std::unique_ptr<protocol::Vec3> boxed_from_c(const reprise_vec3& value) {
  return std::make_unique<protocol::Vec3>(from_c(value));
}

std::unique_ptr<protocol::ShapeDefT> shape_from_c(const reprise_body_def& body) {
  auto shape = std::make_unique<protocol::ShapeDefT>();
  if (body.shape == REPRISE_SPHERE) {
    protocol::SphereT sphere;
    sphere.radius = body.radius;
    shape->kind.Set(sphere);
  } else if (body.shape == REPRISE_CAPSULE) {
    protocol::CapsuleT capsule;
    capsule.radius = body.radius;
    capsule.half_height = body.half_extents.y;
    shape->kind.Set(capsule);
  } else if (body.shape == REPRISE_CYLINDER) {
    protocol::RoundCylinderT cylinder;
    cylinder.radius = body.radius;
    cylinder.half_height = body.half_extents.y;
    shape->kind.Set(cylinder);
  } else if (body.shape == REPRISE_BOX) {
    protocol::BoxT box;
    box.half_extents = boxed_from_c(body.half_extents);
    shape->kind.Set(std::move(box));
  } else if (body.shape == REPRISE_GEOMETRY) {
    shape->geometry = body.geometry;
  } else {
    refuse("body.shape", "is not a sphere, a capsule, a box, a cylinder or geometry");
  }
  shape->density = body.density;
  shape->friction = body.friction;
  shape->restitution = body.restitution;
  shape->sensor = body.sensor != 0;
  shape->hit_events = body.hit_events != 0;
  return shape;
}

/// The typed struct would give the shape more fields than recordings have from this call, and
/// `verify --rules` compares the two.
void create_body_of_one_shape(reprise_world& handle, const reprise_body_def& body) {
  if (body.size < sizeof body)
    refuse("body.size", "is too small; start from REPRISE_BODY_DEF_DEFAULTS");
  protocol::BodyDefT made;
  made.id = body.id;
  if (body.name != nullptr) made.name = body.name;
  made.type = protocol::BodyType(check_count("body.type", body.type, 0, REPRISE_DYNAMIC));
  made.position = boxed_from_c(body.position);
  const reprise_quat& q = body.rotation;
  made.rotation = std::make_unique<protocol::Quat>(q.x, q.y, q.z, q.w);
  made.linear_velocity = boxed_from_c(body.linear_velocity);
  made.angular_velocity = boxed_from_c(body.angular_velocity);
  made.bullet = body.bullet != 0;
  made.shapes.push_back(shape_from_c(body));
  protocol::BatchT batch;
  batch.commands.emplace_back(std::make_unique<protocol::CommandT>())->action.Set(std::move(made));
  if (handle.rules == nullptr) {
    handle.match != nullptr ? handle.match->apply(batch) : handle.own().apply(batch);
  } else if (!handle.rules->apply(*batch.commands[0])) {
    throw Error(*handle.rules->refusal());
  }
}

}  // namespace

reprise_status reprise_give(reprise_world* world, uint32_t action, const void* command) {
  return guarded([&] { give_command(world, action, command); });
}

reprise_status reprise_give_batch(reprise_world* world, const uint32_t* actions,
                                  const void* const* commands, size_t count) {
  return guarded([&] {
    reprise_world& handle = required("world", world);
    if (handle.rules != nullptr)
      refuse("world", "is that of rules, which give their commands one by one", ErrorCode::InUse);
    plain::Batch batch;
    for (std::size_t i = 0; i < count; ++i)
      batch.give((&required("actions", actions))[i], (&required("commands", commands))[i]);
    handle.match != nullptr ? handle.match->apply(batch) : handle.own().apply(batch);
  });
}

#define REPRISE_DEFINE_COMMAND(name, type, number)                                   \
  reprise_status reprise_command_##name(reprise_world* world, const type* command) { \
    return reprise_give(world, number, command);                                     \
  }
REPRISE_EACH_COMMAND(REPRISE_DEFINE_COMMAND)

reprise_status reprise_apply(reprise_world* world, reprise_bytes batch) {
  return guarded([&] {
    reprise_world& handle = required("world", world);
    if (handle.match != nullptr) {
      handle.match->apply(span_of("batch", batch));
      return;
    }
    const VerifiedMessage<protocol::Batch> verified("batch", span_of("batch", batch));
    if (handle.rules == nullptr) {
      handle.own().apply(verified.root());
      return;
    }
    const auto* commands = verified.root().commands();
    for (Index i = 0; i < size_of(commands); ++i) {
      if (!handle.rules->apply(*commands->Get(i)))
        throw handle.rules->refusal()->within("batch[" + std::to_string(i) + "]");
    }
  });
}

reprise_status reprise_create_body(reprise_world* world, const reprise_body_def* body) {
  return guarded(
      [&] { create_body_of_one_shape(required("world", world), required("body", body)); });
}

reprise_status reprise_destroy_body(reprise_world* world, uint64_t body) {
  reprise_destroy_body_t command = REPRISE_DESTROY_BODY_INIT;
  command.body = body;
  return reprise_command_destroy_body(world, &command);
}

reprise_status reprise_apply_impulse(reprise_world* world, uint64_t body, reprise_vec3 impulse,
                                     const reprise_vec3* point) {
  reprise_apply_impulse_t command = REPRISE_APPLY_IMPULSE_INIT;
  command.body = body;
  command.impulse = impulse;
  command.point = point;
  return reprise_command_apply_impulse(world, &command);
}

reprise_status reprise_apply_force(reprise_world* world, uint64_t body, reprise_vec3 force,
                                   const reprise_vec3* point) {
  reprise_apply_force_t command = REPRISE_APPLY_FORCE_INIT;
  command.body = body;
  command.force = force;
  command.point = point;
  return reprise_command_apply_force(world, &command);
}

reprise_status reprise_set_velocity(reprise_world* world, uint64_t body, const reprise_vec3* linear,
                                    const reprise_vec3* angular) {
  reprise_set_velocity_t command = REPRISE_SET_VELOCITY_INIT;
  command.body = body;
  command.linear = linear;
  command.angular = angular;
  return reprise_command_set_velocity(world, &command);
}

reprise_status reprise_set_pose(reprise_world* world, uint64_t body, const reprise_vec3* position,
                                const reprise_quat* rotation) {
  reprise_set_pose_t command = REPRISE_SET_POSE_INIT;
  command.body = body;
  command.position = position;
  command.rotation = rotation;
  return reprise_command_set_pose(world, &command);
}

reprise_status reprise_move_character(reprise_world* world, uint64_t body, reprise_vec3 velocity,
                                      double jump) {
  reprise_move_character_t command = REPRISE_MOVE_CHARACTER_INIT;
  command.body = body;
  command.velocity = &velocity;
  command.jump = jump;
  return reprise_command_move_character(world, &command);
}

reprise_status reprise_set_character_height(reprise_world* world, uint64_t body, double height) {
  reprise_move_character_t command = REPRISE_MOVE_CHARACTER_INIT;
  command.body = body;
  command.height = &height;
  return reprise_command_move_character(world, &command);
}

reprise_status reprise_raise_event(reprise_world* world, uint64_t code, uint64_t subject) {
  reprise_raise_event_t command = REPRISE_RAISE_EVENT_INIT;
  command.code = code;
  command.subject = subject;
  return reprise_command_raise_event(world, &command);
}
