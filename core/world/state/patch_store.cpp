#include "world/state/patch_store.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace reprise {

void PatchStore::add_free(Patch* first, std::size_t size_class) noexcept {
  const void* next = std::exchange(first_free_[size_class], first);
  std::memcpy(static_cast<void*>(first), static_cast<const void*>(&next), sizeof next);
}

void PatchStore::release(PatchRoom& room) noexcept {
  if (room.capacity() != 0) add_free(room.data(), room.size_class());
  room = {};
}

Patch* PatchStore::take_unused(std::size_t count) {
  if (unused_.size() < count) {
    Page& page = *pages_.emplace_back(std::make_unique<Page>());
    for (Patch& left : std::exchange(unused_, page.patches)) add_free(&left, 0);
  }
  return std::exchange(unused_, unused_.subspan(count)).data();
}

void PatchStore::grow(PatchRoom& room, std::size_t count) {
  const std::lock_guard lock(mutex_);
  const auto size_class = std::size_t(std::bit_width(min(count, max_manifolds) - 1));
  Patch* first = first_free_[size_class];
  if (first == nullptr) {
    first = take_unused(std::size_t{1} << size_class);
  } else {
    void* next = nullptr;
    std::memcpy(static_cast<void*>(&next), first, sizeof next);
    first_free_[size_class] = static_cast<Patch*>(next);
  }
  release(room);
  room.marked_ = reinterpret_cast<char*>(first) + size_class;
}

}  // namespace reprise
