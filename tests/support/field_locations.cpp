#include "support/field_locations.hpp"

namespace reprise::support {
namespace {

std::string location_name(const detail::TableType& table, const detail::Field& field) {
  return table.name.substr(table.name.rfind('.') + 1) + "." + field.name;
}

class LocationFinder {
 public:
  explicit LocationFinder(const std::uint8_t* start) : start_(start) {}

  void table(const detail::TableType& type, const std::uint8_t* at, const std::string& prefix) {
    const std::uint8_t* vtable = at - detail::load<std::int32_t>(at);
    const auto find = [&](std::uint16_t slot) -> const std::uint8_t* {
      if (slot >= detail::load<std::uint16_t>(vtable)) return nullptr;
      const auto offset = detail::load<std::uint16_t>(vtable + slot);
      return offset == 0 ? nullptr : at + offset;
    };
    for (const detail::Field& field : type.fields) {
      const std::uint8_t* place = find(field.offset);
      if (place == nullptr) continue;
      const std::string name = location_name(type, field), path = prefix + field.name;
      if (field.type.kind == detail::Kind::Union) {
        const detail::Choice& member = *field.type.find_choice(*find(field.union_type_offset()));
        locations.push_back({prefix + member.name, name, name + "=" + member.name, &field.type});
        table(*member.table, detail::follow(place), prefix + member.name + ".");
      } else if (field.is_vector) {
        const std::uint8_t* list = detail::follow(place);
        for (std::size_t i = 0; i < detail::load<std::uint32_t>(list); ++i) {
          value(field.type, list + 4 + i * field.type.size, path + "[" + std::to_string(i) + "]",
                name);
        }
      } else {
        value(field.type, place, path, name);
        if (!field.type.is_scalar() || field.optional) continue;
        locations.back().is_default =
            detail::load_bits(place, field.type.size) == field.default_bits;
      }
    }
  }

  std::vector<FieldLocation> locations;

 private:
  void value(const detail::ValueType& type, const std::uint8_t* at, const std::string& path,
             const std::string& name) {
    FieldLocation location{path, name, "", &type, std::size_t(at - start_)};
    if (type.kind == detail::Kind::String) {
      location.offset = std::size_t(detail::follow(at) + 4 - start_);
      location.is_default = detail::load<std::uint32_t>(detail::follow(at)) == 0;
    }
    if (type.choices != nullptr) {
      location.choice = name + "=" + type.find_choice(detail::load_bits(at, type.size))->name;
    }
    locations.push_back(std::move(location));
    if (type.kind == detail::Kind::Table) table(*type.object, detail::follow(at), path + ".");
    if (type.kind != detail::Kind::Struct) return;
    for (const detail::Field& part : type.object->fields) {
      value(part.type, at + part.offset, path, name + "." + part.name);
    }
  }

  const std::uint8_t* start_;
};

void list_possible(const detail::TableType& type, const std::string& holder,
                   std::set<std::string>& names) {
  for (const detail::Field& field : type.fields) {
    const std::string name =
        type.is_struct ? holder + "." + field.name : location_name(type, field);
    if (!names.insert(name).second) continue;
    if (field.type.object != nullptr) list_possible(*field.type.object, name, names);
    if (field.type.choices == nullptr) continue;
    for (const detail::Choice& choice : *field.type.choices) {
      names.insert(name + "=" + choice.name);
      if (choice.table != nullptr) list_possible(*choice.table, name, names);
    }
  }
}

}  // namespace

std::vector<FieldLocation> field_locations(const detail::TableType& root,
                                           std::span<const std::uint8_t> buffer) {
  LocationFinder finder(buffer.data());
  finder.table(root, detail::follow(buffer.data() + 4), "");
  return std::move(finder.locations);
}

std::set<std::string> possible_locations(const detail::TableType& root) {
  std::set<std::string> names;
  list_possible(root, "", names);
  return names;
}

}  // namespace reprise::support
