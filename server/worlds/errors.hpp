// Helpers that turn exceptions into the errors that clients see.
#pragma once

#include "reprise/error.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// Runs `action`. If that throws an Error, `field` is put in front of the error's own field.
template <class Action>
decltype(auto) with_field_prefix(const char* field, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    throw error.within(field);
  }
}

/// Returns the exception that is being handled, as an Error. Any other kind of exception is a bug
/// in the server, and is logged.
inline Error current_error(const Log& log) {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::exception& fault) {
    log(LogLevel::Error, "internal_error", {{"cause", fault.what()}});
    return {ErrorCode::Internal, "", fault.what()};
  }
}

}  // namespace reprise
