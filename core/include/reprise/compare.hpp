// This header finds where two states differ, in every field that a snapshot holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace reprise {

/// The part of the state that a difference is in. A difference at an earlier level can cause one at
/// a later level, so differences are listed in this order.
enum class DifferenceLevel : std::uint8_t {
  /// The difference is in the file format, simulation revision, precision or tick.
  Header,
  /// The difference is in the world's settings.
  Settings,
  /// The difference is in the rules' memory, the players' inputs, or the game's declaration,
  /// parameters, seed or result.
  Game,
  /// The difference is in what commands set: which things exist, and their shapes, materials,
  /// joints and pending forces.
  Definition,
  /// The difference is in what a step changes: poses, velocities, sleep, characters or figures.
  Motion,
  /// The difference is in contacts, sensor overlaps or events.
  Contact,
  /// The difference is in what the solver carries from tick to tick, or in bodies' past poses.
  Cache,
  /// The difference is in the hash or the digest, which follow from the rest of the state.
  Summary,
};

/// The value of a field in one of two compared states. A real number is a float if the engine
/// stores it as one. An enum value is its name as JSON spells it, and a hash is its 16 hex digits.
/// If one state lacks a whole record or table, its value is std::monostate and the other state's is
/// `true`.
using StateValue =
    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, float, double, std::string>;

/// One field of the key that identifies a record in a snapshot's list.
struct KeyField {
  std::string name;
  StateValue value;
};

/// The id of a body together with its name.
struct NamedBody {
  std::uint64_t id = 0;
  std::string name;
};

/// One field or record in which two states differ.
struct StateDifference {
  DifferenceLevel level = DifferenceLevel::Header;
  /// The snapshot's list or table that holds the difference, such as `bodies`, `settings` or
  /// `solver.contacts`. It is empty for a field of the snapshot itself, such as `tick` or `memory`.
  std::string section;
  /// The key of the record in its list: the record's `id`, or a contact's bodies and shapes.
  std::vector<KeyField> key;
  /// The bodies that the record is about. There are at most two.
  std::vector<NamedBody> bodies;
  /// The path of the field within the record, such as `position.y`, `patches[0].points[2].impulse`
  /// or `terms.length`. For a list of bytes, it names only the first byte that differs, as in
  /// `memory[17]`. A field that the rules have declared has its own name, such as `score[1]`. It is
  /// empty if one state lacks the whole record.
  std::string field;
  /// The field's values in state A and state B.
  StateValue a, b;
  /// The distance between two real numbers in units in the last place (ULPs), counted in the
  /// coarser of the two precisions. The distance from 0 to -0.0 is 1.
  std::optional<std::uint64_t> ulps;
};

/// The result of `compare_snapshots`.
struct StateComparison {
  /// The differences, sorted by level, then section, then key, then the schema's order of fields.
  std::vector<StateDifference> differences;
  /// The number of differences, including those left out of the list. It is 0 if the states are the
  /// same.
  std::size_t total = 0;
  /// The ids of all bodies whose own record or whose shapes differ, in ascending order.
  std::vector<std::uint64_t> bodies;
};

/// Compares two snapshots of any simulation revision and precision, and lists up to
/// `max_differences` differences. The bytes may be untrusted and need no alignment. Geometry is
/// compared by its content hash, and in full if both snapshots hold its data. Throws Error, with
/// the field `a` or `b`, if that argument is not a snapshot.
StateComparison compare_snapshots(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b,
                                  std::size_t max_differences = 20);

/// Returns the name of the record that differs, such as `body 7 "crate"`, `shape 1 of body 7
/// "crate"` or `settings`. The result may be empty.
std::string describe_record(const StateDifference& difference);
/// Returns the field that differs with both values, as in `position.y: 1.5 and 1.5000000000000002
/// (1 ULP)`, or a note such as `only in A`.
std::string describe_field(const StateDifference& difference);
/// Returns one line that describes both the record and the field. Control characters in names are
/// escaped.
std::string describe(const StateDifference& difference);

}  // namespace reprise
