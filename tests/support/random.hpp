#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "reprise/protocol/values_generated.h"

namespace reprise::support {

/// Draws from raw bits, since the standard distributions differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::uint64_t below(std::uint64_t count) { return bits() % count; }
  bool one_in(std::uint64_t count) { return below(count) == 0; }
  double between(double low, double high) {
    return low + (high - low) * (double(bits() >> 11) * 0x1p-53);
  }
  /// Each component is within `reach` of the centre's.
  protocol::Vec3 vector(double reach, const protocol::Vec3& centre = {}) {
    return {centre.x() + between(-reach, reach), centre.y() + between(-reach, reach),
            centre.z() + between(-reach, reach)};
  }
  /// Not of unit length.
  protocol::Quat rotation() {
    return {between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)};
  }

  template <class T>
  T pick(const std::vector<T>& items) {
    return items[below(items.size())];
  }
  template <class T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::mt19937_64 engine_;
};

/// The seeds of a property test: REPRISE_SEEDS of them, from REPRISE_FIRST_SEED.
inline std::vector<std::uint64_t> seeds() {
  const auto setting = [](const char* name, std::uint64_t otherwise) -> std::uint64_t {
    const char* text = std::getenv(name);
    return text == nullptr ? otherwise : std::stoull(text);
  };
  std::vector<std::uint64_t> result(std::max<std::uint64_t>(1, setting("REPRISE_SEEDS", 3)));
  std::uint64_t next = setting("REPRISE_FIRST_SEED", 1);
  for (std::uint64_t& seed : result) seed = next++;
  return result;
}

}  // namespace reprise::support
