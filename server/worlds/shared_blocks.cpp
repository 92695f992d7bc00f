#include "worlds/shared_blocks.hpp"

#include <xxhash.h>

#include <algorithm>

namespace reprise {

std::shared_ptr<const Block> SharedBlocks::share(std::span<const std::uint8_t> content,
                                                 const std::shared_ptr<ByteBudget>& budget) {
  const std::uint64_t hash = XXH3_64bits(content.data(), content.size());
  if (auto known = find(hash); known && std::equal(content.begin(), content.end(),
                                                   known->bytes.begin(), known->bytes.end())) {
    return known;
  }
  std::shared_ptr<const Block> made(
      new Block{{content.begin(), content.end()}, Reservation(budget, content.size())},
      [self = shared_from_this(), hash](const Block* block) {
        delete block;
        self->forget(hash);
      });
  const std::lock_guard lock(mutex_);
  by_hash_[hash] = made;
  return made;
}

std::shared_ptr<const Block> SharedBlocks::find(std::uint64_t hash) {
  const std::lock_guard lock(mutex_);
  const auto found = by_hash_.find(hash);
  return found == by_hash_.end() ? nullptr : found->second.lock();
}

void SharedBlocks::forget(std::uint64_t hash) {
  const std::lock_guard lock(mutex_);
  const auto found = by_hash_.find(hash);
  if (found != by_hash_.end() && found->second.expired()) by_hash_.erase(found);
}

}  // namespace reprise
