#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "reprise/plain/recycling.hpp"

namespace reprise {

template <class Signature>
class UniqueFunction;

/// Owns a callable, as std::function does, but cannot be copied and never calls the heap in a
/// steady tick. It holds a small and trivial callable itself, and any other in recycled memory.
template <class Result, class... Arguments>
class UniqueFunction<Result(Arguments...)> {
 public:
  UniqueFunction() = default;
  template <class Callable>
    requires std::is_invocable_r_v<Result, Callable&, Arguments...> &&
             (!std::is_same_v<Callable, UniqueFunction>)
  UniqueFunction(Callable callable) {
    if constexpr (sizeof(Callable) <= inline_bytes &&
                  alignof(Callable) <= alignof(std::max_align_t) &&
                  std::is_trivially_copyable_v<Callable>) {
      new (bytes_) Callable(std::move(callable));
    } else {
      plain::internal::RecyclingAllocator<Callable> allocator;
      outside_ = new (allocator.allocate(1)) Callable(std::move(callable));
      destroy_ = [](void* held) {
        static_cast<Callable*>(held)->~Callable();
        plain::internal::RecyclingAllocator<Callable>().deallocate(static_cast<Callable*>(held), 1);
      };
    }
    call_ = [](void* held, Arguments... arguments) -> Result {
      return (*static_cast<Callable*>(held))(std::forward<Arguments>(arguments)...);
    };
  }
  UniqueFunction(UniqueFunction&& other) noexcept { take(other); }
  UniqueFunction& operator=(UniqueFunction&& other) noexcept {
    reset();
    take(other);
    return *this;
  }
  ~UniqueFunction() { reset(); }

  /// Drops the callable. The function must not be called afterwards.
  void reset() {
    if (destroy_ != nullptr) std::exchange(destroy_, nullptr)(outside_);
  }

  Result operator()(Arguments... arguments) const {
    return call_(destroy_ != nullptr ? outside_ : bytes_, std::forward<Arguments>(arguments)...);
  }

 private:
  /// An impulse with its body and its point fits.
  static constexpr std::size_t inline_bytes = 80;

  void take(UniqueFunction& other) {
    call_ = other.call_;
    destroy_ = std::exchange(other.destroy_, nullptr);
    __builtin_memcpy(bytes_, other.bytes_, inline_bytes);
  }

  Result (*call_)(void*, Arguments...) = nullptr;
  /// Null if the callable is in `bytes_`.
  void (*destroy_)(void*) = nullptr;
  union {
    void* outside_ = nullptr;
    alignas(std::max_align_t) mutable std::byte bytes_[inline_bytes];
  };
};

}  // namespace reprise
