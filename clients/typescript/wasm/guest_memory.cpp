#include "guest_memory.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "world/typed/table_writer.hpp"

// The host implements these for the guest that is running. Those that return 0 have failed.
extern "C" {
[[clang::import_module("guest"), clang::import_name("holds")]] int guest_holds(
    reprise::GuestAddress start, double size);
[[clang::import_module("guest"), clang::import_name("text_size")]] std::size_t guest_text_size(
    reprise::GuestAddress start);
[[clang::import_module("guest"), clang::import_name("read")]] void guest_read(
    void* to, reprise::GuestAddress from, std::size_t size);
[[clang::import_module("guest"), clang::import_name("write")]] void guest_write(
    reprise::GuestAddress to, const void* from, std::size_t size);
[[clang::import_module("guest"), clang::import_name("allocate")]] reprise::GuestAddress
guest_allocate(std::size_t size);
}

namespace reprise {
namespace {

/// A pointer in whichever memory a struct is copied from or to.
using Pointer = std::uintptr_t;
static_assert(sizeof(Pointer) == sizeof(GuestAddress));

/// Neither module's memory grows beyond this.
constexpr std::uint64_t max_memory_bytes = std::uint64_t{1} << 31;

/// A direction of copying. `take` copies from the source to scratch memory, where the pointers are
/// changed, and `place` returns the address at the destination.
struct Inward {
  GuestMemory& guest;

  char* take(Pointer from, std::uint64_t size) const {
    return guest.fetch(GuestAddress(from), size);
  }
  static Pointer place(const char* copy, std::uint64_t) { return Pointer(copy); }
  Pointer move_text(Pointer from) const { return Pointer(guest.fetch_text(GuestAddress(from))); }
};

struct Outward {
  GuestMemory& guest;

  char* take(Pointer from, std::uint64_t size) const {
    return static_cast<char*>(
        std::memcpy(guest.reserve(size), reinterpret_cast<const void*>(from), std::size_t(size)));
  }
  static Pointer place(const char* copy, std::uint64_t size) {
    return Pointer(GuestMemory::send(copy, size));
  }
  static Pointer move_text(Pointer from) {
    const auto* text = reinterpret_cast<const char*>(from);
    return place(text, std::strlen(text) + 1);
  }
};

template <class Way>
struct DeepCopy {
  Way way;

  static bool is_known_size(const StructLayout& layout, std::uint64_t size) {
    return size >= sizeof size && size <= layout.padded_size;
  }

  /// Copies structs that follow one another, each with its own size. It stops after the size of one
  /// that the core will refuse.
  Pointer structs(const StructLayout& layout, Pointer first, std::size_t count) const {
    if (first == 0) return 0;
    std::uint64_t total = 0;
    std::size_t known = 0;
    for (; known < count; ++known) {
      const auto size = load_bytes<std::uint64_t>(way.take(first + Pointer(total), 8));
      total += is_known_size(layout, size) ? aligned_up(std::size_t(size), 8) : 8;
      if (!is_known_size(layout, size)) break;
    }
    char* const copy = way.take(first, total);
    for (char* item = copy; known > 0; --known) {
      const auto size = std::size_t(load_bytes<std::uint64_t>(item));
      for (const FieldLayout& field : layout.fields) {
        // An older guest's struct ends before the fields that came later.
        if (field.form != FieldForm::Value &&
            std::max(field.offset, field.second_offset) + sizeof(Pointer) <= size) {
          redirect(field, item);
        }
      }
      item += aligned_up(size, 8);
    }
    return way.place(copy, total);
  }

  void redirect(const FieldLayout& field, char* item) const {
    const bool is_union = field.form == FieldForm::Union;
    char* const pointer = item + (is_union ? field.second_offset : field.offset);
    const auto from = load_bytes<Pointer>(pointer);
    if (from == 0) return;
    const Pointer to =
        target(field, from,
               load_bytes<std::uint32_t>(item + (is_union ? field.offset : field.second_offset)));
    std::memcpy(pointer, &to, sizeof to);
  }

