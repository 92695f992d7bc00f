#pragma once

#include <string_view>

namespace reprise::detail {

/// What the schemas say about one table.
struct TableType;

const TableType& find_table_type(std::string_view qualified_name);

template <class Table>
const TableType& table_type() {
  static const TableType& type = find_table_type(Table::GetFullyQualifiedName());
  return type;
}

}  // namespace reprise::detail
