// This header holds the lists that the typed calls take and return.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "reprise/plain/recycling.hpp"

namespace reprise::plain {

/// A std::vector whose memory is recycled, so that a game which makes the same lists on every tick
/// allocates nothing. Any other container of the same items converts to it.
template <class T>
class List : public std::vector<T, internal::RecyclingAllocator<T>> {
  using Base = std::vector<T, internal::RecyclingAllocator<T>>;

 public:
  using Base::Base;
  List() = default;
  template <class Items>
    requires std::is_same_v<typename Items::value_type, T>
  List(const Items& items) : Base(items.begin(), items.end()) {}
  /// Makes a list of bytes from text, as in `.result = "2 - 1"`.
  template <class Text>
    requires std::is_same_v<T, std::uint8_t> && std::is_convertible_v<const Text&, std::string_view>
  List(const Text& text) : Base(std::string_view(text).begin(), std::string_view(text).end()) {}
};

/// The list that a query found.
template <class T>
class Found : public List<T> {
 public:
  /// Whether the query names a body, a figure or a geometry that the world does not have.
  bool not_found = false;
};

}  // namespace reprise::plain
