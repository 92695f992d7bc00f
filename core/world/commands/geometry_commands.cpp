#include "world/commands/command_handlers.hpp"
#include "world/commands/geometry_definitions.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {

Edit plan(const protocol::GeometryDef& command, BatchValidator& validator) {
  GeometryEntry entry = read_geometry(command);
  require_collider(validator.revision(), entry.geometry->collider());
  validator.add_geometry(entry);
  return [entry = std::move(entry)](WorldState& world) { put_geometry(world, entry); };
}

Edit plan(const protocol::DestroyGeometry& command, BatchValidator& validator) {
  validator.remove_geometry(command.geometry());
  return [id = command.geometry()](WorldState& world) { put_geometry(world, {.id = id}); };
}

}  // namespace reprise