  /// `number` is a list's count or a union's choice.
  Pointer target(const FieldLayout& field, Pointer from, std::uint32_t number) const {
    switch (field.form) {
      case FieldForm::Value:
        break;
      case FieldForm::OptionalValue:
        return values(from, field.size);
      case FieldForm::Text:
        return way.move_text(from);
      case FieldForm::Table:
        return structs(*field.table, from, 1);
      case FieldForm::ValueList:
        return number == 0 ? 0 : values(from, std::uint64_t{number} * field.size);
      case FieldForm::TableList:
        return number == 0 ? 0 : structs(*field.table, from, number);
      case FieldForm::PointerList:
        return number == 0 ? 0 : pointers(*field.table, from, number);
      case FieldForm::Union:
        if (number - 1 < field.choices.size())
          return structs(*field.choices[number - 1].layout, from, 1);
    }
    return 0;
  }

  Pointer values(Pointer from, std::uint64_t size) const {
    return way.place(way.take(from, size), size);
  }

  Pointer pointers(const StructLayout& layout, Pointer from, std::size_t count) const {
    const std::uint64_t size = std::uint64_t{count} * sizeof(Pointer);
    char* const copy = way.take(from, size);
    for (char* item = copy; item < copy + size; item += sizeof(Pointer)) {
      const Pointer to = structs(layout, load_bytes<Pointer>(item), 1);
      std::memcpy(item, &to, sizeof to);
    }
    return way.place(copy, size);
  }
};

}  // namespace

char* GuestMemory::reserve(std::uint64_t size) {
  if (size >= max_memory_bytes) throw std::bad_alloc();
  return scratch_.take<char>(std::size_t(size));
}

char* GuestMemory::fetch(GuestAddress from, std::uint64_t size) {
  if (from == GuestAddress::Null) return nullptr;
  if (guest_holds(from, double(size)) == 0) throw GuestFault();
  char* copy = reserve(size);
  guest_read(copy, from, std::size_t(size));
  return copy;
}

const char* GuestMemory::fetch_text(GuestAddress from) {
  if (from == GuestAddress::Null) return nullptr;
  const std::size_t size = guest_text_size(from);
  if (size == 0) throw GuestFault();
  return fetch(from, size);
}

reprise_bytes GuestMemory::fetch_bytes(GuestAddress from) {
  const reprise_bytes bytes = *fetch<reprise_bytes>(from);
  return {bytes.size == 0 ? nullptr : fetch(GuestAddress(Pointer(bytes.data)), bytes.size),
          bytes.size};
}

const void* GuestMemory::fetch_struct(const StructLayout& layout, GuestAddress from) {
  return reinterpret_cast<const void*>(DeepCopy<Inward>{{*this}}.structs(layout, Pointer(from), 1));
}

void GuestMemory::store(GuestAddress to, const void* from, std::uint64_t size) {
  if (to == GuestAddress::Null) return;
  if (guest_holds(to, double(size)) == 0) throw GuestFault();
  guest_write(to, from, std::size_t(size));
}

GuestAddress GuestMemory::send(const void* from, std::uint64_t size) {
  if (from == nullptr) return GuestAddress::Null;
  const GuestAddress to = guest_allocate(std::size_t(size));
  if (to == GuestAddress::Null) throw GuestFault();
  store(to, from, size);
  return to;
}

reprise_bytes GuestMemory::send_bytes(reprise_bytes bytes) {
  return {reinterpret_cast<const void*>(send(bytes.data, bytes.size)), bytes.size};
}

GuestAddress GuestMemory::send_struct(const StructLayout& layout, const void* from) {
  return GuestAddress(DeepCopy<Outward>{{*this}}.structs(layout, Pointer(from), 1));
}

}  // namespace reprise
