// Commands, to a world, to its match or from its rules.
#include "c_api/boundary.hpp"
#include "rollback/verified_message.hpp"

using namespace reprise;
using namespace reprise::c_api;

namespace {

template <class Action, class Fill>
reprise_status give_command(reprise_world* world, Fill fill) {
  return guarded([&] {
    reprise_world& handle = required("world", world);
    Action action;
    fill(action);
    if (handle.rules != nullptr) {
      if (!handle.rules->apply(std::move(action))) throw Error(*handle.rules->refusal());
      return;
    }
    protocol::BatchT batch;
    batch.commands.push_back(std::make_unique<protocol::CommandT>());
    batch.commands[0]->action.Set(std::move(action));
    handle.match != nullptr ? handle.match->apply(batch) : handle.own().apply(batch);
  });
}

/// Null stays null.
template <class Value>
auto boxed_from_c(const Value* value) {
  using Result = decltype(from_c(*value));
  return value == nullptr ? nullptr : std::make_unique<Result>(from_c(*value));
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
    box.half_extents = boxed_from_c(&body.half_extents);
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

}  // namespace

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
  return give_command<protocol::BodyDefT>(world, [&](protocol::BodyDefT& made) {
    if (required("body", body).size < sizeof *body)
      refuse("body.size", "is too small; start from REPRISE_BODY_DEF_DEFAULTS");
    made.id = body->id;
    if (body->name != nullptr) made.name = body->name;
    made.type = protocol::BodyType(check_count("body.type", body->type, 0, REPRISE_DYNAMIC));
    made.position = boxed_from_c(&body->position);
    made.rotation = boxed_from_c(&body->rotation);
    made.linear_velocity = boxed_from_c(&body->linear_velocity);
    made.angular_velocity = boxed_from_c(&body->angular_velocity);
    made.bullet = body->bullet != 0;
    made.shapes.push_back(shape_from_c(*body));
  });
}

reprise_status reprise_destroy_body(reprise_world* world, uint64_t body) {
  return give_command<protocol::DestroyBodyT>(world, [&](auto& command) { command.body = body; });
}

reprise_status reprise_apply_impulse(reprise_world* world, uint64_t body, reprise_vec3 impulse,
                                     const reprise_vec3* point) {
  return give_command<protocol::ApplyImpulseT>(world, [&](auto& command) {
    command.body = body;
    command.impulse = boxed_from_c(&impulse);
    command.point = boxed_from_c(point);
  });
}

reprise_status reprise_apply_force(reprise_world* world, uint64_t body, reprise_vec3 force,
                                   const reprise_vec3* point) {
  return give_command<protocol::ApplyForceT>(world, [&](auto& command) {
    command.body = body;
    command.force = boxed_from_c(&force);
    command.point = boxed_from_c(point);
  });
}

reprise_status reprise_set_velocity(reprise_world* world, uint64_t body, const reprise_vec3* linear,
                                    const reprise_vec3* angular) {
  return give_command<protocol::SetVelocityT>(world, [&](auto& command) {
    command.body = body;
    command.linear = boxed_from_c(linear);
    command.angular = boxed_from_c(angular);
  });
}

reprise_status reprise_set_pose(reprise_world* world, uint64_t body, const reprise_vec3* position,
                                const reprise_quat* rotation) {
  return give_command<protocol::SetPoseT>(world, [&](auto& command) {
    command.body = body;
    command.position = boxed_from_c(position);
    command.rotation = boxed_from_c(rotation);
  });
}

reprise_status reprise_move_character(reprise_world* world, uint64_t body, reprise_vec3 velocity,
                                      double jump) {
  return give_command<protocol::MoveCharacterT>(world, [&](auto& command) {
    command.body = body;
    command.velocity = boxed_from_c(&velocity);
    command.jump = jump;
  });
}

reprise_status reprise_set_character_height(reprise_world* world, uint64_t body, double height) {
  return give_command<protocol::MoveCharacterT>(world, [&](auto& command) {
    command.body = body;
    command.height = height;
  });
}

reprise_status reprise_raise_event(reprise_world* world, uint64_t code, uint64_t subject) {
  return give_command<protocol::RaiseEventT>(world, [&](auto& command) {
    command.code = code;
    command.subject = subject;
  });
}
