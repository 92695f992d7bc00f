#include "sessions/named_values.hpp"

#include <cmath>
#include <type_traits>

#include "reprise/limits.hpp"
#include "reprise/memory_values.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

template <class Value>
void set_named_value(protocol::NamedValueT& named, const Value& value) {
  if constexpr (std::is_integral_v<Value>) {
    named.value = static_cast<double>(value);
    named.text = std::to_string(value);
  } else if constexpr (std::is_floating_point_v<Value>) {
    if (std::isfinite(value)) {
      named.value = static_cast<double>(value);
      named.text = format_number(value);
    } else {
      named.text = std::isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
    }
  }
}

}  // namespace

protocol::RulesMemoryT named_values_of(const World& world) {
  MemoryValues list =
      list_declared_memory(world.game().rules, world.memory(), limits::max_listed_memory_values);
  protocol::RulesMemoryT memory;
  memory.tick = world.tick();
  memory.omitted_values = list.total - list.values.size();
  for (MemoryValue& each : list.values) {
    auto& named = *memory.values.emplace_back(std::make_unique<protocol::NamedValueT>());
    named.name = std::move(each.name);
    std::visit([&](const auto& value) { set_named_value(named, value); }, each.value);
  }
  return memory;
}

}  // namespace reprise
