// What a piece of work is refused for.
#pragma once

#include <optional>

#include "reprise/error_type.hpp"

namespace reprise {

/// The Error that `work` throws, if it does.
std::optional<Error> refusal_of(const auto& work) {
  try {
    work();
  } catch (const Error& error) {
    return error;
  }
  return std::nullopt;
}

/// The message of the Error that `work` throws, or else "accepted".
std::string refusal_text(const auto& work) {
  const auto error = refusal_of(work);
  return error ? error->what() : "accepted";
}

/// The same for its field.
std::string refused_field(const auto& work) {
  const auto error = refusal_of(work);
  return error ? error->field() : "accepted";
}

}  // namespace reprise
