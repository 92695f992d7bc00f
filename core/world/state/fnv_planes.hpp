// FNV-1a without its chain of multiplications.
//
// XOR with a byte b adds d = (low ^ b) - low to a hash, where `low` is the hash's lowest byte. So n
// bytes take h to h p^n + sum(d[i] p^(n - i)), a dot product with constants. That leaves the chain
// of the low bytes, low' = x * 0xB3 with x = low ^ b. Bit k of that product is bit k of x, flipped
// by what the lower bits of x carry up. Once those are known for all bytes, bit k of every `low` is
// a running XOR. So the bytes are cut into eight bit planes, which are solved from the lowest up.
#pragma once

#include "world/state/fnv.hpp"

namespace reprise {

/// Eight words of 64 bits, or of lanes of those.
template <class Word>
struct BitPlanes {
  Word words[8];
};

/// Exchanges bit k of each byte of word r with bit r of that byte of word k (Warren, "Hacker's
/// Delight", section 7-3). Eight rows of bytes become eight planes, and the other way round.
template <class Word>
REPRISE_INLINE void transpose_bits(BitPlanes<Word>& planes) {
#pragma GCC unroll 3
  for (unsigned step = 1; step < 8; step *= 2) {
    const std::uint64_t mask = ~std::uint64_t{0} / ((1U << step) + 1);
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; ++i) {
      if ((i & step) != 0) continue;
      const Word differing = ((planes.words[i] >> step) ^ planes.words[i + step]) & mask;
      planes.words[i + step] ^= differing;
      planes.words[i] ^= differing << step;
    }
  }
}

/// Adds the prime times plane `Bit` of x to the planes of `product` above that one.
template <unsigned Bit, class Word>
REPRISE_INLINE void add_prime_multiple(BitPlanes<Word>& product, const Word& x) {
  Word carry = product.words[Bit] & x;
#pragma GCC unroll 8
  for (unsigned k = Bit + 1; k < 8; ++k) {
    const Word term = (fnv_prime >> (k - Bit) & 1) != 0 ? x : Word{};
    const Word old = product.words[k], half = old ^ term;
    product.words[k] = half ^ carry;
    carry = (old & term) | (half & carry);
  }
}

/// Bit r of the result is the XOR of the bits below r.
REPRISE_INLINE constexpr std::uint8_t xor_of_lower_bits(unsigned byte) {
  byte ^= byte << 1;
  byte ^= byte << 2;
  byte ^= byte << 4;
  return std::uint8_t(byte << 1);
}

}  // namespace reprise
