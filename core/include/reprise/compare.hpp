// Says where two states differ, in every field that a snapshot holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace reprise {

/// What a difference is about. An earlier one can cause a later one, so they are listed in this
/// order.
enum class DifferenceLevel : std::uint8_t {
  /// The format, simulation revision, precision and tick.
  Header,
  Settings,
  /// The rules' memory and the players' inputs.
  Game,
  /// What commands set: which things exist, and their shapes, materials, joints and waiting forces.
  Definition,
  /// What a step changes: poses, velocities, sleep, characters and figures.
  Motion,
  /// Contacts, sensor overlaps and events.
  Contact,
  /// What the solver carries from tick to tick.
  Cache,
  /// The hash and the digest, which follow from the rest.
  Summary,
};

/// One side's value. A real is a float where the engine keeps it as one. An enum's value is its
/// name as JSON spells it, and a hash its 16 digits. Of a record or a table that one side lacks,
/// that side has std::monostate and the other `true`.
using StateValue =
    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, float, double, std::string>;

struct KeyField {
  std::string name;
  StateValue value;
};

struct NamedBody {
  std::uint64_t id = 0;
  std::string name;
};

struct StateDifference {
  DifferenceLevel level = DifferenceLevel::Header;
  /// The snapshot's list or table, as in `bodies`, `settings` and `solver.contacts`. Empty for a
  /// field of the snapshot itself, such as `tick` or `memory`.
  std::string section;
  /// Which record of a list: its `id`, or a contact's bodies and shapes.
  std::vector<KeyField> key;
  /// The bodies that the record is about: none, one or two.
  std::vector<NamedBody> bodies;
  /// Within the record: `position.y`, `patches[0].points[2].impulse`, `terms.length`. Of a list of
  /// bytes only the first that differs is named: `memory[17]`. Empty if one side lacks the record.
  std::string field;
  StateValue a, b;
  /// Of reals: how many steps between neighbouring values lead from one to the other, in the
  /// coarser of the two precisions. From 0 to -0.0 is one.
  std::optional<std::uint64_t> ulps;
};

struct StateComparison {
  /// By level, then section, then key, then the schema's order of fields.
  std::vector<StateDifference> differences;
  /// How many there are, those left out of the list included. 0 if the states are the same.
  std::size_t total = 0;
  /// Every body whose own record or whose shapes differ, in ascending id order.
  std::vector<std::uint64_t> bodies;
};

/// Takes any bytes at any alignment, of any simulation revision and precision. Geometry is compared
/// by its content hash, and in full where both sides hold the data. Throws Error, with the field
/// `a` or `b`, for what is not a snapshot.
StateComparison compare_snapshots(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b,
                                  std::size_t max_differences = 20);

/// Names the record: `body 7 "crate"`, `shape 1 of body 7 "crate"`, `settings`. May be empty.
std::string describe_record(const StateDifference& difference);
/// `position.y: 1.5 and 1.5000000000000002 (1 ULP)`, or `only in A`.
std::string describe_field(const StateDifference& difference);
/// Both, in one line. Control characters in names are spelled out.
std::string describe(const StateDifference& difference);

}  // namespace reprise
