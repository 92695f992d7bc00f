// What the parts of the fault simulation share.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>

namespace reprise {

/// How often the simulation has met each of its cases.
using FaultCounts = std::map<std::string, std::uint64_t>;

inline void require(bool holds, const std::string& claim) {
  if (!holds) throw std::runtime_error(claim);
}

}  // namespace reprise
