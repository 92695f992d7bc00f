// Finds every value in a buffer from the schemas, so that a test covers new fields unasked.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "protocol/schema_types.hpp"

namespace reprise::support {

/// Where a buffer stores one value, and what the schema says of it.
struct FieldLocation {
  /// As an Error spells it: `commands[0].create_body.position`, for the struct and for its parts.
  std::string path;
  /// In the schema: `BodyDef.position`, and `BodyDef.position.x` for a part.
  std::string name;
  /// Of an enum or a union: `BodyDef.type=static`.
  std::string choice;
  const detail::ValueType* type = nullptr;
  /// From the buffer's start. For a string, that of its first character.
  std::size_t offset = 0;
  bool is_default = false;
};

/// The buffer is size-prefixed and sound.
std::vector<FieldLocation> field_locations(const detail::TableType& root,
                                           std::span<const std::uint8_t> buffer);

/// Every `name` and `choice` that a location under this root can have.
std::set<std::string> possible_locations(const detail::TableType& root);

template <class Table>
std::vector<FieldLocation> field_locations(std::span<const std::uint8_t> buffer) {
  return field_locations(detail::table_type<Table>(), buffer);
}

}  // namespace reprise::support
