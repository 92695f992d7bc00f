#pragma once

#include <string>

namespace reprise {

/// Returns a JSON array of the items. `write` gives the JSON of one.
template <class Items, class Write>
std::string json_list(const Items& items, Write write) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + write(item);
  return "[" + text + "]";
}

}  // namespace reprise
