// This header holds the memory in which a typed call keeps its structs of C.
#pragma once

#include <cstddef>
#include <new>

#include "reprise/plain/recycling.hpp"

namespace reprise::plain {

/// An arena for values that need no destructor. A small call fits in the object itself.
class Scratch {
 public:
  // A defaulted constructor would have `Scratch{}` fill the first block with zeros.
  Scratch() {}
  ~Scratch() { clear(); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  /// Returns room for values, which lasts until `clear`.
  template <class T>
  T* take(std::size_t count) {
    static_assert(alignof(T) <= alignment);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
    if (bytes > left_) grow(bytes);
    left_ -= bytes;
    return reinterpret_cast<T*>(start_ + left_);
  }

  void clear() noexcept {
    while (Block* block = blocks_) {
      blocks_ = block->next;
      internal::Recycler::give_back(block, block->bytes);
    }
    start_ = first_;
    left_ = sizeof first_;
  }

 private:
  static constexpr std::size_t alignment = 8, first_bytes = 512;

  struct alignas(alignment) Block {
    Block* next;
    std::size_t bytes;
  };

  void grow(std::size_t wanted) {
    const std::size_t doubled = 2 * (blocks_ != nullptr ? blocks_->bytes : first_bytes);
    const std::size_t bytes = wanted + sizeof(Block) > doubled ? wanted + sizeof(Block) : doubled;
    blocks_ = new (internal::Recycler::take(bytes)) Block{blocks_, bytes};
    start_ = reinterpret_cast<std::byte*>(blocks_ + 1);
    left_ = bytes - sizeof(Block);
  }

  alignas(alignment) std::byte first_[first_bytes];
  std::byte* start_ = first_;
  std::size_t left_ = first_bytes;
  Block* blocks_ = nullptr;
};

}  // namespace reprise::plain
