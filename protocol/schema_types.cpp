#include "schema_types.hpp"

#include <flatbuffers/reflection.h>

#include <algorithm>
#include <mutex>

#include "reprise/protocol/text.hpp"

namespace reprise::detail {
namespace {

alignas(8) constexpr std::uint8_t binary_schema[] = {
#include "binary_schema.inc"
};

const reflection::KeyValue* find_attribute(const reflection::Field& field, const char* name) {
  return field.attributes() ? field.attributes()->LookupByKey(name) : nullptr;
}

std::uint64_t low_bytes(std::int64_t value, std::size_t size) {
  return load_bits(reinterpret_cast<const std::uint8_t*>(&value), size);
}

std::uint64_t default_bits(const reflection::Field& field, const ValueType& type) {
  if (const auto* digits = find_attribute(field, "long_default")) {
    return std::stoull(digits->value()->str());
  }
  if (type.kind != Kind::Real) return low_bytes(field.default_integer(), type.size);
  if (type.size == sizeof(double)) return std::bit_cast<std::uint64_t>(field.default_real());
  return std::bit_cast<std::uint32_t>(static_cast<float>(field.default_real()));
}

void add_keys(TableType& outer, const Part& part) {
  const std::size_t index = outer.parts.size();
  outer.parts.push_back(part);
  for (const Field& field : part.table->fields) {
    if (field.json_inline) {
      add_keys(outer, {field.type.object, &field, index});
    } else if (field.type.kind == Kind::Union) {
      for (const Choice& member : *field.type.choices) {
        outer.keys.push_back({member.name, &field, &member, index});
      }
    } else {
      outer.keys.push_back({field.name, &field, nullptr, index});
    }
  }
}

/// Reads the embedded binary schema, and of that only what is asked for, since all of it takes as
/// much memory as a hundred bodies. The lists of tables and enums have the same indices as the
/// schema's and never grow, so their entries can point to each other.
class SchemaTypes {
 public:
  SchemaTypes()
      : schema_(*reflection::GetSchema(binary_schema)),
        tables_(schema_.objects()->size()),
        choices_(schema_.enums()->size()) {}

  const std::vector<TableType>& tables() {
    const std::scoped_lock lock(mutex_);
    for (std::uint32_t i = 0; i < tables_.size(); ++i) read_with_keys(i);
    return tables_;
  }

  const TableType& table(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    for (std::uint32_t index = 0; index < tables_.size(); ++index) {
      if (schema_.objects()->Get(index)->name()->string_view() != name) continue;
      read_with_keys(index);
      return tables_[index];
    }
    throw Error(ErrorCode::Internal, "", "the schemas have no " + std::string(name));
  }

 private:
  /// Reads a table and all that it can reach. What was read before is not written again, since
  /// other threads may be using it.
  void read_with_keys(std::uint32_t index) {
    if (!tables_[index].parts.empty()) return;
    std::vector<TableType*> unread_tables;
    for (TableType& table : tables_) {
      if (table.name.empty()) unread_tables.push_back(&table);
    }
    std::vector<std::vector<Choice>*> unread_choices;
    for (std::vector<Choice>& choices : choices_) {
      if (choices.capacity() == 0) unread_choices.push_back(&choices);
    }
    try {
      read_object(index);
      for (TableType* table : unread_tables) {
        if (table->name.empty()) continue;
        add_keys(*table, {table});
        table->keys.shrink_to_fit();
      }
    } catch (...) {
      // A later call would take what is half read for the whole.
      for (TableType* table : unread_tables) *table = {};
      for (std::vector<Choice>* choices : unread_choices) *choices = std::vector<Choice>();
      throw;
    }
  }

  void read_enum(std::uint32_t index) {
    // It has room while it is being read, which stops a union that contains itself.
    if (choices_[index].capacity() != 0) return;
    const reflection::Enum& source = *schema_.enums()->Get(index);
    choices_[index].reserve(source.values()->size());
    const std::size_t size = flatbuffers::GetTypeSize(source.underlying_type()->base_type());
    for (const reflection::EnumVal* value : *source.values()) {
      if (source.is_union() && value->value() == 0) continue;
      Choice choice{snake_case(value->name()->str()), low_bytes(value->value(), size)};
      if (source.is_union()) {
        const ValueType member = read_type(*value->union_type());
        if (member.kind != Kind::Table) unsupported("a union of other things than tables");
        choice.table = member.object;
      }
      choices_[index].push_back(std::move(choice));
    }
  }

