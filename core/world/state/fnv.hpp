// 64-bit FNV-1a (Fowler, Noll and Vo), a byte at a time.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace reprise {

static_assert(std::endian::native == std::endian::little, "hashes read memory as little-endian");

inline constexpr std::uint64_t fnv_offset_basis = 0xCBF29CE484222325;
inline constexpr std::uint64_t fnv_prime = 0x100000001B3;

inline std::uint64_t fnv1a(std::uint64_t hash, const void* data, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(data);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < size; ++i) hash = (hash ^ bytes[i]) * fnv_prime;
  return hash;
}

}  // namespace reprise
