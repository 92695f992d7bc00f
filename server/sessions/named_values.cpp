#include "sessions/named_values.hpp"

namespace reprise {

protocol::RulesMemoryT named_values_of(const World& world) {
  protocol::RulesMemoryT memory;
  memory.tick = world.tick();
  return memory;
}

}  // namespace reprise
