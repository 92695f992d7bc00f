// The memory for the patches of contacts. Most pairs are only candidates, and take none.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "dynamics/patch.hpp"

namespace reprise {

/// Holds 0, 1, 2, 4 or 8 patches, and is no larger than a pointer.
class PatchRoom {
 public:
  Patch* data() const { return reinterpret_cast<Patch*>(marked_ - size_class()); }
  std::size_t capacity() const { return marked_ == nullptr ? 0 : std::size_t{1} << size_class(); }

 private:
  friend class PatchStore;
  static constexpr std::size_t size_classes = 4;
  static_assert(1 << (size_classes - 1) == max_manifolds && size_classes <= alignof(Patch));

  std::size_t size_class() const {
    return reinterpret_cast<std::uintptr_t>(marked_) % size_classes;
  }

  /// Points as many bytes into the first patch as the logarithm of the capacity.
  char* marked_ = nullptr;
};

/// Where a patch lies changes no result, so nothing here is saved or restored.
class PatchStore {
 public:
  /// Gives room for that many patches, up to `max_manifolds`. If the room has to grow, it loses
  /// what it held. Threads may call this for different rooms at once.
  Patch* reserve(PatchRoom& room, std::size_t count) {
    if (count > room.capacity()) [[unlikely]]
      grow(room, count);
    return room.data();
  }
  /// Not beside a call of `reserve`.
  void release(PatchRoom& room) noexcept;

 private:
  struct alignas(64) Page {
    std::array<Patch, 64> patches;
  };

  void grow(PatchRoom& room, std::size_t count);
  void add_free(Patch* first, std::size_t size_class) noexcept;
  Patch* take_unused(std::size_t count);

  std::mutex mutex_;
  std::vector<std::unique_ptr<Page>> pages_;
  /// The rest of the last page.
  std::span<Patch> unused_;
  /// By size class. A free room begins with the address of the next.
  std::array<Patch*, PatchRoom::size_classes> first_free_{};
};

}  // namespace reprise
