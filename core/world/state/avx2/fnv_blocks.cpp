// FNV-1a on AVX2, by the method of fnv_planes.hpp. A block is eight rows of 32 bytes, so bit r of
// byte j of a plane belongs to byte 32 r + j of the block.
#include <immintrin.h>

#include "world/state/fnv_planes.hpp"

namespace reprise::avx2 {
namespace {

using Row = std::uint64_t __attribute__((vector_size(32)));
using Block = BitPlanes<Row>;
static_assert(sizeof(Block) == fnv_block_bytes);

/// Each plane waits for the one below, so this many blocks take turns to keep the processor busy.
constexpr std::size_t blocks_at_once = 8;

struct BlockTables {
  /// The power for each byte as four signed digits of 16 bits, in the order in which unpacking
  /// leaves the bytes of each row.
  alignas(32) std::int16_t digits[8][2][4][16];
  std::uint8_t earlier_rows[256];
};

constexpr BlockTables tables = [] {
  BlockTables made{};
  for (unsigned i = 0; i < fnv_block_bytes; ++i) {
    std::uint64_t power = fnv_power(fnv_block_bytes - i);
    for (auto& digits : made.digits[i / 32][i / 8 % 2]) {
      const auto digit = std::int16_t(power);
      digits[i % 8 + i / 16 % 2 * 8] = digit;
      power = (power - std::uint64_t(digit)) >> 16;
    }
    made.earlier_rows[i] = xor_of_lower_bits(i);
  }
  return made;
}();

REPRISE_INLINE Row load_row(const unsigned char* block, std::size_t row) {
  return Row(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(block) + row));
}

/// Gives each bit the XOR of `carry` and of all bits up to it. `carry` is 0 or 0xFF, and moves on.
REPRISE_INLINE Row running_xor(Row plane, unsigned& carry) {
  plane ^= plane << 8;
  plane ^= plane << 16;
  plane ^= plane << 32;
  constexpr long long none = -1, seventh = 0x0707070707070707;
  plane ^= Row(_mm256_shuffle_epi8(__m256i(plane), __m256i{none, seventh, none, seventh}));
  const __m256i of_halves = _mm256_shuffle_epi8(__m256i(plane), _mm256_set1_epi8(15));
  plane ^= Row(_mm256_permute2x128_si256(of_halves, of_halves, 0x08));
  const auto of_rows = unsigned(_mm256_extract_epi8(__m256i(plane), 31));
  const unsigned earlier = tables.earlier_rows[of_rows] ^ carry;
  carry = ((earlier ^ of_rows) >> 7) * 0xFF;
  return plane ^ Row(_mm256_set1_epi8(char(earlier)));
}

/// Turns the planes of the bytes into those of x, from `Bit` up.
template <unsigned Bit>
REPRISE_INLINE void solve_planes(std::uint64_t hash, Block* blocks, Block* products,
                                 std::size_t count) {
  unsigned carry = (hash >> Bit & 1) * 0xFF;
  for (std::size_t i = 0; i < count; ++i) {
    Block& product = products[i];
    if constexpr (Bit == 0) {
#pragma GCC unroll 8
      for (Row& word : product.words) word = Row{};
    }
    const Row carried = product.words[Bit];
    const Row x = running_xor(blocks[i].words[Bit] ^ carried, carry) ^ carried;
    blocks[i].words[Bit] = x;
    add_prime_multiple<Bit>(product, x);
  }
  if constexpr (Bit < 7) solve_planes<Bit + 1>(hash, blocks, products, count);
}

/// The sum of d[i] p^(256 - i). No sum of 256 products of 255 and a digit overflows 32 bits.
REPRISE_INLINE std::uint64_t dot_product(const unsigned char* bytes, const Block& planes) {
  Block x;
#pragma GCC unroll 8
  for (unsigned k = 0; k < 8; ++k) x.words[k] = planes.words[k];
  transpose_bits(x);
  const __m256i subtract = _mm256_set1_epi16(std::int16_t(0xFF01));
  __m256i sums[4] = {};
#pragma GCC unroll 8
  for (unsigned r = 0; r < 8; ++r) {
    const auto after = __m256i(x.words[r]), before = __m256i(x.words[r] ^ load_row(bytes, r));
    const __m256i d[2] = {_mm256_maddubs_epi16(_mm256_unpacklo_epi8(after, before), subtract),
                          _mm256_maddubs_epi16(_mm256_unpackhi_epi8(after, before), subtract)};
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; ++i) {
      const auto* digits = reinterpret_cast<const __m256i*>(tables.digits[r][i / 4][i % 4]);
      sums[i % 4] = _mm256_add_epi32(sums[i % 4], _mm256_madd_epi16(d[i / 4], *digits));
      // g++ would put the additions off to the end, and keep the products in memory.
      __asm__("" : "+x"(sums[i % 4]));
    }
  }
  const __m256i halves =
      _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
  const __m128i all =
      _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
  const Row placed = Row(_mm256_cvtepi32_epi64(all)) << Row{0, 16, 32, 48};
  return placed[0] + placed[1] + placed[2] + placed[3];
}

}  // namespace

std::uint64_t fnv1a_in_blocks(std::uint64_t hash, const void* data, std::size_t size) {
  constexpr std::uint64_t power = fnv_power(fnv_block_bytes);
  const auto* bytes = static_cast<const unsigned char*>(data);
  for (std::size_t left = size / fnv_block_bytes; left > 0;) {
    const std::size_t count = min(left, blocks_at_once);
    Block blocks[blocks_at_once], products[blocks_at_once];
    for (std::size_t i = 0; i < count; ++i) {
      Block block;
#pragma GCC unroll 8
      for (unsigned r = 0; r < 8; ++r) block.words[r] = load_row(bytes + i * fnv_block_bytes, r);
      transpose_bits(block);
#pragma GCC unroll 8
      for (unsigned k = 0; k < 8; ++k) blocks[i].words[k] = block.words[k];
    }
    solve_planes<0>(hash, blocks, products, count);
    for (std::size_t i = 0; i < count; ++i, bytes += fnv_block_bytes)
      hash = hash * power + dot_product(bytes, blocks[i]);
    left -= count;
  }
  return fnv1a(hash, bytes, size % fnv_block_bytes);
}

}  // namespace reprise::avx2
