// Sixteen hashes at once, by the method of fnv_planes.hpp.
//
// Flipping bit k of the first `low` flips bit k of every later one, and no lower bit. So a family
// shares the planes 0 to 4, and has two variants of plane 5, four of plane 6 and eight of plane 7.
// The dot product is taken plane by plane: the sum of d is that of b - 2 (b & low).
#include "world/state/fnv.hpp"

#include <cstring>

#include "world/state/fnv_planes.hpp"

namespace reprise {
namespace {

/// Bit r of byte j of a plane belongs to byte 8 r + j of the 64.
using WordPlanes = BitPlanes<std::uint64_t>;
constexpr unsigned shared_low_bits = 4;

struct PlaneTables {
  /// For each byte of a plane and each value of it, the sum of the powers that its bits stand for.
  std::uint64_t weights[8][256];
  /// `xor_of_lower_bits`, in every byte.
  std::uint64_t earlier_rows[256];
};

constexpr PlaneTables plane_tables = [] {
  PlaneTables tables{};
  for (unsigned j = 0; j < 8; ++j) {
    for (unsigned r = 0; r < 8; ++r) {
      const std::uint64_t power = fnv_power(sizeof(WordPlanes) - 8 * r - j);
      for (unsigned lower = 0; lower < 1U << r; ++lower)
        tables.weights[j][lower + (1U << r)] = tables.weights[j][lower] + power;
    }
  }
  for (unsigned rows = 0; rows < 256; ++rows)
    tables.earlier_rows[rows] = xor_of_lower_bits(rows) * std::uint64_t{0x0101010101010101};
  return tables;
}();

/// Moves a dot product on by the 64 bits of a plane.
REPRISE_INLINE void add_plane(std::uint64_t& sum, std::uint64_t plane) {
  constexpr std::uint64_t power = fnv_power(sizeof(WordPlanes));
  sum *= power;
#pragma GCC unroll 8
  for (unsigned j = 0; j < 8; ++j) sum += plane_tables.weights[j][plane >> 8 * j & 0xFF];
}

class FamilySums {
 public:
  explicit FamilySums(std::uint64_t member) {
    for (unsigned k = 0; k < shared_low_bits; ++k) variants_[k][0].low = 0 - (member >> k & 1);
  }

  void add(const unsigned char* bytes) {
    WordPlanes planes;
    std::memcpy(&planes, bytes, sizeof planes);
    transpose_bits(planes);
#pragma GCC unroll 8
    for (unsigned k = 0; k < 8; ++k) add_plane(of_bytes_[k], planes.words[k]);
    solve_plane<0>(planes, {}, 0);
  }

  /// The sum of d[i] p^(n - i).
  std::uint64_t sum_for(std::uint64_t member) const {
    std::uint64_t sum = 0;
    for (unsigned k = 0; k < 8; ++k) {
      const Variant& variant = variants_[k][(member & ((1U << k) - 1)) >> shared_low_bits];
      const std::uint64_t share = (of_bytes_[k] - 2 * variant.sum) << k;
      sum += k >= shared_low_bits && (member >> k & 1) != 0 ? 0 - share : share;
    }
    return sum;
  }

 private:
  /// A plane for one value of the lower bits. Unless its own bit is shared, that starts as 0.
  struct Variant {
    /// The plane's bit of the next `low`, in every bit.
    std::uint64_t low = 0;
    /// The dot product of b & low.
    std::uint64_t sum = 0;
  };

  template <unsigned Bit>
  REPRISE_INLINE void solve_plane(const WordPlanes& planes, WordPlanes product, unsigned place) {
    Variant& variant = variants_[Bit][place];
    const std::uint64_t flips = planes.words[Bit] ^ product.words[Bit];
    std::uint64_t in_row = flips ^ flips << 8;
    in_row ^= in_row << 16;
    in_row ^= in_row << 32;
    const std::uint64_t low = in_row << 8 ^ plane_tables.earlier_rows[in_row >> 56] ^ variant.low;
    variant.low = 0 - ((low ^ flips) >> 63);
    add_plane(variant.sum, low & planes.words[Bit]);
    if constexpr (Bit < 7) {
      const std::uint64_t x = low ^ planes.words[Bit];
      if constexpr (Bit >= shared_low_bits) {
        WordPlanes flipped = product;
        add_prime_multiple<Bit>(flipped, ~x);
        solve_plane<Bit + 1>(planes, flipped, place + (1U << (Bit - shared_low_bits)));
      }
      add_prime_multiple<Bit>(product, x);
      solve_plane<Bit + 1>(planes, product, place);
    }
  }

  Variant variants_[8][8];
  std::uint64_t of_bytes_[8] = {};
};

}  // namespace

FnvFunction fnv_function([[maybe_unused]] bool with_avx2) {
#if defined(REPRISE_HAS_AVX2_HASH)
  if (with_avx2) return avx2::fnv1a_in_blocks;
#endif
  return [](std::uint64_t hash, const void* data, std::size_t size) {
    return fnv1a(hash, data, size);
  };
}

void fnv1a_family(FnvFamily& hashes, const void* data, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(data);
  const std::size_t whole = size - size % sizeof(WordPlanes);
  FamilySums sums(hashes[0]);
  for (std::size_t done = 0; done < whole; done += sizeof(WordPlanes)) sums.add(bytes + done);
  const std::uint64_t power = fnv_power(whole);
  for (std::uint64_t& hash : hashes) hash = hash * power + sums.sum_for(hash);
  for (std::size_t i = whole; i < size; ++i) {
    for (std::uint64_t& hash : hashes) hash = (hash ^ bytes[i]) * fnv_prime;
  }
}

}  // namespace reprise
