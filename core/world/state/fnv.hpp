// 64-bit FNV-1a (Fowler, Noll and Vo).
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "math/real.hpp"

namespace reprise {

static_assert(std::endian::native == std::endian::little, "hashes read memory as little-endian");

inline constexpr std::uint64_t fnv_offset_basis = 0xCBF29CE484222325;
inline constexpr std::uint64_t fnv_prime = 0x100000001B3;

/// The definition, a byte at a time.
REPRISE_INLINE std::uint64_t fnv1a(std::uint64_t hash, const void* data, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(data);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < size; ++i) hash = (hash ^ bytes[i]) * fnv_prime;
  return hash;
}

/// What `size` zero bytes multiply a hash by.
REPRISE_INLINE constexpr std::uint64_t fnv_power(std::uint64_t size) {
  std::uint64_t result = 1;
  for (std::uint64_t base = fnv_prime; size > 0; size /= 2, base *= base) {
    if (size % 2 == 1) result *= base;
  }
  return result;
}

/// A function that gives what `fnv1a` gives. It is quickest on a multiple of `fnv_block_bytes`.
using FnvFunction = std::uint64_t (*)(std::uint64_t hash, const void* data, std::size_t size);
inline constexpr std::size_t fnv_block_bytes = 256;

/// The quickest function for any CPU, or for one that is known to have AVX2.
FnvFunction fnv_function(bool with_avx2);

namespace avx2 {
std::uint64_t fnv1a_in_blocks(std::uint64_t hash, const void* data, std::size_t size);
}

/// Hashes that are equal in their lowest four bits. The same bytes keep them so.
using FnvFamily = std::array<std::uint64_t, 16>;
/// Takes each hash through the same bytes, in about the time that `fnv1a` takes for two.
void fnv1a_family(FnvFamily& hashes, const void* data, std::size_t size);

}  // namespace reprise
