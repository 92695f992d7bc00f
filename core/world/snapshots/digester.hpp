#pragma once

#include <xxhash.h>
#include <bit>
#include <cassert>
#include <cstring>
#include "world/snapshots/state_walk.hpp"

namespace reprise {

/// Hashes each field as a snapshot's record would hold it, and keeps no record.
class Digester : public FieldVisitor<Digester> {
 public:
  /// The records' structs hold only doubles, so there is no padding.
  template <class Value, class Field>
  void operator()(std::string_view name, const Value& value, const Field& schema_default,
                  Bounds = bounds::any) {
    if constexpr (std::is_trivially_copyable_v<Field>) {
      using Bits = std::array<std::byte, sizeof(Field)>;
      Field field;
      copy_value(value, field);
      if (in_added_fields_) {
        if (std::bit_cast<Bits>(field) == std::bit_cast<Bits>(schema_default)) return;
        append(name.data(), name.size());
      }
      append(&field, sizeof field);
    } else {
      if (in_added_fields_ && value.empty()) return;
      append_length(value.size());
      if (!value.empty()) append(value.data(), value.size());
    }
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

  /// The record's later fields count only while they differ from their defaults in the schema.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): no one calls it on the base.
  void begin_added_fields() { in_added_fields_ = true; }

  void finish(Section section, const auto&...) {
    in_added_fields_ = false;
    sum_ += XXH3_64bits_withSeed(bytes_, std::exchange(size_, 0), std::uint64_t(section));
  }

  std::uint64_t take_sum() { return std::exchange(sum_, 0); }

 private:
  /// The largest record is a shape with every material, of 50 bytes each, and the longest name.
  static constexpr std::size_t most_record_bytes = 64 * limits::max_materials_per_shape + 1024;

  void append_length(std::uint64_t length) { append(&length, sizeof length); }
  void append(const void* data, std::size_t count) {
    assert(size_ + count <= most_record_bytes);
    std::memcpy(bytes_ + size_, data, count);
    size_ += count;
  }

  bool in_added_fields_ = false;
  std::size_t size_ = 0;
  std::uint64_t sum_ = 0;
  unsigned char bytes_[most_record_bytes];
};

}  // namespace reprise
