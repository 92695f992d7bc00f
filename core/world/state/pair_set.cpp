#include "world/state/pair_set.hpp"

#include <utility>

namespace reprise {

void PairSet::insert(Index a, Index b) {
  if (2 * ++size_ > cells_.size()) {
    const auto old = std::exchange(cells_, std::vector<std::uint64_t>(2 * cells_.size()));
    --shift_;
    for (const std::uint64_t key : old) {
      if (key != empty) cells_[find(key)] = key;
    }
  }
  cells_[find(key_of(a, b))] = key_of(a, b);
}

void PairSet::erase(Index a, Index b) {
  const std::size_t mask = cells_.size() - 1;
  std::size_t hole = find(key_of(a, b));
  // Later keys of the run move up, unless that would put them before their home.
  for (std::size_t cell = (hole + 1) & mask; cells_[cell] != empty; cell = (cell + 1) & mask) {
    if (((cell - home_of(cells_[cell])) & mask) >= ((cell - hole) & mask)) {
      cells_[hole] = cells_[cell];
      hole = cell;
    }
  }
  cells_[hole] = empty;
  --size_;
}

}  // namespace reprise
