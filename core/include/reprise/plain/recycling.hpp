// This header holds the allocator that lets a steady tick make lists without calling the heap.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

// AddressSanitizer must see a block on a shelf as freed.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define REPRISE_ADDRESS_SANITIZER
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(REPRISE_ADDRESS_SANITIZER)
#include <sanitizer/asan_interface.h>
#define REPRISE_POISON ASAN_POISON_MEMORY_REGION
#define REPRISE_UNPOISON ASAN_UNPOISON_MEMORY_REGION
#else
#define REPRISE_POISON(start, bytes)
#define REPRISE_UNPOISON(start, bytes)
#endif

namespace reprise::plain::internal {

/// Keeps the blocks of memory that one thread has freed, by size, and hands them out again. A block
/// may be freed on another thread than the one that took it.
class Recycler {
 public:
  static void* take(std::size_t bytes) {
    if (bytes > max_kept_bytes) return ::operator new(bytes);
    Recycler& own = of_thread();
    Block*& first = own.shelves_[shelf_of(bytes)];
    Block* block = first;
    if (block == nullptr) return ::operator new(block_bytes(bytes));
    REPRISE_UNPOISON(block, block_bytes(bytes));
    first = block->next;
    own.kept_bytes_ -= block_bytes(bytes);
    return block;
  }

  static void give_back(void* block, std::size_t bytes) noexcept {
    Recycler& own = of_thread();
    if (bytes > max_kept_bytes || own.kept_bytes_ + block_bytes(bytes) > max_kept_bytes) {
      ::operator delete(block);
      return;
    }
    if (!own.is_watched_) watch_thread();
    Block*& first = own.shelves_[shelf_of(bytes)];
    first = new (block) Block{first};
    REPRISE_POISON(first + 1, block_bytes(bytes) - sizeof(Block));
    own.kept_bytes_ += block_bytes(bytes);
  }

  /// Frees the blocks that this thread has kept, after a job that will not come again.
  static void release() noexcept {
    for (Block*& first : of_thread().shelves_) {
      while (Block* block = first) {
        first = block->next;
        ::operator delete(block);
      }
    }
    of_thread().kept_bytes_ = 0;
  }

 private:
  /// A thread keeps enough for several answers of the greatest size, or thousands of commands.
  static constexpr std::size_t max_kept_bytes = std::size_t{4} << 20;
  static constexpr std::size_t min_block_bytes = 32;

  struct Block {
    Block* next;
  };

  static std::size_t shelf_of(std::size_t bytes) {
    return std::size_t(std::bit_width((bytes < min_block_bytes ? min_block_bytes : bytes) - 1));
  }
  static std::size_t block_bytes(std::size_t bytes) { return std::size_t{1} << shelf_of(bytes); }

  /// It has no destructor, so that a list which outlives the thread's cleanup can still be freed.
  static Recycler& of_thread() {
    thread_local Recycler own{};
    return own;
  }

  /// Has the blocks freed when the thread ends. MinGW may free a thread's variables before it runs
  /// their destructors, and a library of rules in WebAssembly has no end, so they skip this.
  static void watch_thread() noexcept {
    of_thread().is_watched_ = true;
#if !defined(__MINGW32__) && !defined(__wasm__)
    thread_local const struct Cleanup {
      ~Cleanup() {
        release();
        of_thread().kept_bytes_ = max_kept_bytes;
      }
    } cleanup;
#endif
  }

  Block* shelves_[std::bit_width(max_kept_bytes)];
  std::size_t kept_bytes_;
  bool is_watched_;
};

/// A standard allocator that uses the Recycler, except for a type that needs more alignment than
/// its blocks have.
template <class T>
struct RecyclingAllocator {
  using value_type = T;

  RecyclingAllocator() = default;
  template <class Other>
  RecyclingAllocator(const RecyclingAllocator<Other>&) noexcept {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer.
  T* allocate(std::size_t count) {
    if constexpr (alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
      return std::allocator<T>().allocate(count);
    } else {
      return static_cast<T*>(Recycler::take(count * sizeof(T)));
    }
  }
  void deallocate(T* items, std::size_t count) noexcept {
    if constexpr (alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
      std::allocator<T>().deallocate(items, count);
    } else {
      Recycler::give_back(static_cast<void*>(items), count * sizeof(T));
    }
  }
  // NOLINTEND(bugprone-sizeof-expression)
  bool operator==(const RecyclingAllocator&) const = default;
};

}  // namespace reprise::plain::internal
