#pragma once

#include <bit>
#include <cstring>

#include "reprise/plain/list.hpp"
#include "world/typed/struct_layout.hpp"

namespace reprise {

static_assert(std::endian::native == std::endian::little,
              "values are copied as FlatBuffers has them");

template <class T>
T load_bytes(const void* from) {
  T value;
  std::memcpy(static_cast<void*>(&value), from, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
  return value;
}

template <class T>
void store_bytes(std::uint8_t* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

constexpr std::size_t aligned_up(std::size_t place, std::size_t alignment) {
  return (place + alignment - 1) & ~(alignment - 1);
}

/// Appends a struct of C, and all that it points to, as a FlatBuffers table. Returns the table's
/// place. It writes front to back, which takes a fraction of the time of FlatBuffers' own builder.
std::uint32_t write_table(const StructLayout& layout, const void* given,
                          plain::List<std::uint8_t>& bytes);

}  // namespace reprise
