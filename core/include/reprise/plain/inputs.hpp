// This header turns a game's own structs into the bytes of an input or of parameters, and back.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace reprise::plain {

/// Returns the bytes of a struct. Give it fields of fixed width and no padding.
template <class T>
std::vector<std::uint8_t> to_bytes(const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(&value);
  return {bytes, bytes + sizeof value};
}

/// Returns the struct that some bytes hold, or nothing unless they have exactly its size. An input
/// comes from a client, so its fields may hold any value: use whole numbers, and not `bool`.
template <class T>
std::optional<T> from_bytes(std::span<const std::uint8_t> bytes) {
  static_assert(std::is_trivially_copyable_v<T>);
  if (bytes.size() != sizeof(T)) return std::nullopt;
  T value;
  std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
  return value;
}

/// Returns bytes as characters, such as parameters that were given as text.
inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace reprise::plain
