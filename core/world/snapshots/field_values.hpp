// One field's way from the engine to a snapshot's record and back.
#pragma once

#include "world/operations/checks.hpp"
#include "world/state/fields.hpp"

namespace reprise {

template <class From, class To>
void copy_value(const From& from, To& to) {
  to = static_cast<To>(from);
}
template <class T>
void copy_value(const Vector3<T>& from, protocol::Vec3& to) {
  to = to_protocol(from);
}
template <class T>
void copy_value(const protocol::Vec3& from, Vector3<T>& to) {
  to = convert<T>(from_protocol(from));
}
inline void copy_value(const Quat& from, protocol::Quat& to) { to = to_protocol(from); }
inline void copy_value(const protocol::Quat& from, Quat& to) {
  to = {Real(from.x()), Real(from.y()), Real(from.z()), Real(from.w())};
}
inline void copy_value(const Sym3& from, protocol::Symmetric& to) {
  to = {from.xx, from.yy, from.zz, from.xy, from.xz, from.yz};
}
inline void copy_value(const protocol::Symmetric& from, Sym3& to) {
  to = convert<Real>(
      Symmetric3<double>{from.xx(), from.yy(), from.zz(), from.xy(), from.xz(), from.yz()});
}

// A field that came after revision 1 is optional in its record, and absent while it is zero.

template <class From, class To>
void copy_value(const From& from, flatbuffers::Optional<To>& to) {
  to = from == From{} ? flatbuffers::Optional<To>() : static_cast<To>(from);
}
template <class From, class To>
void copy_value(const flatbuffers::Optional<From>& from, To& to) {
  to = static_cast<To>(from.value_or(From{}));
}
inline void copy_value(const Vec3& from, std::unique_ptr<protocol::Vec3>& to) {
  to = from == Vec3{} ? nullptr : std::make_unique<protocol::Vec3>(to_protocol(from));
}
inline void copy_value(const std::unique_ptr<protocol::Vec3>& from, Vec3& to) {
  to = from ? convert<Real>(from_protocol(*from)) : Vec3{};
}

template <class T>
void check_value(std::string_view field, const T& value, Bounds range) {
  if constexpr (std::is_enum_v<T>) range = {0, double(T::MAX)};
  check_number(field, double(value), range.low, range.high);
}
inline void check_value(std::string_view, const std::string& name, Bounds) { check_name(name); }
inline void check_value(std::string_view field, const std::vector<std::uint8_t>& bytes,
                        Bounds range) {
  check_value(field, bytes.size(), range);
}
inline void check_value(std::string_view field, const protocol::Vec3& v, Bounds range) {
  for (const double part : {v.x(), v.y(), v.z()}) check_value(field, part, range);
}
inline void check_value(std::string_view field, const protocol::Symmetric& m, Bounds range) {
  for (const double part : {m.xx(), m.yy(), m.zz(), m.xy(), m.xz(), m.yz()})
    check_value(field, part, range);
}
inline void check_value(std::string_view field, const protocol::Quat& value, Bounds) {
  // Looser than for input, since a relative pose is the product of two rotations.
  const Quaternion<double> q{value.x(), value.y(), value.z(), value.w()};
  if (!(abs(dot(q, q) - 1) < 1e-4)) refuse(field, "is not a unit quaternion");
}
template <class T>
void check_value(std::string_view field, const flatbuffers::Optional<T>& value, Bounds range) {
  if (value) check_value(field, *value, range);
}
inline void check_value(std::string_view field, const std::unique_ptr<protocol::Vec3>& value,
                        Bounds range) {
  if (value) check_value(field, *value, range);
}

/// The length of a list in the engine is a vector's size, or a number beside an array.
template <class Count>
std::size_t length_of(const Count& count) {
  if constexpr (std::is_arithmetic_v<Count>)
    return std::size_t(count);
  else
    return count.size();
}
template <class Count>
void set_length(Count& count, std::size_t length) {
  if constexpr (std::is_arithmetic_v<Count>)
    count = Count(length);
  else
    count.resize(length);
}

/// The base of a visitor to which a body's option is a field like any other.
template <class Visitor>
struct FieldVisitor {
  void option(std::string_view name, auto& body, auto member, auto& field, auto, Bounds range) {
    static_cast<Visitor&>(*this)(name, body.*member, field, bounds::widened(range));
  }

 private:
  FieldVisitor() = default;
  friend Visitor;
};

/// Copies the engine's fields to a record, and shows each to `Sink::see`.
template <class Sink>
struct FieldWriter : FieldVisitor<FieldWriter<Sink>> {
  template <class Value, class Field>
  void operator()(std::string_view name, const Value& value, Field& field,
                  Bounds range = bounds::any) {
    copy_value(value, field);
    static_cast<Sink*>(this)->see(name, field, range);
  }

  template <class Item, class Each>
  void table(std::string_view, std::unique_ptr<Item>& item, Each each) {
    if (!item) item = std::make_unique<Item>();
    each(*item);
  }

  template <class Count, class Item, class Each>
  void list(std::string_view name, const Count& count, std::vector<std::unique_ptr<Item>>& items,
            Bounds range, Each each) {
    items.resize(length_of(count));
    static_cast<Sink*>(this)->see(name, std::uint64_t{items.size()}, range);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (!items[i]) items[i] = std::make_unique<Item>();
      each(i, *items[i]);
    }
  }

 private:
  FieldWriter() = default;
  friend Sink;
};

/// Checks a record's fields and copies them to the engine.
struct FieldReader : FieldVisitor<FieldReader> {
  template <class Value, class Field>
  void operator()(std::string_view name, Value& value, const Field& field,
                  Bounds range = bounds::any) const {
    check_value(name, field, range);
    copy_value(field, value);
  }

  template <class Item, class Each>
  void table(std::string_view name, std::unique_ptr<Item>& item, Each each) const {
    if (!item) refuse(name, "is missing");
    within(name, [&] { each(*item); });
  }

  template <class Count, class Item, class Each>
  void list(std::string_view name, Count& count, std::vector<std::unique_ptr<Item>>& items,
            Bounds range, Each each) const {
    check_value(name, items.size(), range);
    set_length(count, items.size());
    for (std::size_t i = 0; i < items.size(); ++i) within(name, i, [&] { each(i, *items[i]); });
  }
};

template <class Table>
typename Table::NativeTableType unpacked(const Table& table) {
  typename Table::NativeTableType record;
  table.UnPackTo(&record);
  return record;
}

/// Calls read(record, index) for each element.
template <class Table, class Read>
void read_records(std::string_view name,
                  const flatbuffers::Vector<flatbuffers::Offset<Table>>* list, Read read) {
  for (Index i = 0; i < size_of(list); ++i) {
    auto record = unpacked(*list->Get(i));
    within(name, i, [&] { read(record, i); });
  }
}

template <class Key>
void check_ascending(Key& last, const Key& key) {
  if (!(last < key)) refuse("", "is out of order or repeated");
  last = key;
}

}  // namespace reprise
