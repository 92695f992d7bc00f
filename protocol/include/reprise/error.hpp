#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "reprise/protocol/values_generated.h"

namespace reprise {

using ErrorCode = protocol::ErrorCode;

/// The one error for bad input. Whatever threw it has changed nothing.
/// `what()` reads "field: cause".
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, std::string field, std::string cause)
      : std::runtime_error(field.empty() ? cause : field + ": " + cause),
        code_(code),
        field_(std::move(field)),
        cause_(std::move(cause)) {}

  ErrorCode code() const noexcept { return code_; }
  /// The place, as the JSON form spells it: `bodies[3].shapes[0].sphere.radius`. May be empty.
  const std::string& field() const noexcept { return field_; }
  const std::string& cause() const noexcept { return cause_; }

  /// The same error, with its place given from inside `parent`.
  Error within(const std::string& parent) const {
    return {code_, field_.empty() ? parent : parent + "." + field_, cause_};
  }

 private:
  ErrorCode code_;
  std::string field_;
  std::string cause_;
};

}  // namespace reprise
