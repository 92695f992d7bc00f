// Describes the embedded schemas at run time, for checking messages and converting JSON.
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
  /// The name in snake_case.
  std::string name;
  /// The value's stored bytes, zero-extended.
  std::uint64_t bits = 0;
  const TableType* table = nullptr;
};

struct ValueType {
  Kind kind = Kind::Bool;
  /// The number of bytes that the value takes in its parent. For a string, table or union, that is
  /// the size of an offset.
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;
  /// The type's description, if it is a struct or a table.
  const TableType* object = nullptr;
  /// The values of an enum, or the members of a union other than `NONE`.
  const std::vector<Choice>* choices = nullptr;
  /// Whether it is a number that may use all 64 bits, which JSON may give as 16 hex digits.
  bool is_bigint = false;

  bool is_scalar() const { return kind <= Kind::Real; }
  bool is_offset() const { return !is_scalar() && kind != Kind::Struct; }
  const Choice* find_choice(std::uint64_t bits) const;
};

struct Field {
  std::string name;
  /// The field's type, or the type of its elements if it is a vector.
  ValueType type;
  bool is_vector = false;
  bool required = false;
  /// Whether the field is a scalar whose default is `null`.
  bool optional = false;
  bool json_inline = false;
  /// Whether the field is a vector of bytes that JSON may give as a string.
  bool accepts_text = false;
  /// The field's offset in its table's vtable, or in its struct's bytes.
  std::uint16_t offset = 0;
  /// A scalar's default as it would be stored, zero-extended.
  std::uint64_t default_bits = 0;

  bool has_default() const { return type.is_scalar() && !is_vector && !optional; }
  /// A union's type is a hidden field just before its value.
  std::uint16_t union_type_offset() const { return static_cast<std::uint16_t>(offset - 2); }
};

/// A key that a JSON object may hold.
struct Key {
  std::string_view name;
  const Field* field = nullptr;
  /// The union member that the key selects, if the field is a union.
  const Choice* member = nullptr;
  /// The index in the object's `parts` of the table that has the field.
  std::size_t part = 0;
};

/// A table whose keys appear in a JSON object: the object's own table, or a `json_inline` one.
struct Part {
  const TableType* table = nullptr;
  /// The `json_inline` field that refers to this table, and the index of the part with that field.
  /// The first part has no such field.
  const Field* field = nullptr;
  std::size_t parent = 0;
};

/// Describes a table or a struct.
struct TableType {
  /// The name, qualified with its namespace.
  std::string name;
  bool is_struct = false;
  /// Whether this is a struct of plain numbers, which JSON writes as an array.
  bool is_tuple = false;
  /// The fields in the schema's order, without deprecated ones and the type fields of unions.
  std::vector<Field> fields;
  /// The tables whose keys share this type's JSON object. Each comes after its parent.
  std::vector<Part> parts;
  std::vector<Key> keys;
};

/// Returns every table and struct of every schema.
const std::vector<TableType>& all_table_types();

/// Returns whether two names differ at most in letter case, underscores and spaces.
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

/// Returns the address that the offset stored at `bytes` points to.
inline const std::uint8_t* follow(const std::uint8_t* bytes) {
  return bytes + load<std::uint32_t>(bytes);
}

}  // namespace reprise::detail
