// Pairs the records of two snapshots by their keys, and ranks what differs between them.
#include "reprise/compare.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>

#include "reprise/error.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/snapshot_generated.h"
#include "reprise/version.hpp"
#include "world/operations/game_tables.hpp"
#include "world/snapshots/compare_values.hpp"

namespace reprise::comparison {
namespace {

using Level = DifferenceLevel;
constexpr std::size_t max_key_fields = 6;

struct SectionRule {
  std::string_view name;
  Level level = Level::Motion;
  /// Of a list. If its records lack the first of these, they are paired by their place.
  std::array<std::string_view, max_key_fields> key{"id"};
};

/// A field of the snapshot needs a line here only if the defaults above do not suit it.
constexpr SectionRule section_rules[] = {
    {"format_version", Level::Header},
    {"simulation_revision", Level::Header},
    {"precision", Level::Header},
    {"tick", Level::Header},
    {"after_commands", Level::Header},
    {"settings", Level::Settings},
    {"memory", Level::Game},
    {"players", Level::Game},
    {"game", Level::Game},
    {"geometry", Level::Definition},
    {"geometry_data", Level::Definition, {"content_hash"}},
    {"bodies", Level::Definition},
    {"shapes", Level::Definition, {"body", "id"}},
    {"joints", Level::Definition},
    {"characters", Level::Motion, {"body"}},
    {"contacts", Level::Contact, {"body_a", "body_b", "shape_a", "shape_b"}},
    {"overlaps", Level::Contact, {"body_a", "body_b", "shape_a", "shape_b"}},
    {"events", Level::Contact, {"kind", "body_a", "body_b", "shape_a", "shape_b", "joint"}},
    {"pending_events", Level::Contact, {"kind", "body_a", "body_b", "shape_a", "shape_b", "joint"}},
    {"solver", Level::Cache},
    {"past_poses", Level::Cache, {"body", "tick"}},
    {"hash", Level::Summary},
    {"digest", Level::Summary},
};

constexpr std::string_view body_motion_fields[] = {
    "awake", "position", "rotation", "linear_velocity", "angular_velocity", "still_ticks"};

SectionRule rule_for(std::string_view name) {
  const auto* rule = std::ranges::find(section_rules, name, &SectionRule::name);
  return rule == std::end(section_rules) ? SectionRule{name} : *rule;
}

const reflection::Field* find_field(const reflection::Object& type, std::string_view name) {
  return type.fields()->LookupByKey(std::string(name).c_str());
}

/// One of the two snapshots, verified.
class Side {
 public:
  Side(std::span<const std::uint8_t> bytes, const char* label) {
    constexpr std::size_t header_bytes = 12, least_table_bytes = 16;
    if (bytes.size() < header_bytes ||
        std::memcmp(bytes.data() + 8, protocol::SnapshotIdentifier(), 4) != 0) {
      throw Error(ErrorCode::Malformed, label, "this is not a Reprise snapshot");
    }
    if (bytes.size() > limits::max_snapshot_bytes) {
      throw Error(ErrorCode::LimitExceeded, label, "the snapshot is too large");
    }
    aligned_.assign(bytes.begin(), bytes.end());
    flatbuffers::Verifier verifier(aligned_.data(), bytes.size(), limits::max_table_depth,
                                   flatbuffers::uoffset_t(bytes.size() / least_table_bytes));
    if (!protocol::VerifySizePrefixedSnapshotBuffer(verifier)) {
      throw Error(ErrorCode::Damaged, label, "the snapshot is cut short, or its structure broken");
    }
    if (root().format_version() > format_version) {
      throw Error(ErrorCode::VersionMismatch, label,
                  "the snapshot has format " + std::to_string(root().format_version()) +
                      ", but this build reads up to " + std::to_string(format_version));
    }
  }

  const protocol::Snapshot& root() const {
    return *protocol::GetSizePrefixedSnapshot(aligned_.data());
  }
  const Table& table() const { return *flatbuffers::GetSizePrefixedRoot<Table>(aligned_.data()); }
  bool is_single() const { return root().precision() == protocol::Precision::Single; }

  std::span<const std::uint8_t> memory() const {
    const auto* bytes = root().memory();
    return {bytes != nullptr ? bytes->data() : nullptr, flatbuffers::VectorLength(bytes)};
  }

