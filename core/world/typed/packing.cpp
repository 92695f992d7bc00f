#include "world/typed/packing.hpp"

#include <algorithm>
#include <utility>

#include "reprise/plain/batch.hpp"
#include "world/operations/checks.hpp"
#include "world/typed/layouts.hpp"
#include "world/typed/table_writer.hpp"

namespace reprise {
namespace {

// A Command and a Query are each a table of one union. These are places from the start of its
// vtable: the table, the offset to the union's value, the union's type, and the table's end.
constexpr std::size_t holder_table = 8, holder_value = 12, holder_type = 16, holder_end = 20;

void write_holder(std::uint8_t* start, std::uint32_t number, std::size_t value) {
  store_bytes(
      start, std::array<std::uint16_t, 4>{holder_table, holder_end - holder_table,
                                          holder_type - holder_table, holder_value - holder_table});
  store_bytes(start + holder_table, std::array<std::uint32_t, 3>{
                                        holder_table, std::uint32_t(value - holder_value), number});
}

std::uint32_t pack_choice(std::string_view what, std::span<const UnionChoice> choices,
                          std::uint32_t number, const void* given, PackedBytes& bytes) {
  if (number == 0 || number > choices.size())
    refuse("", "names no " + std::string(what) + " that this build knows");
  const UnionChoice& choice = choices[number - 1];
  const std::size_t start = bytes.size();
  bytes.resize(start + holder_end);
  const std::size_t value =
      within(choice.name, [&] { return write_table(*choice.layout, given, bytes); });
  write_holder(&bytes[start], number, value - start);
  bytes.resize(aligned_up(bytes.size(), 8));
  return std::uint32_t(start + holder_table);
}

/// The commands that a game gives many times a tick hold only numbers and vectors. Each of their
/// fields has a fixed place, so packing one takes a few stores.
struct FlatPlaces {
  static constexpr std::size_t max_fields = 6;

  bool is_flat = false;
  std::size_t table = 0, end = 0;
  std::array<std::size_t, max_fields> fields{};
};

constexpr FlatPlaces flat_places(const StructLayout& layout) {
  FlatPlaces places;
  if (layout.fields.size() > FlatPlaces::max_fields) return places;
  places.table = aligned_up(holder_end + 2 * (2 + layout.fields.size()), 8);
  places.end = places.table + 4;
  for (std::size_t i = 0; i < layout.fields.size(); ++i) {
    const FieldLayout& field = layout.fields[i];
    if (field.form > FieldForm::OptionalValue || field.slot != i) return places;
    places.fields[i] = aligned_up(places.end, field.alignment);
    places.end = places.fields[i] + field.size;
  }
  places.end = aligned_up(places.end, 8);
  places.is_flat = places.end <= PackedCommand::flat_bytes;
  return places;
}

template <const StructLayout& layout, std::size_t slot>
[[gnu::always_inline]] inline void pack_flat_field(const char* given, std::uint8_t* bytes) {
  constexpr FieldLayout field = layout.fields[slot];
  constexpr FlatPlaces places = flat_places(layout);
  const char* value = given + field.offset;
  if (field.form == FieldForm::OptionalValue) value = load_bytes<const char*>(value);
  if (value == nullptr) return;
  std::memcpy(bytes + places.fields[slot], value, field.size);
  store_bytes(bytes + holder_end + 2 * (2 + slot),
              std::uint16_t(places.fields[slot] - places.table));
}

/// Returns the number of bytes written, or 0 if the command must be packed as any other.
template <std::size_t choice>
std::size_t pack_flat(const char* given, std::uint8_t* bytes) {
  static constexpr const StructLayout& layout = *layouts::action_choices[choice].layout;
  static constexpr FlatPlaces places = flat_places(layout);
  if constexpr (!places.is_flat) {
    return 0;
  } else {
    if (load_bytes<std::uint64_t>(given) != layout.size) return 0;
    std::memset(bytes, 0, places.end);
    write_holder(bytes, choice + 1, places.table);
    store_bytes(bytes + holder_end, std::array{std::uint16_t(2 * (2 + layout.fields.size())),
                                               std::uint16_t(places.end - places.table)});
    store_bytes(bytes + places.table, std::int32_t{places.table - holder_end});
    [&]<std::size_t... fields>(std::index_sequence<fields...>) {
      (pack_flat_field<layout, fields>(given, bytes), ...);
    }(std::make_index_sequence<layout.fields.size()>());
    return places.end;
  }
}

constexpr auto flat_packers = []<std::size_t... choices>(std::index_sequence<choices...>) {
  return std::array{&pack_flat<choices>...};
}(std::make_index_sequence<std::size(layouts::action_choices)>());

template <class Table>
const Table& table_at(const std::uint8_t* place) {
  return *reinterpret_cast<const Table*>(place);
}

}  // namespace

std::uint32_t pack_command(std::uint32_t action, const void* command, PackedBytes& bytes) {
  return pack_choice("command", layouts::action_choices, action, command, bytes);
}

const protocol::Query& pack_query(std::uint32_t kind, const void* query, PackedBytes& bytes) {
  constexpr std::size_t usual_bytes = 256;
  bytes.reserve(usual_bytes);
  const std::uint32_t table = pack_choice("query", layouts::query_kind_choices, kind, query, bytes);
  return table_at<protocol::Query>(&bytes[table]);
}

const protocol::Settings& pack_settings(const void* settings, PackedBytes& bytes) {
  const std::uint32_t table =
      within("settings", [&] { return write_table(layouts::settings_layout, settings, bytes); });
  return table_at<protocol::Settings>(&bytes[table]);
}

PackedCommand::PackedCommand(std::uint32_t action, const void* command) {
  if (command != nullptr && action - 1 < flat_packers.size())
    bytes_ = {flat_.data(),
              flat_packers[action - 1](static_cast<const char*>(command), flat_.data())};
  if (bytes_.empty()) {
    pack_command(action, command, other_);
    bytes_ = other_;
  }
  command_ = &table_at<protocol::Command>(bytes_.data() + holder_table);
}

void plain::Batch::give(std::uint32_t action, const void* command) {
  const std::size_t start = commands_.size();
  try {
    starts_.push_back(
        within("commands", size(), [&] { return pack_command(action, command, commands_); }));
  } catch (...) {
    commands_.resize(start);
    throw;
  }
}

std::vector<std::uint8_t> plain::Batch::message() const {
  // The size prefix, the offset of the root, its vtable, the root, and the count of its one list.
  constexpr std::uint32_t vtable = 8, root = 16, list = 24;
  const std::size_t first = aligned_up(list + 4 * (1 + size()), 8);
  std::vector<std::uint8_t> bytes(first + commands_.size());
  store_bytes(bytes.data(), std::array{std::uint32_t(bytes.size() - 4), root - 4});
  store_bytes(&bytes[vtable], std::array<std::uint16_t, 3>{6, list - root, 4});
  store_bytes(&bytes[root], std::array{root - vtable, std::uint32_t{4}, std::uint32_t(size())});
  for (std::size_t i = 0; i < size(); ++i) {
    const std::size_t at = list + 4 * (1 + i);
    store_bytes(&bytes[at], std::uint32_t(first + starts_[i] - at));
  }
  std::ranges::copy(commands_, bytes.data() + first);
  return bytes;
}

}  // namespace reprise
