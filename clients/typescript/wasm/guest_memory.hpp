// Copies between the core's memory and that of a guest, which is a module of rules. Both are
// wasm32, so a struct has one layout in both, and only its pointers need to be changed.
#pragma once

#include <reprise.h>

#include <cstdint>

#include "reprise/plain/scratch.hpp"
#include "world/typed/struct_layout.hpp"

namespace reprise {

/// A pointer in the guest's memory. The guest passes a struct by its address too.
enum class GuestAddress : std::uint32_t { Null = 0 };

/// Thrown when the guest's memory cannot be used as it asked. The host knows why.
struct GuestFault {};

/// The guest's memory during one of its calls. Copies in the core last as long as this object, and
/// copies in the guest until its rules return. Every method keeps a null pointer null.
class GuestMemory {
 public:
  /// Returns room in the core.
  char* reserve(std::uint64_t size);

  /// These return a copy in the core of something in the guest.
  char* fetch(GuestAddress from, std::uint64_t size);
  template <class T>
  T* fetch(GuestAddress from) {
    return static_cast<T*>(static_cast<void*>(fetch(from, sizeof(T))));
  }
  const char* fetch_text(GuestAddress from);
  reprise_bytes fetch_bytes(GuestAddress from);
  /// Copies a struct of the typed calls with all that it points to. What is wrong with the struct
  /// stays wrong, so that the core refuses it as it would a native caller's.
  const void* fetch_struct(const StructLayout& layout, GuestAddress from);

  /// These write over something in the guest.
  static void store(GuestAddress to, const void* from, std::uint64_t size);
  template <class T>
  static void store(GuestAddress to, const T& value) {
    store(to, &value, sizeof value);
  }

  /// These return a new copy in the guest of something in the core.
  static GuestAddress send(const void* from, std::uint64_t size);
  static reprise_bytes send_bytes(reprise_bytes bytes);
  GuestAddress send_struct(const StructLayout& layout, const void* from);

 private:
  plain::Scratch scratch_;
};

}  // namespace reprise
