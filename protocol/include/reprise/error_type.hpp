// The error type alone, for code that must compile without FlatBuffers. Others include error.hpp.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "reprise/protocol/enums_generated.h"

namespace reprise {

/// The stable code that says why something was refused.
using ErrorCode = protocol::ErrorCode;

/// The one exception type for bad input. The call that threw it has changed nothing. `what()`
/// returns "field: cause".
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, std::string field, std::string cause)
      : std::runtime_error(field.empty() ? cause : field + ": " + cause),
        code_(code),
        field_(std::move(field)),
        cause_(std::move(cause)) {}

  /// Returns the stable code of the error.
  ErrorCode code() const noexcept { return code_; }
  /// Returns the path of the bad field as JSON spells it, such as
  /// `bodies[3].shapes[0].sphere.radius`. It may be empty.
  const std::string& field() const noexcept { return field_; }
  /// Returns the reason, in words for people.
  const std::string& cause() const noexcept { return cause_; }

  /// Returns a copy of the error whose field path starts with `parent`.
  Error within(const std::string& parent) const {
    return {code_, field_.empty() ? parent : parent + "." + field_, cause_};
  }

 private:
  ErrorCode code_;
  std::string field_;
  std::string cause_;
};

}  // namespace reprise
