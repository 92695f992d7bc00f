#include "core/rollback/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocation_count = 0;

}  // namespace

#if defined(REPRISE_SANITIZED)

// The sanitizers keep operator new to themselves, and offer this instead.
extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t) {
  ++allocation_count;
}  // NOLINT(bugprone-reserved-identifier)

#else

// The forms for arrays and without exceptions call these.
void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocation_count;
  const auto unit = std::size_t(alignment);
  if (void* memory = std::aligned_alloc(unit, (size / unit + 1) * unit)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }

#endif

std::size_t reprise::support::count_allocations(const std::function<void()>& action) {
  const std::size_t before = allocation_count;
  action();
  return allocation_count - before;
}
