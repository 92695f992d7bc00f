// Compares two values of a verified snapshot by walking the schema, so that no field can be missed.
#pragma once

#include <flatbuffers/reflection_generated.h>

#include <functional>
#include <string_view>

#include "reprise/compare.hpp"
#include "reprise/game_info.hpp"

namespace reprise::comparison {

using Table = flatbuffers::Table;
using Tables = flatbuffers::Vector<flatbuffers::Offset<Table>>;

const reflection::Object& snapshot_type();
/// Of a table or a struct, or of a list's elements.
const reflection::Object& object_of(const reflection::Field& field);
/// In the schema's order, without deprecated ones.
std::vector<const reflection::Field*> fields_of(const reflection::Object& object);
bool is_table(const reflection::Field& field);
bool is_list_of_tables(const reflection::Field& field);

/// A scalar's stored bytes, zero-extended.
std::uint64_t bits_of(const Table& table, const reflection::Field& field);
/// Of anything but a real.
StateValue whole_value(const reflection::Field& field, std::uint64_t bits);

class ValueComparer {
 public:
  /// Gets a difference with only its field, values and distance set.
  using Report = std::function<void(StateDifference)>;

  /// Throws Error once it has read `budget_bytes` of lists and strings, which a buffer may share
  /// between any number of tables.
  ValueComparer(bool a_is_single, bool b_is_single, std::size_t budget_bytes, Report report);

  /// Either may be null.
  void tables(const reflection::Object& type, const Table* a, const Table* b);
  void field(const reflection::Object& holder, const reflection::Field& field, const Table& a,
             const Table& b);
  /// Reports each declared value that differs, and the first such byte of each gap between them.
  void memory(std::span<const MemoryField> fields, std::span<const std::uint8_t> a,
              std::span<const std::uint8_t> b);

 private:
  using Place = const std::uint8_t*;

  void value(const reflection::Field& field, reflection::BaseType type, Place a, Place b);
  void structs(const reflection::Object& type, Place a, Place b);
  void list(const reflection::Field& field, Place a, Place b);
  void scalars(const reflection::Field& field, reflection::BaseType type, std::uint64_t a,
               std::uint64_t b);
  void reals(double a, double b, bool a_is_float, bool b_is_float);
  bool both_present(const void* a, const void* b);
  void spend(std::size_t bytes);
  void report(StateValue a, StateValue b, std::optional<std::uint64_t> ulps = {});

  bool a_is_single_, b_is_single_;
  /// Whether the field at hand is f64 in either precision.
  bool always_double_ = false;
  std::size_t budget_bytes_;
  Report report_;
  std::string path_;
};

}  // namespace reprise::comparison
