#pragma once

#include <string>

namespace reprise {

/// Changes only the letters of ASCII, whatever the locale.
inline std::string in_lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

}  // namespace reprise
