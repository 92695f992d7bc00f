#include "world/typed/table_writer.hpp"

#include <array>

#include "reprise/limits.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

/// No table has more. FlatBuffers' offsets take 4 bytes.
constexpr std::size_t max_table_slots = 64, offset_bytes = 4;

using WrittenBytes = plain::List<std::uint8_t>;

[[noreturn, gnu::noinline]] void refuse_struct(const StructLayout& layout, const void* given) {
  if (given == nullptr) refuse("", "is NULL");
  const auto size = load_bytes<std::uint64_t>(given);
  if (size < sizeof size) refuse("struct_size", "is not set; start from the struct's _INIT");
  refuse("struct_size",
         "is " + std::to_string(size) + ", but this release knows only " +
             std::to_string(layout.padded_size) + " bytes of the struct",
         ErrorCode::VersionMismatch);
}

std::uint64_t checked_struct_size(const StructLayout& layout, const void* given) {
  const auto size = given == nullptr ? 0 : load_bytes<std::uint64_t>(given);
  if (size < sizeof size || size > layout.padded_size) refuse_struct(layout, given);
  return size;
}

/// Returns the offset just past a field's members.
std::size_t end_of_field(const FieldLayout& field) {
  if (field.form == FieldForm::Value) return field.offset + field.size;
  return std::max(field.offset, field.second_offset) + sizeof(void*);
}

/// Inlined with a bound on the size, this becomes x86's string copy, which is slow to start.
[[gnu::noinline]] void copy_vtable(std::uint8_t* to, const std::uint16_t* vtable) {
  std::memcpy(to, vtable, vtable[0]);
}

void copy_value(std::uint8_t* to, const void* from, std::size_t size) {
  if (size == 8) {
    std::memcpy(to, from, 8);
  } else if (size == 1) {
    std::memcpy(to, from, 1);
  } else {
    std::memcpy(to, from, size);
  }
}

bool has_its_default(const StructLayout& layout, const FieldLayout& field, const char* given) {
  const char* usual = static_cast<const char*>(layout.defaults) + field.offset;
  const auto same = [&]<class T>(T) {
    return load_bytes<T>(given + field.offset) == load_bytes<T>(usual);
  };
  return field.size == 8   ? same(std::uint64_t{})
         : field.size == 4 ? same(std::uint32_t{})
         : field.size == 2 ? same(std::uint16_t{})
                           : same(std::uint8_t{});
}

bool is_given(const StructLayout& layout, const FieldLayout& field, const char* given) {
  switch (field.form) {
    case FieldForm::Value:
      return !field.has_default || !has_its_default(layout, field, given);
    case FieldForm::Union:
      return load_bytes<std::uint32_t>(given + field.offset) != 0;
    case FieldForm::ValueList:
    case FieldForm::TableList:
    case FieldForm::PointerList:
      return load_bytes<const void*>(given + field.offset) != nullptr ||
             load_bytes<std::size_t>(given + field.second_offset) != 0;
    default:
      return load_bytes<const void*>(given + field.offset) != nullptr;
  }
}

/// Appends the count of a list and zeros for its items, and returns the count's place.
std::size_t start_list(WrittenBytes& bytes, std::size_t count, std::size_t item_size,
                       std::size_t alignment) {
  const std::size_t start =
      aligned_up(bytes.size() + offset_bytes, std::max(alignment, offset_bytes));
  if (start > limits::max_snapshot_bytes ||
      count > (limits::max_snapshot_bytes - start) / item_size) {
    refuse("",
           "would take the commands past " + std::to_string(limits::max_snapshot_bytes) + " bytes",
           ErrorCode::LimitExceeded);
  }
  bytes.resize(start + count * item_size);
  store_bytes(&bytes[start - offset_bytes], std::uint32_t(count));
  return start - offset_bytes;
}

void link_offset(WrittenBytes& bytes, std::size_t from, std::size_t to) {
  store_bytes(&bytes[from], std::uint32_t(to - from));
}

std::size_t write_values(WrittenBytes& bytes, const void* items, std::size_t count,
                         std::size_t item_size, std::size_t alignment) {
  const std::size_t list = start_list(bytes, count, item_size, alignment);
  std::memcpy(bytes.data() + list + offset_bytes, items, count * item_size);
  return list;
}