  /// A declaration that is not valid names nothing, and is still compared like any other table.
  std::vector<MemoryField> memory_fields() const {
    try {
      if (root().game() != nullptr) return read_game_info(*root().game()).rules.fields;
    } catch (const Error&) {
      return {};
    }
    return {};
  }

  std::string body_name(std::uint64_t id) const {
    const auto* bodies = root().bodies();
    for (flatbuffers::uoffset_t low = 0, high = bodies ? bodies->size() : 0; low < high;) {
      const flatbuffers::uoffset_t middle = low + (high - low) / 2;
      const protocol::BodyRecord& body = *bodies->Get(middle);
      if (body.id() == id) return flatbuffers::GetString(body.name());
      if (body.id() < id) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return {};
  }

 private:
  std::vector<std::uint8_t> aligned_;
};

struct KeyedRecord {
  std::array<std::uint64_t, max_key_fields> key{};
  flatbuffers::uoffset_t place = 0;
  const Table* table = nullptr;
};

const Tables* list_in(const Table& holder, const reflection::Field& field) {
  return holder.GetPointer<const Tables*>(field.offset());
}

std::vector<KeyedRecord> sorted_records(const Tables* list,
                                        std::span<const reflection::Field* const> key_fields) {
  std::vector<KeyedRecord> records(flatbuffers::VectorLength(list));
  for (flatbuffers::uoffset_t i = 0; i < records.size(); ++i) {
    records[i] = {{i}, i, list->Get(i)};
    for (std::size_t k = 0; k < key_fields.size(); ++k) {
      records[i].key[k] = bits_of(*records[i].table, *key_fields[k]);
    }
  }
  std::ranges::sort(records, [](const KeyedRecord& x, const KeyedRecord& y) {
    return x.key != y.key ? x.key < y.key : x.place < y.place;
  });
  return records;
}

class SnapshotComparer {
 public:
  SnapshotComparer(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b,
                   std::size_t max_differences)
      : a_(a, "a"),
        b_(b, "b"),
        max_differences_(max_differences),
        values_(a_.is_single(), b_.is_single(), 2 * (a.size() + b.size()),
                [this](StateDifference found) { add(std::move(found)); }) {}

  StateComparison compare() && {
    for (const reflection::Field* field : fields_of(snapshot_type())) compare_section(*field);
    for (auto& level : by_level_) {
      level.resize(std::min(level.size(), max_differences_ - result_.differences.size()));
      std::ranges::move(level, std::back_inserter(result_.differences));
    }
    std::ranges::sort(result_.bodies);
    result_.bodies.erase(std::ranges::unique(result_.bodies).begin(), result_.bodies.end());
    return std::move(result_);
  }

 private:
  void compare_section(const reflection::Field& field) {
    const std::string_view name = field.name()->string_view();
    level_ = rule_for(name).level;
    section_ = is_table(field) || is_list_of_tables(field) ? name : "";
    if (is_list_of_tables(field)) {
      // Either side may leave geometry's data out, and `geometry` has its hashes.
      pair_records(field, [&](const KeyedRecord* a, const KeyedRecord* b) {
        if (name == "geometry_data" && (a == nullptr || b == nullptr)) return;
        values_.tables(object_of(field), a ? a->table : nullptr, b ? b->table : nullptr);
      });
    } else if (is_table(field)) {
      const auto* a = a_.table().GetPointer<const Table*>(field.offset());
      const auto* b = b_.table().GetPointer<const Table*>(field.offset());
      if (level_ == Level::Cache && a != nullptr && b != nullptr) {
        compare_caches(field, *a, *b);
      } else {
        values_.tables(object_of(field), a, b);
      }
    } else if (name == "memory") {
      std::vector<MemoryField> fields = a_.memory_fields();
      if (fields.empty()) fields = b_.memory_fields();
      values_.memory(fields, a_.memory(), b_.memory());
    } else {
      values_.field(snapshot_type(), field, a_.table(), b_.table());
    }
  }

