#include "reprise/debug_draw.hpp"

#include "world/facade/world_access.hpp"
#include "world/queries/drawing.hpp"

namespace reprise {

void debug_draw(const World& world, const plain::DebugDrawOptions& options,
                plain::DebugDrawing& drawing) {
  drawing::check_options(options);
  drawing.lines.clear();
  drawing.triangles.clear();
  const auto line = [&](const plain::DebugLine& item) { drawing.lines.push_back(item); };
  const auto triangle = [&](const plain::DebugTriangle& item) {
    drawing.triangles.push_back(item);
  };
  drawing.truncated = drawing::draw_world(WorldAccess::state(world), options, {line, triangle});
}

}  // namespace reprise
