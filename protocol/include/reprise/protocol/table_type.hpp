#pragma once

#include <string_view>

namespace reprise::detail {

/// The description of one table, as the schemas give it.
struct TableType;

/// Returns the description of the table with a name such as `reprise.protocol.Batch`.
const TableType& find_table_type(std::string_view qualified_name);

/// Returns the description of a generated table type.
template <class Table>
const TableType& table_type() {
  static const TableType& type = find_table_type(Table::GetFullyQualifiedName());
  return type;
}

}  // namespace reprise::detail
