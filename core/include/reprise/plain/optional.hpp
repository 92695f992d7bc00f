// This header holds the type of a vector or a range that a command may leave out.
#pragma once

#include <optional>
#include <type_traits>

namespace reprise::plain {

/// A std::optional that also takes its numbers in one pair of braces, as in `.point = {0, 1, 0}`.
template <class T>
class Optional : public std::optional<T> {
 public:
  /// `{}` could mean zero or nothing. Write `{0, 0, 0}` or `std::nullopt`.
  Optional() = delete;
  Optional(std::nullopt_t) {}
  Optional(const T& given) : std::optional<T>(given) {}
  Optional(const std::optional<T>& given) : std::optional<T>(given) {}
  template <class... Numbers>
    requires(sizeof...(Numbers) * sizeof(double) == sizeof(T) &&
             (std::is_arithmetic_v<Numbers> && ...))
  Optional(Numbers... numbers) : std::optional<T>(T{double(numbers)...}) {}
};

}  // namespace reprise::plain
