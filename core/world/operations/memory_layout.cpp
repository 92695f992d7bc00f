#include "world/operations/memory_layout.hpp"

#include <algorithm>
#include <set>

#include "reprise/limits.hpp"
#include "reprise/utf8.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

void check_field_name(const MemoryField& field) {
  check_label("name", field.name);
  if (field.name.empty()) refuse("name", "is empty");
  if (field.name == "memory") refuse("name", "is kept for the bytes outside every field");
  const std::size_t index_place = field.name.find("[]");
  if (index_place == std::string::npos) return;
  if (field.count == 0) refuse("name", "has [], but a count of 0 means that it is not an array");
  if (index_place != field.name.rfind("[]")) refuse("name", "has [] more than once");
}

void add_memory_items(const MemoryField& field, std::vector<MemoryItem>& items) {
  check_count("type", std::uint64_t(field.type), 0, std::uint32_t(FieldType::MAX));
  const std::uint64_t size = size_of_type(field.type), count = std::max(field.count, 1U);
  const std::uint64_t stride = field.stride != 0 ? field.stride : size;
  if (stride < size) refuse("stride", "is less than the type's size, " + std::to_string(size));
  if (items.size() + count > limits::max_memory_items) {
    refuse("count",
           "takes the fields past their limit of " + std::to_string(limits::max_memory_items) +
               " items in all",
           ErrorCode::LimitExceeded);
  }
  if (field.offset + (count - 1) * stride + size > limits::max_memory_bytes) {
    refuse("",
           "ends past the memory's limit of " + std::to_string(limits::max_memory_bytes) + " bytes",
           ErrorCode::LimitExceeded);
  }
  for (std::size_t i = 0; i < count; ++i)
    items.push_back({&field, i, std::size_t(field.offset + i * stride)});
}

}  // namespace

std::size_t size_of_type(FieldType type) {
  constexpr std::uint8_t sizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 24, 32};
  static_assert(std::size(sizes) == std::size_t(FieldType::MAX) + 1);
  return sizes[std::size_t(type)];
}

void check_label(std::string_view field, std::string_view text) {
  if (text.size() > limits::max_name_bytes) {
    refuse(field, "is longer than " + std::to_string(limits::max_name_bytes) + " bytes",
           ErrorCode::LimitExceeded);
  }
  while (!text.empty()) {
    const std::optional<char32_t> code = utf8::take_character(text);
    if (!code) refuse(field, "is not UTF-8");
    if (*code < 0x20 || (*code >= 0x7f && *code < 0xa0)) refuse(field, "has a control character");
  }
}

std::vector<MemoryItem> lay_out_memory(std::span<const MemoryField> fields) {
  check_count("fields", fields.size(), 0, limits::max_memory_fields);
  std::vector<MemoryItem> items;
  std::set<std::string_view> names;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    within("fields", i, [&] {
      check_field_name(fields[i]);
      if (!names.insert(fields[i].name).second) refuse("name", "is that of an earlier field");
      add_memory_items(fields[i], items);
    });
  }
  std::sort(items.begin(), items.end(), [](const MemoryItem& a, const MemoryItem& b) {
    return a.offset != b.offset ? a.offset < b.offset : a.field < b.field;
  });
  for (std::size_t i = 1; i < items.size(); ++i) {
    const MemoryItem &before = items[i - 1], &item = items[i];
    if (before.offset + size_of_type(before.field->type) <= item.offset) continue;
    refuse("fields[" + std::to_string(item.field - fields.data()) + "]",
           "overlaps " + before.field->name + " at byte " + std::to_string(item.offset));
  }
  return items;
}

}  // namespace reprise
