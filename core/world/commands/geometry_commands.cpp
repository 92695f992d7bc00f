#include "world/commands/geometry_definitions.hpp"
#include "world/commands/plans.hpp"

namespace reprise {

Edit plan(const protocol::GeometryDef& command, Draft& draft) {
  GeometryEntry entry = read_geometry(command);
  draft.add_geometry(entry);
  return [entry = std::move(entry)](WorldState& world) { world.geometry.add(entry); };
}

Edit plan(const protocol::DestroyGeometry& command, Draft& draft) {
  draft.remove_geometry(command.geometry());
  return [id = command.geometry()](WorldState& world) { world.geometry.remove(id); };
}

}  // namespace reprise
