#pragma once

#include <gmock/gmock.h>

#include "reprise/error.hpp"
#include "support/refusal.hpp"

namespace reprise {

/// Matches a function that throws an Error with this code and field, and these words in its cause.
inline auto is_refused(ErrorCode code, const std::string& field, const std::string& words = "") {
  using testing::Property;
  return testing::Throws<Error>(
      testing::AllOf(Property("code", &Error::code, code), Property("field", &Error::field, field),
                     Property("cause", &Error::cause, testing::HasSubstr(words))));
}

}  // namespace reprise
