#pragma once

#include <xxhash.h>
#include <cassert>
#include <cstring>
#include "world/snapshots/state_walk.hpp"

namespace reprise {

/// Hashes each field as a snapshot's record would hold it, and keeps no record.
class Digester : public FieldVisitor<Digester> {
 public:
  /// The records' structs hold only doubles, so there is no padding.
  template <class Value, class Field>
  void operator()(std::string_view, const Value& value, const Field&, Bounds = bounds::any) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      Field field;
      copy_value(value, field);
      append(&field, sizeof field);
    } else {
      append_length(value.size());
      if (!value.empty()) append(value.data(), value.size());
    }
  }

  /// An optional field counts only while it is not zero, so it leaves revision 1's digests alone.
  template <class Value, class Field>
  void operator()(std::string_view name, const Value& value, const flatbuffers::Optional<Field>&,
                  Bounds = bounds::any) {
    append_unless_zero<Field>(name, value);
  }
  void operator()(std::string_view name, const Vec3& value, const std::unique_ptr<protocol::Vec3>&,
                  Bounds = bounds::any) {
    append_unless_zero<protocol::Vec3>(name, value);
  }

  template <class Item, class Each>
  void table(std::string_view, std::unique_ptr<Item>&, Each each) {
    Item item;
    each(item);
  }

  template <class Count, class Item, class Each>
  void list(std::string_view, const Count& count, std::vector<std::unique_ptr<Item>>&, Bounds,
            Each each) {
    append_length(length_of(count));
    Item item;
    for (std::size_t i = 0; i < length_of(count); ++i) each(i, item);
  }

  void finish(Section section, const auto&...) {
    sum_ += XXH3_64bits_withSeed(bytes_, std::exchange(size_, 0), std::uint64_t(section));
  }

  std::uint64_t take_sum() { return std::exchange(sum_, 0); }

 private:
  /// The largest record is a shape with every material, of 50 bytes each, and the longest name.
  static constexpr std::size_t most_record_bytes = 64 * limits::max_materials_per_shape + 1024;

  template <class Field, class Value>
  void append_unless_zero(std::string_view name, const Value& value) {
    if (value == Value{}) return;
    append(name.data(), name.size());
    (*this)(name, value, Field{});
  }
  void append_length(std::uint64_t length) { append(&length, sizeof length); }
  void append(const void* data, std::size_t count) {
    assert(size_ + count <= most_record_bytes);
    std::memcpy(bytes_ + size_, data, count);
    size_ += count;
  }

  std::size_t size_ = 0;
  std::uint64_t sum_ = 0;
  unsigned char bytes_[most_record_bytes];
};

}  // namespace reprise
