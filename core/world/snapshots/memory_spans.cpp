#include "world/snapshots/memory_spans.hpp"

#include <cstring>

#include "reprise/memory_values.hpp"

namespace reprise {
namespace {

bool has_components(FieldType type) { return type == FieldType::Vec3 || type == FieldType::Quat; }

template <class Stored, class Shown = Stored>
StateValue stored_value(const std::uint8_t* place) {
  Stored value;
  std::memcpy(&value, place, sizeof value);
  return Shown{value};
}

}  // namespace

std::vector<MemorySpan> split_memory(std::span<const MemoryField> fields, std::size_t size) {
  std::vector<MemorySpan> spans;
  std::size_t next = 0;
  for (const MemoryItem& item : lay_out_memory(fields)) {
    const std::size_t end = item.offset + size_of_type(item.field->type);
    if (end > size) break;
    if (next < item.offset) spans.push_back({next, item.offset - next});
    const std::size_t part = has_components(item.field->type) ? sizeof(double) : end - item.offset;
    for (next = item.offset; next < end; next += part) spans.push_back({next, part, item});
  }
  if (next < size) spans.push_back({next, size - next});
  return spans;
}

std::string name_of_span(const MemorySpan& span) {
  const MemoryField& field = *span.item.field;
  std::string name = field.name;
  if (field.count != 0) {
    if (name.find("[]") == std::string::npos) name += "[]";
    const std::size_t inside = name.find("[]") + 1;
    name = name.substr(0, inside).append(std::to_string(span.item.index)).append(name, inside);
  }
  if (has_components(field.type))
    name.append(".").push_back("xyzw"[(span.offset - span.item.offset) / sizeof(double)]);
  return name;
}

StateValue value_of_span(const MemorySpan& span, std::span<const std::uint8_t> memory) {
  const std::uint8_t* place = &memory[span.offset];
  switch (span.item.field->type) {
    case FieldType::Bool:
      return *place <= 1 ? StateValue(*place == 1) : StateValue(std::uint64_t{*place});
    case FieldType::U8:
      return stored_value<std::uint8_t, std::uint64_t>(place);
    case FieldType::I8:
      return std::int64_t{std::int8_t(*place)};
    case FieldType::U16:
      return stored_value<std::uint16_t, std::uint64_t>(place);
    case FieldType::I16:
      return stored_value<std::int16_t, std::int64_t>(place);
    case FieldType::U32:
      return stored_value<std::uint32_t, std::uint64_t>(place);
    case FieldType::I32:
      return stored_value<std::int32_t, std::int64_t>(place);
    case FieldType::U64:
      return stored_value<std::uint64_t>(place);
    case FieldType::I64:
      return stored_value<std::int64_t>(place);
    case FieldType::F32:
      return stored_value<float>(place);
    case FieldType::F64:
    case FieldType::Vec3:
    case FieldType::Quat:
      break;
  }
  return stored_value<double>(place);
}

std::string name_of_byte(std::size_t offset) { return "memory[" + std::to_string(offset) + "]"; }

namespace {

MemoryValues list_values(const RulesInfo& rules, std::span<const std::uint8_t> memory,
                         std::size_t max_values, bool with_gaps) {
  MemoryValues list;
  for (const MemorySpan& span : split_memory(rules.fields, memory.size())) {
    if (span.item.field != nullptr) {
      if (list.total++ < max_values)
        list.values.push_back({name_of_span(span), value_of_span(span, memory)});
      continue;
    }
    for (std::size_t i = span.offset; with_gaps && i < span.offset + span.size; ++i) {
      if (memory[i] != 0 && list.total++ < max_values)
        list.values.push_back({name_of_byte(i), std::uint64_t{memory[i]}});
    }
  }
  return list;
}

}  // namespace

MemoryValues list_memory(const RulesInfo& rules, std::span<const std::uint8_t> memory,
                         std::size_t max_values) {
  return list_values(rules, memory, max_values, true);
}

MemoryValues list_declared_memory(const RulesInfo& rules, std::span<const std::uint8_t> memory,
                                  std::size_t max_values) {
  return list_values(rules, memory, max_values, false);
}

}  // namespace reprise
