#include "world/commands/body_edits.hpp"
#include "world/commands/command_handlers.hpp"
#include "world/commands/shape_definitions.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/revision_checks.hpp"

namespace reprise {
namespace {

Edit plan_shape(Id body, const protocol::ShapeDef* definition, Id default_id,
                BatchValidator& validator) {
  if (definition == nullptr) refuse("shape", "is missing");
  Shape shape = within("shape", [&] {
    Shape read = read_shape(*definition, default_id,
                            [&](Id id, Vec3 scale) { return validator.use_geometry(id, scale); });
    if (read.geometry == 0) require_collider(validator.revision(), read.collider);
    validator.add_shape(body, read);
    return read;
  });
  return [body, shape = std::move(shape)](WorldState& world) mutable {
    put_shape(world, world.order.find(body), std::move(shape));
  };
}

}  // namespace

Edit plan(const protocol::AddShape& command, BatchValidator& validator) {
  const Id body = validator.require_plain_body("body", command.body());
  return plan_shape(body, command.shape(), validator.highest_shape(body) + 1, validator);
}

Edit plan(const protocol::SetShape& command, BatchValidator& validator) {
  const Id body = validator.require_plain_body("body", command.body());
  if (command.shape() != nullptr)
    validator.remove_shape("shape.id", body, command.shape()->id().value_or(1));
  return plan_shape(body, command.shape(), 1, validator);
}

Edit plan(const protocol::RemoveShape& command, BatchValidator& validator) {
  const Id body = validator.require_plain_body("body", command.body());
  validator.remove_shape("shape", body, command.shape());
  return [body, shape = command.shape()](WorldState& world) {
    remove_shape(world, world.order.find(body), shape);
  };
}

Edit plan(const protocol::SetMaterial& command, BatchValidator& validator) {
  const Id body = validator.require_body("body", command.body());
  if (command.shape().has_value()) validator.require_shape("shape", body, *command.shape());
  if (command.material() == nullptr) refuse("material", "is missing");
  const Material material = within("material", [&] { return read_material(*command.material()); });
  return [body, shape = command.shape().value_or(0), material](WorldState& world) {
    change_material(world, world.order.find(body), shape, material);
  };
}

}  // namespace reprise