std::size_t write_tables(WrittenBytes& bytes, const FieldLayout& field, const char* items,
                         std::size_t count) {
  const std::size_t list =
      within(field.name, [&] { return start_list(bytes, count, offset_bytes, offset_bytes); });
  for (std::size_t i = 0; i < count; ++i) {
    within(field.name, i, [&] {
      const void* item =
          field.form == FieldForm::PointerList ? load_bytes<const void*>(items) : items;
      link_offset(bytes, list + offset_bytes * (i + 1), write_table(*field.table, item, bytes));
      // The caller's structs may be older, and so smaller, than this release's.
      items +=
          field.form == FieldForm::PointerList
              ? sizeof item
              : aligned_up(std::size_t(load_bytes<std::uint64_t>(item)), alignof(std::uint64_t));
    });
  }
  return list;
}

/// Appends what a field points to, and returns its place.
[[gnu::noinline]] std::size_t write_child(WrittenBytes& bytes, const FieldLayout& field,
                                          const char* given) {
  if (field.form == FieldForm::Union) {
    const auto number = load_bytes<std::uint32_t>(given + field.offset);
    const UnionChoice& choice =
        field.choices[check_count(field.name, number, 0, std::uint32_t(field.choices.size())) - 1];
    return within(choice.name, [&] {
      return write_table(*choice.layout, load_bytes<const void*>(given + field.second_offset),
                         bytes);
    });
  }
  const auto* child = load_bytes<const char*>(given + field.offset);
  if (field.form == FieldForm::Table)
    return within(field.name, [&] { return write_table(*field.table, child, bytes); });
  if (field.form == FieldForm::Text) {
    const std::size_t text =
        within(field.name, [&] { return write_values(bytes, child, std::strlen(child), 1, 1); });
    bytes.push_back(0);
    return text;
  }
  if (child == nullptr) refuse(field.name, "has a count, but is NULL");
  const auto count = load_bytes<std::size_t>(given + field.second_offset);
  if (field.form != FieldForm::ValueList) return write_tables(bytes, field, child, count);
  return within(field.name,
                [&] { return write_values(bytes, child, count, field.size, field.alignment); });
}

}  // namespace

std::uint32_t write_table(const StructLayout& layout, const void* given, WrittenBytes& bytes) {
  const std::uint64_t given_size = checked_struct_size(layout, given);
  const auto* fields = static_cast<const char*>(given);
  // The vtable holds its own size, the table's size, and the place in the table of each field.
  std::array<std::uint16_t, 2 + max_table_slots> vtable;
  std::array<const FieldLayout*, max_table_slots> written;
  std::size_t count = 0, slots = 0, size = offset_bytes;
  const auto place = [&](std::size_t slot, std::size_t field_size, std::size_t alignment) {
    assert(slot < max_table_slots);
    for (; slots < slot; ++slots) vtable[2 + slots] = 0;
    size = aligned_up(size, alignment);
    vtable[2 + slots++] = std::uint16_t(size);
    size += field_size;
  };
  for (const FieldLayout& field : layout.fields) {
    if (end_of_field(field) > given_size) break;
    if (!is_given(layout, field, fields)) continue;
    if (field.form == FieldForm::Union) place(field.slot - 1U, 1, 1);
    const bool is_inline = field.form <= FieldForm::OptionalValue;
    place(field.slot, is_inline ? field.size : offset_bytes,
          is_inline ? field.alignment : offset_bytes);
    written[count++] = &field;
  }
  vtable[0] = std::uint16_t(2 * (2 + slots));
  vtable[1] = std::uint16_t(size);

  const std::size_t table = aligned_up(bytes.size() + vtable[0], 8);
  bytes.resize(table + size);
  copy_vtable(&bytes[table - vtable[0]], vtable.data());
  store_bytes(&bytes[table], std::int32_t{vtable[0]});
  for (const FieldLayout* field : std::span(written).first(count)) {
    const std::size_t at = table + vtable[2 + field->slot];
    const char* value = fields + field->offset;
    if (field->form == FieldForm::Value) {
      copy_value(&bytes[at], value, field->size);
    } else if (field->form == FieldForm::OptionalValue) {
      copy_value(&bytes[at], load_bytes<const void*>(value), field->size);
    } else {
      if (field->form == FieldForm::Union)
        bytes[table + vtable[1 + field->slot]] = std::uint8_t(load_bytes<std::uint32_t>(value));
      link_offset(bytes, at, write_child(bytes, *field, fields));
    }
  }
  return std::uint32_t(table);
}

}  // namespace reprise
