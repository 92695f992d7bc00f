// The embedded schemas, digested once into the form that checking and JSON walk.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/protocol/table_type.hpp"

namespace reprise::detail {

static_assert(std::endian::native == std::endian::little, "values are copied as raw bytes");

enum class Kind : std::uint8_t { Bool, Signed, Unsigned, Real, String, Struct, Table, Union };

/// A value of an enum, or a member of a union.
struct Choice {
  /// In snake_case.
  std::string name;
  /// The stored bytes, zero-extended.
  std::uint64_t bits = 0;
  const TableType* table = nullptr;
};

struct ValueType {
  Kind kind = Kind::Bool;
  /// In bytes, where the value stands. Strings, tables and unions stand as offsets.
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;
  /// Of a struct or a table.
  const TableType* object = nullptr;
  /// Of an enum or a union. A union's `NONE` is not among them.
  const std::vector<Choice>* choices = nullptr;

  bool is_scalar() const { return kind <= Kind::Real; }
  bool is_offset() const { return !is_scalar() && kind != Kind::Struct; }
  const Choice* find_choice(std::uint64_t bits) const;
};

struct Field {
  std::string name;
  /// Of each element, if the field is a vector.
  ValueType type;
  bool is_vector = false;
  bool required = false;
  /// A scalar whose default is `null`.
  bool optional = false;
  bool json_inline = false;
  /// In a table's vtable, or in a struct's bytes.
  std::uint16_t offset = 0;
  /// A scalar's default as it would be stored, zero-extended.
  std::uint64_t default_bits = 0;

  /// A union's type is a hidden field just before its value.
  std::uint16_t union_type_offset() const { return static_cast<std::uint16_t>(offset - 2); }
};

/// A key that a JSON object may hold.
struct Key {
  std::string_view name;
  const Field* field = nullptr;
  /// Set if the field is a union.
  const Choice* member = nullptr;
  /// Which of the object's `parts` has the field.
  std::size_t part = 0;
};

/// One of the tables whose keys share a JSON object.
struct Part {
  const TableType* table = nullptr;
  /// The json_inline field that leads here, and the part that has it. Null for the first part.
  const Field* field = nullptr;
  std::size_t parent = 0;
};

/// Describes a struct too.
struct TableType {
  /// With its namespace.
  std::string name;
  bool is_struct = false;
  /// A struct of plain numbers, which JSON writes as an array.
  bool is_tuple = false;
  /// In the schema's order, without deprecated fields and unions' type fields.
  std::vector<Field> fields;
  /// A part comes after its parent.
  std::vector<Part> parts;
  std::vector<Key> keys;
};

/// Every table and struct of every schema.
const std::vector<TableType>& all_table_types();

/// Whether two names differ at most in letter case, underscores and spaces.
bool same_name(std::string_view a, std::string_view b);

template <class Value>
Value load(const std::uint8_t* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

inline std::uint64_t load_bits(const std::uint8_t* bytes, std::size_t size) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes, size);
  return bits;
}

/// What the offset stored at `bytes` points to.
inline const std::uint8_t* follow(const std::uint8_t* bytes) {
  return bytes + load<std::uint32_t>(bytes);
}

}  // namespace reprise::detail
