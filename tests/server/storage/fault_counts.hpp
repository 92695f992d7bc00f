// What the parts of the fault simulations share.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

namespace reprise {

/// How often the simulation has met each of its cases.
using FaultCounts = std::map<std::string, std::uint64_t>;

inline void require(bool holds, const std::string& claim) {
  if (!holds) throw std::runtime_error(claim);
}

inline std::uint64_t number_from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : otherwise;
}

inline std::uint64_t occurrences(const char* event, const std::string& log) {
  std::uint64_t count = 0;
  for (auto at = log.find(event); at != std::string::npos; at = log.find(event, at + 1)) ++count;
  return count;
}

inline void print_counts(std::uint64_t seeds, const FaultCounts& counts) {
  std::cout << seeds << " seeds";
  for (const auto& [what, count] : counts) std::cout << ", " << count << " " << what;
  std::cout << "\n";
}

}  // namespace reprise
