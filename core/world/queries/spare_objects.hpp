// The lists, strings and boxes of answers that a typed call has finished with. The thread's next
// answers take them again, so that a steady tick's queries allocate nothing.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "collision/thread_scratch.hpp"

namespace reprise {

/// A thread keeps at most this much of each type, which is more than the longest list of hits
/// takes.
inline constexpr std::size_t max_spare_bytes = std::size_t{1} << 20;

template <class T>
struct Spares {
  std::vector<T> objects;
  std::size_t bytes = 0;

  static std::size_t bytes_of(const T& object) {
    if constexpr (requires { object.capacity(); }) {
      return sizeof(T) + object.capacity() * sizeof(typename T::value_type);
    } else {
      return sizeof(T) + sizeof(typename T::element_type);
    }
  }
};

/// Returns an empty list or string, or a box that is null or holds an old value.
template <class T>
T take_spare() {
  auto& spares = thread_scratch<Spares<T>>();
  if (spares.objects.empty()) return {};
  T object = std::move(spares.objects.back());
  spares.objects.pop_back();
  spares.bytes -= Spares<T>::bytes_of(object);
  return object;
}

template <class T>
void keep_spare(T& object) {
  auto& spares = thread_scratch<Spares<T>>();
  const std::size_t bytes = Spares<T>::bytes_of(object);
  if (spares.bytes + bytes > max_spare_bytes) return;
  if constexpr (requires { object.clear(); }) object.clear();
  spares.objects.push_back(std::move(object));
  spares.bytes += bytes;
}

/// Gives an empty list or string the memory of a spare one, and returns it.
template <class T>
T& with_spare_memory(T& empty) {
  return empty = take_spare<T>();
}

template <class T>
std::unique_ptr<T> spare_box(T value) {
  auto box = take_spare<std::unique_ptr<T>>();
  if (!box) return std::make_unique<T>(std::move(value));
  *box = std::move(value);
  return box;
}

}  // namespace reprise
