// Where a struct of the C interface keeps each field of its table. layouts.hpp lists them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace reprise {

enum class FieldForm : std::uint8_t {
  /// A number, an enum or a struct of numbers.
  Value,
  /// A pointer to a value.
  OptionalValue,
  Text,
  /// A pointer to a struct that starts with its size.
  Table,
  /// These three are a pointer and a count.
  ValueList,
  TableList,
  PointerList,
  /// The 32-bit number of a choice, and a pointer to its struct.
  Union,
};

struct StructLayout;

/// The choice with the number n is at n - 1 in its list.
struct UnionChoice {
  std::string_view name;
  const StructLayout* layout;
};

struct FieldLayout {
  std::string_view name;
  FieldForm form;
  /// The field's place in the FlatBuffers table. A union's type is in the slot before.
  std::uint8_t slot;
  /// The offsets in the struct of the field, and of a list's count or a union's pointer.
  std::uint16_t offset, second_offset;
  /// The bytes and the alignment of a value, in a FlatBuffer.
  std::uint8_t size = 0, alignment = 0;
  /// Whether a FlatBuffer may leave the value out when it has its default.
  bool has_default = false;
  const StructLayout* table = nullptr;
  std::span<const UnionChoice> choices = {};
};

struct StructLayout {
  const void* defaults;
  /// The struct's bytes without and with the padding at its end.
  std::uint64_t size, padded_size;
  std::span<const FieldLayout> fields;
};

}  // namespace reprise