  /// A list of caches has one entry for each record of the snapshot's list of the same name.
  void compare_caches(const reflection::Field& solver, const Table& a, const Table& b) {
    for (const reflection::Field* field : fields_of(object_of(solver))) {
      const reflection::Field* owners = find_field(snapshot_type(), field->name()->string_view());
      const auto runs_beside_owners = [&](const Table& caches, const Side& side) {
        return flatbuffers::VectorLength(list_in(caches, *field)) ==
               flatbuffers::VectorLength(list_in(side.table(), *owners));
      };
      section_ = solver.name()->str();
      if (owners == nullptr || !is_list_of_tables(*field) || !is_list_of_tables(*owners) ||
          !runs_beside_owners(a, a_) || !runs_beside_owners(b, b_)) {
        values_.field(object_of(solver), *field, a, b);
        continue;
      }
      section_ += "." + field->name()->str();
      pair_records(*owners, [&](const KeyedRecord* in_a, const KeyedRecord* in_b) {
        if (in_a == nullptr || in_b == nullptr) return;
        values_.tables(object_of(*field), list_in(a, *field)->Get(in_a->place),
                       list_in(b, *field)->Get(in_b->place));
      });
    }
  }

  /// Calls `visit` for each key of either side, with null for a side that lacks it.
  void pair_records(const reflection::Field& list,
                    const std::function<void(const KeyedRecord*, const KeyedRecord*)>& visit) {
    record_type_ = &object_of(list);
    key_fields_.clear();
    for (const std::string_view name : rule_for(list.name()->string_view()).key) {
      const reflection::Field* field = find_field(*record_type_, name);
      if (field == nullptr) break;
      key_fields_.push_back(field);
    }
    const auto in_a = sorted_records(list_in(a_.table(), list), key_fields_);
    const auto in_b = sorted_records(list_in(b_.table(), list), key_fields_);
    for (std::size_t i = 0, j = 0; i < in_a.size() || j < in_b.size();) {
      const bool take_a = j == in_b.size() || (i < in_a.size() && in_a[i].key <= in_b[j].key);
      const bool take_b = i == in_a.size() || (j < in_b.size() && in_b[j].key <= in_a[i].key);
      const KeyedRecord* a = take_a ? &in_a[i++] : nullptr;
      const KeyedRecord* b = take_b ? &in_b[j++] : nullptr;
      record_ = take_a ? a : b;
      visit(a, b);
    }
    record_ = nullptr;
  }

  void add(StateDifference found) {
    ++result_.total;
    found.level = level_;
    if (section_ == "bodies" || section_ == "shapes") {
      const std::uint64_t body = record_->key[0];
      if (result_.bodies.empty() || result_.bodies.back() != body) result_.bodies.push_back(body);
    }
    const std::string_view head = std::string_view(found.field).substr(0, found.field.find('.'));
    if (section_ == "bodies" && std::ranges::count(body_motion_fields, head) != 0) {
      found.level = Level::Motion;
    }
    auto& kept = by_level_[std::size_t(found.level)];
    if (kept.size() == max_differences_) return;
    found.section = section_;
    if (record_ != nullptr) name_record(found);
    kept.push_back(std::move(found));
  }

  void name_record(StateDifference& found) const {
    if (key_fields_.empty()) found.key.push_back({"index", std::uint64_t{record_->place}});
    for (std::size_t k = 0; k < key_fields_.size(); ++k) {
      const reflection::Field& field = *key_fields_[k];
      found.key.push_back({field.name()->str(), whole_value(field, record_->key[k])});
    }
    for (const char* name : {section_ == "bodies" ? "id" : "body", "body_a", "body_b"}) {
      const reflection::Field* field = find_field(*record_type_, name);
      if (field == nullptr || field->type()->base_type() != reflection::ULong) continue;
      const std::uint64_t id = bits_of(*record_->table, *field);
      const std::string in_a = a_.body_name(id);
      if (id != 0) found.bodies.push_back({id, in_a.empty() ? b_.body_name(id) : in_a});
    }
  }

  Side a_, b_;
  std::size_t max_differences_;
  ValueComparer values_;
  StateComparison result_;
  std::array<std::vector<StateDifference>, std::size_t(Level::Summary) + 1> by_level_;

  // What is being compared.
  Level level_ = Level::Header;
  std::string section_;
  const reflection::Object* record_type_ = nullptr;
  std::vector<const reflection::Field*> key_fields_;
  const KeyedRecord* record_ = nullptr;
};

}  // namespace
}  // namespace reprise::comparison

namespace reprise {

StateComparison compare_snapshots(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b,
                                  std::size_t max_differences) {
  return comparison::SnapshotComparer(a, b, max_differences).compare();
}

}  // namespace reprise
