#pragma once

#include "reprise/error.hpp"

namespace reprise {

/// Runs `action`, and places any Error that it throws inside a field of the request.
template <class Action>
decltype(auto) in_field(const char* field, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    throw error.within(field);
  }
}

}  // namespace reprise