  void read_object(std::uint32_t index) {
    const reflection::Object& source = *schema_.objects()->Get(index);
    TableType& table = tables_[index];
    if (!table.name.empty()) return;
    table.name = source.name()->str();
    table.fields.reserve(source.fields()->size());
    table.is_struct = source.is_struct();
    for (const reflection::Field* field : *source.fields()) {
      if (field->deprecated() || field->type()->base_type() == reflection::UType) continue;
      table.fields.push_back(read_field(*field));
    }
    std::ranges::sort(table.fields, {}, &Field::offset);
    table.is_tuple = table.is_struct && std::ranges::all_of(table.fields, [](const Field& field) {
                       const ValueType& type = field.type;
                       return type.is_scalar() && type.kind != Kind::Bool && !type.choices;
                     });
  }

  Field read_field(const reflection::Field& source) {
    Field field;
    field.name = source.name()->str();
    field.type = read_type(*source.type());
    field.type.is_bigint = find_attribute(source, "bigint") != nullptr;
    field.is_vector = source.type()->base_type() == reflection::Vector;
    field.required = source.required();
    field.json_inline = find_attribute(source, "json_inline") != nullptr;
    field.accepts_text = find_attribute(source, "accepts_text") != nullptr;
    field.offset = source.offset();
    if (field.type.is_scalar() && !field.is_vector) {
      field.optional = source.optional();
      field.default_bits = default_bits(source, field.type);
    }
    if (field.json_inline && (field.is_vector || field.type.kind != Kind::Table)) {
      unsupported("json_inline on anything but a table");
    }
    return field;
  }

  ValueType read_type(const reflection::Type& source) {
    const bool is_vector = source.base_type() == reflection::Vector;
    const reflection::BaseType base = is_vector ? source.element() : source.base_type();
    const auto index = static_cast<std::uint32_t>(source.index());
    ValueType type;
    type.kind = read_kind(base);
    type.size = type.alignment = static_cast<std::uint32_t>(flatbuffers::GetTypeSize(base));
    if (type.kind == Kind::Table) {
      const reflection::Object& object = *schema_.objects()->Get(index);
      read_object(index);
      type.object = &tables_[index];
      if (object.is_struct()) {
        type.kind = Kind::Struct;
        type.size = static_cast<std::uint32_t>(object.bytesize());
        type.alignment = static_cast<std::uint32_t>(object.minalign());
      }
    } else if (source.index() >= 0) {
      read_enum(index);
      type.choices = &choices_[index];
    }
    return type;
  }

  static Kind read_kind(reflection::BaseType base) {
    switch (base) {
      case reflection::Bool:
        return Kind::Bool;
      case reflection::Byte:
      case reflection::Short:
      case reflection::Int:
      case reflection::Long:
        return Kind::Signed;
      case reflection::UByte:
      case reflection::UShort:
      case reflection::UInt:
      case reflection::ULong:
        return Kind::Unsigned;
      case reflection::Float:
      case reflection::Double:
        return Kind::Real;
      case reflection::String:
        return Kind::String;
      case reflection::Obj:
        return Kind::Table;
      case reflection::Union:
        return Kind::Union;
      default:
        unsupported("a fixed array or a vector of unions");
    }
  }

  [[noreturn]] static void unsupported(const std::string& feature) {
    throw Error(ErrorCode::Internal, "", "the schemas may not use " + feature);
  }

  const reflection::Schema& schema_;
  std::mutex mutex_;
  std::vector<TableType> tables_;
  std::vector<std::vector<Choice>> choices_;
};

SchemaTypes& schema_types() {
  static SchemaTypes types;
  return types;
}

}  // namespace

const Choice* ValueType::find_choice(std::uint64_t bits) const {
  const auto found = std::ranges::find(*choices, bits, &Choice::bits);
  return found == choices->end() ? nullptr : &*found;
}

const std::vector<TableType>& all_table_types() { return schema_types().tables(); }

const TableType& find_table_type(std::string_view qualified_name) {
  return schema_types().table(qualified_name);
}

bool same_name(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  for (std::size_t i = 0, j = 0;; ++i, ++j) {
    while (i < a.size() && (a[i] == '_' || a[i] == ' ')) ++i;
    while (j < b.size() && (b[j] == '_' || b[j] == ' ')) ++j;
    if (i == a.size() || j == b.size()) return i == a.size() && j == b.size();
    if (lower(a[i]) != lower(b[j])) return false;
  }
}

}  // namespace reprise::detail
