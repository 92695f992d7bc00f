// This header holds the allocator that lets a steady tick make lists without calling the heap.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>

namespace reprise::plain::detail {

/// Keeps the blocks of memory that one thread has freed, by size, and hands them out again. A block
/// may be freed on another thread than the one that took it.
class Recycler {
 public:
  static void* take(std::size_t bytes) {
    if (bytes > max_kept_bytes) return ::operator new(bytes);
    Recycler& own = of_thread();
    Shelf& shelf = own.shelves_[shelf_of(bytes)];
    if (shelf.first == nullptr) return ::operator new(block_bytes(bytes));
    Block* block = shelf.first;
    shelf = {block->next, shelf.count - 1};
    own.kept_bytes_ -= block_bytes(bytes);
    return block;
  }

  static void give_back(void* block, std::size_t bytes) noexcept {
    Recycler& own = of_thread();
    if (bytes > max_kept_bytes || own.kept_bytes_ + block_bytes(bytes) > max_kept_bytes ||
        own.shelves_[shelf_of(bytes)].count == max_blocks_of_a_size) {
      ::operator delete(block);
      return;
    }
    if (!own.is_watched_) watch_thread();
    Shelf& shelf = own.shelves_[shelf_of(bytes)];
    shelf = {new (block) Block{shelf.first}, shelf.count + 1};
    own.kept_bytes_ += block_bytes(bytes);
  }

 private:
  /// A thread keeps enough for several answers of the greatest size, and for a busy body's
  /// contacts.
  static constexpr std::size_t max_kept_bytes = std::size_t{4} << 20, max_blocks_of_a_size = 256;
  static constexpr std::size_t min_block_bytes = 32;

  struct Block {
    Block* next;
  };
  struct Shelf {
    Block* first;
    std::size_t count;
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
        for (Shelf& shelf : of_thread().shelves_) {
          while (Block* block = shelf.first) {
            shelf.first = block->next;
            ::operator delete(block);
          }
        }
        of_thread().kept_bytes_ = max_kept_bytes;
      }
    } cleanup;
#endif
  }

  Shelf shelves_[std::bit_width(max_kept_bytes)];
  std::size_t kept_bytes_;
  bool is_watched_;
};

/// A standard allocator that uses the Recycler.
template <class T>
struct RecyclingAllocator {
  using value_type = T;

  RecyclingAllocator() = default;
  template <class Other>
  RecyclingAllocator(const RecyclingAllocator<Other>&) noexcept {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer.
  T* allocate(std::size_t count) { return static_cast<T*>(Recycler::take(count * sizeof(T))); }
  void deallocate(T* items, std::size_t count) noexcept {
    Recycler::give_back(static_cast<void*>(items), count * sizeof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)
  bool operator==(const RecyclingAllocator&) const = default;
};

}  // namespace reprise::plain::detail
