// Helpers that turn exceptions into the errors that clients see.
#pragma once

#include <string>

#include "reprise/error.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// The error for a request to a world whose match has gone to another server.
class WorldMoved : public Error {
 public:
  explicit WorldMoved(const std::string& address)
      : Error(ErrorCode::NotFound, "world", "its match has moved to " + address),
        address_(address) {}

  const std::string& address() const { return address_; }

 private:
  std::string address_;
};

/// Runs `action`. If that throws an Error, `field` is put in front of the error's own field.
template <class Action>
decltype(auto) with_field_prefix(const char* field, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    throw error.within(field);
  }
}

/// Throws Error if a request asks for more of something than one request may.
inline void check_per_request(const char* field, std::uint64_t count, std::uint64_t most) {
  if (count <= most) return;
  throw Error(ErrorCode::LimitExceeded, field, "one request takes at most " + std::to_string(most));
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
