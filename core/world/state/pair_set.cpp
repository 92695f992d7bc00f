#include "world/state/pair_set.hpp"

#include <utility>

namespace reprise {

void PairSet::insert(Index a, Index b, Index slot) {
  const auto put = [&](std::uint64_t key, Index value) {
    const std::size_t cell = find(key);
    cells_[cell] = key;
    slots_[cell] = value;
  };
  if (2 * ++size_ > cells_.size()) {
    const auto keys = std::exchange(cells_, std::vector<std::uint64_t>(2 * cells_.size()));
    const auto slots = std::exchange(slots_, std::vector<Index>(cells_.size()));
    --shift_;
    for (std::size_t cell = 0; cell < keys.size(); ++cell) {
      if (keys[cell] != empty) put(keys[cell], slots[cell]);
    }
  }
  put(key_of(a, b), slot);
}

void PairSet::erase(Index a, Index b) {
  const std::size_t mask = cells_.size() - 1;
  std::size_t hole = find(key_of(a, b));
  // Later keys of the run move up, unless that would put them before their home.
  for (std::size_t cell = (hole + 1) & mask; cells_[cell] != empty; cell = (cell + 1) & mask) {
    if (((cell - home_of(cells_[cell])) & mask) >= ((cell - hole) & mask)) {
      cells_[hole] = cells_[cell];
      slots_[hole] = slots_[cell];
      hole = cell;
    }
  }
  cells_[hole] = empty;
  --size_;
}

}  // namespace reprise
