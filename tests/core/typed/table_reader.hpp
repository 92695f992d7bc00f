// Reads any command or query from a FlatBuffer into its struct of C, so that tests can make the
// typed call for whatever the random scenarios draw.
#pragma once

#include <cstring>

#include "reprise/plain/scratch.hpp"
#include "reprise/world.hpp"
#include "world/typed/struct_layout.hpp"

namespace reprise::support {

inline const void* read_table(const StructLayout& layout, const void* stored,
                              plain::Scratch& scratch) {
  using Tables = flatbuffers::Vector<flatbuffers::Offset<flatbuffers::Table>>;
  const auto& table = *static_cast<const flatbuffers::Table*>(stored);
  char* made = scratch.take<char>(layout.padded_size);
  std::memcpy(made, layout.defaults, layout.padded_size);
  const auto put = [&](std::size_t offset, const auto value) {
    std::memcpy(made + offset, static_cast<const void*>(&value),
                sizeof value);  // NOLINT(*-sizeof-expression)
  };
  for (const FieldLayout& field : layout.fields) {
    const auto slot = flatbuffers::FieldIndexToOffset(field.slot);
    const std::uint8_t* place = table.GetAddressOf(slot);
    if (place == nullptr) continue;
    const auto* child =
        field.form > FieldForm::OptionalValue ? table.GetPointer<const Tables*>(slot) : nullptr;
    if (field.form == FieldForm::Value) {
      std::memcpy(made + field.offset, place, field.size);
    } else if (field.form == FieldForm::OptionalValue) {
      put(field.offset, place);
    } else if (field.form == FieldForm::Table) {
      put(field.offset, read_table(*field.table, child, scratch));
    } else if (field.form == FieldForm::Union) {
      const std::uint32_t kind = table.GetField<std::uint8_t>(flatbuffers::voffset_t(slot - 2), 0);
      put(field.offset, kind);
      put(field.second_offset, read_table(*field.choices[kind - 1].layout, child, scratch));
    } else if (field.form == FieldForm::TableList) {
      const std::size_t stride = field.table->padded_size;
      char* items = scratch.take<char>(child->size() * stride);
      for (std::uint32_t i = 0; i < child->size(); ++i)
        std::memcpy(items + i * stride, read_table(*field.table, child->Get(i), scratch), stride);
      put(field.offset, items);
    } else {
      put(field.offset, child->Data());
    }
    if (field.form == FieldForm::TableList || field.form == FieldForm::ValueList)
      put(field.second_offset, std::size_t{child->size()});
  }
  return made;
}

}  // namespace reprise::support
