// The quick ways to compute FNV-1a, against its definition.
#include "world/state/fnv.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "reprise/world.hpp"

namespace reprise {
namespace {

/// Random ones, and those that give the largest sums and the longest carries.
std::vector<std::vector<std::uint8_t>> byte_streams(std::mt19937_64& bits) {
  constexpr std::size_t size = 5000;
  std::vector streams(5, std::vector<std::uint8_t>(size));
  for (std::size_t i = 0; i < size; ++i) {
    streams[0][i] = std::uint8_t(bits());
    streams[1][i] = 0xFF;
    streams[2][i] = bits() % 16 == 0 ? std::uint8_t(bits()) : 0;
    streams[3][i] = std::uint8_t(1U << bits() % 8);
  }
  return streams;
}

TEST(Fnv, InBlocksItIsTheSameAtEveryLengthAndAlignment) {
  const FnvFunction in_blocks = fnv_function(simd_available(Simd::Avx2));
  std::mt19937_64 bits(4);
  for (const auto& stream : byte_streams(bits)) {
    for (std::size_t size = 0; size + 32 < stream.size(); size += size < 520 ? 1 : 64) {
      const std::uint8_t* bytes = stream.data() + bits() % 32;
      const std::uint64_t start = bits();
      ASSERT_EQ(in_blocks(start, bytes, size), fnv1a(start, bytes, size)) << size;
    }
  }
}

TEST(Fnv, EachHashOfAFamilyIsWhatItWouldBeAlone) {
  std::mt19937_64 bits(5);
  for (const auto& stream : byte_streams(bits)) {
    for (std::size_t size = 0; size < 700; size += 7) {
      FnvFamily starts;
      for (std::uint64_t& start : starts) start = bits() << 4 | size % 16;
      FnvFamily ends = starts;
      fnv1a_family(ends, stream.data(), size);
      for (std::size_t i = 0; i < ends.size(); ++i)
        ASSERT_EQ(ends[i], fnv1a(starts[i], stream.data(), size)) << size;
    }
  }
}

}  // namespace
}  // namespace reprise
