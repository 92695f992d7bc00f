#include "world/snapshots/compare_values.hpp"

#include <flatbuffers/reflection.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "reprise/error.hpp"
#include "world/snapshots/memory_spans.hpp"

namespace reprise::comparison {
namespace {

alignas(8) constexpr std::uint8_t snapshot_schema[] = {
#include "snapshot_schema.inc"
};

const reflection::Schema& schema() { return *reflection::GetSchema(snapshot_schema); }

/// A snapshot stores every real as f64. These are the ones that the engine keeps so.
bool is_always_double(const reflection::Object& holder, const reflection::Field& field) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> fields{
      {{".BonePose", "position"},
       {".BodyRecord", "position"},
       {".Event", "point"},
       {".PastPoseRecord", "position"},
       {".SettingsRecord", "tick_rate"}}};
  return std::ranges::any_of(fields, [&](const auto& listed) {
    return field.name()->string_view() == listed.second &&
           holder.name()->string_view().ends_with(listed.first);
  });
}

std::uint64_t stored_bits(const std::uint8_t* place, reflection::BaseType type) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, place, flatbuffers::GetTypeSize(type));
  return bits;
}

const std::uint8_t* target_of(const std::uint8_t* place) {
  return place == nullptr ? nullptr : place + stored_bits(place, reflection::UInt);
}

const Table* table_at(const std::uint8_t* place) {
  return reinterpret_cast<const Table*>(target_of(place));
}

/// Of a list or a string, which is empty if absent.
std::size_t length_at(const std::uint8_t* place) {
  return place == nullptr ? 0 : std::size_t(stored_bits(target_of(place), reflection::UInt));
}

const std::uint8_t* elements_at(const std::uint8_t* place) {
  return place == nullptr ? nullptr : target_of(place) + sizeof(flatbuffers::uoffset_t);
}

std::string_view text_at(const std::uint8_t* place) {
  return {reinterpret_cast<const char*>(elements_at(place)), length_at(place)};
}

const reflection::EnumVal* choice_of(const reflection::Field& field, std::uint64_t bits) {
  if (field.type()->index() < 0) return nullptr;
  const auto* choices = schema().enums()->Get(flatbuffers::uoffset_t(field.type()->index()));
  return choices->values()->LookupByKey(std::int64_t(bits));
}

std::string json_name(std::string_view pascal_case) {
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  std::string name;
  for (std::size_t i = 0; i < pascal_case.size(); ++i) {
    const char letter = pascal_case[i];
    if (is_capital(letter) && i > 0 && !is_capital(pascal_case[i - 1])) name += '_';
    name += is_capital(letter) ? char(letter - 'A' + 'a') : letter;
  }
  return name;
}

std::string hash_digits(std::uint64_t hash) {
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(hash >> shift) & 15];
  return digits;
}

/// Sign and magnitude become one ascending scale, on which neighbouring values are 1 apart.
template <class Bits, class Value>
std::uint64_t steps_between(Value a, Value b) {
  const auto rank = [](Value value) {
    constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
    const auto bits = std::bit_cast<Bits>(value);
    return (bits & sign) != 0 ? Bits(~bits) : Bits(bits | sign);
  };
  return std::max(rank(a), rank(b)) - std::min(rank(a), rank(b));
}

bool is_in_float_range(double value) {
  return std::abs(value) <= double(std::numeric_limits<float>::max());
}

bool is_a_float(double value) { return is_in_float_range(value) && double(float(value)) == value; }

/// Lengthens a path for as long as it lives.
class PathStep {
 public:
  PathStep(std::string& path, std::string_view name) : path_(path), size_(path.size()) {
    path.append(path.empty() ? "" : ".").append(name);
  }
  PathStep(std::string& path, std::size_t index) : path_(path), size_(path.size()) {
    path.append("[").append(std::to_string(index)).append("]");
  }
  PathStep(const PathStep&) = delete;
  PathStep& operator=(const PathStep&) = delete;
  ~PathStep() { path_.resize(size_); }

 private:
  std::string& path_;
  std::size_t size_;
};

}  // namespace

const reflection::Object& snapshot_type() { return *schema().root_table(); }

const reflection::Object& object_of(const reflection::Field& field) {
  return *schema().objects()->Get(flatbuffers::uoffset_t(field.type()->index()));
}

std::vector<const reflection::Field*> fields_of(const reflection::Object& object) {
  std::vector<const reflection::Field*> fields(object.fields()->size());
  for (const reflection::Field* field : *object.fields()) fields[field->id()] = field;
  std::erase_if(fields, [](const reflection::Field* field) { return field->deprecated(); });
  return fields;
}

bool is_table(const reflection::Field& field) {
  return field.type()->base_type() == reflection::Obj && !object_of(field).is_struct();
}

bool is_list_of_tables(const reflection::Field& field) {
  return field.type()->base_type() == reflection::Vector &&
         field.type()->element() == reflection::Obj && !object_of(field).is_struct();
}

std::uint64_t bits_of(const Table& table, const reflection::Field& field) {
  const reflection::BaseType type = field.type()->base_type();
  if (const std::uint8_t* place = table.GetAddressOf(field.offset())) {
    return stored_bits(place, type);
  }
  if (type == reflection::Double) return std::bit_cast<std::uint64_t>(field.default_real());
  if (type == reflection::Float) return std::bit_cast<std::uint32_t>(float(field.default_real()));
  const std::int64_t preset = field.default_integer();
  return stored_bits(reinterpret_cast<const std::uint8_t*>(&preset), type);
}

StateValue whole_value(const reflection::Field& field, std::uint64_t bits) {
  if (const auto* choice = choice_of(field, bits)) return json_name(choice->name()->string_view());
  const reflection::Type& type = *field.type();
  const std::string_view name = field.name()->string_view();
  switch (type.base_type() == reflection::Vector ? type.element() : type.base_type()) {
    case reflection::Bool:
      return bits <= 1 ? StateValue(bits == 1) : StateValue(bits);
    case reflection::Byte:
      return std::int64_t{std::int8_t(bits)};
    case reflection::Short:
      return std::int64_t{std::int16_t(bits)};
    case reflection::Int:
      return std::int64_t{std::int32_t(bits)};
    case reflection::Long:
      return std::int64_t(bits);
    default:
      if (name.ends_with("hash") || name.ends_with("digest")) return hash_digits(bits);
      return bits;
  }
}

ValueComparer::ValueComparer(bool a_is_single, bool b_is_single, std::size_t budget_bytes,
                             Report report)
    : a_is_single_(a_is_single),
      b_is_single_(b_is_single),
      budget_bytes_(budget_bytes),
      report_(std::move(report)) {}

void ValueComparer::tables(const reflection::Object& type, const Table* a, const Table* b) {
  if (!both_present(a, b)) return;
  for (const reflection::Field* each : fields_of(type)) field(type, *each, *a, *b);
}

void ValueComparer::field(const reflection::Object& holder, const reflection::Field& field,
                          const Table& a, const Table& b) {
  const PathStep step(path_, field.name()->string_view());
  always_double_ = is_always_double(holder, field);
  const reflection::BaseType type = field.type()->base_type();
  const Place in_a = a.GetAddressOf(field.offset()), in_b = b.GetAddressOf(field.offset());
  if (flatbuffers::IsScalar(type)) {
    scalars(field, type, bits_of(a, field), bits_of(b, field));
  } else if (type == reflection::Vector) {
    list(field, in_a, in_b);
  } else if (type == reflection::Union) {
    // The field before says which member it is, and has been compared.
    const auto which = flatbuffers::voffset_t(field.offset() - sizeof(flatbuffers::voffset_t));
    const auto member = a.GetField<std::uint8_t>(which, 0);
    const auto* choice = choice_of(field, member);
    if (member == 0 || member != b.GetField<std::uint8_t>(which, 0) || choice == nullptr) return;
    tables(*schema().objects()->Get(flatbuffers::uoffset_t(choice->union_type()->index())),
           table_at(in_a), table_at(in_b));
  } else {
    value(field, type, in_a, in_b);
  }
}

void ValueComparer::memory(std::span<const MemoryField> fields, std::span<const std::uint8_t> a,
                           std::span<const std::uint8_t> b) {
  if (a.size() != b.size()) {
    const PathStep step(path_, "memory.length");
    report(std::uint64_t{a.size()}, std::uint64_t{b.size()});
  }
  for (const MemorySpan& span : split_memory(fields, std::min(a.size(), b.size()))) {
    if (std::memcmp(&a[span.offset], &b[span.offset], span.size) == 0) continue;
    if (span.item.field == nullptr) {
      std::size_t first = span.offset;
      while (a[first] == b[first]) ++first;
      const PathStep step(path_, name_of_byte(first));
      report(std::uint64_t{a[first]}, std::uint64_t{b[first]});
      continue;
    }
    const PathStep step(path_, name_of_span(span));
    const StateValue in_a = value_of_span(span, a), in_b = value_of_span(span, b);
    if (std::holds_alternative<float>(in_a)) {
      reals(double(std::get<float>(in_a)), double(std::get<float>(in_b)), true, true);
    } else if (std::holds_alternative<double>(in_a)) {
      reals(std::get<double>(in_a), std::get<double>(in_b), false, false);
    } else {
      report(in_a, in_b);
    }
  }
}

void ValueComparer::value(const reflection::Field& field, reflection::BaseType type, Place a,
                          Place b) {
  if (flatbuffers::IsScalar(type)) {
    scalars(field, type, stored_bits(a, type), stored_bits(b, type));
  } else if (type == reflection::String) {
    spend(length_at(a) + length_at(b));
    if (text_at(a) != text_at(b)) report(std::string(text_at(a)), std::string(text_at(b)));
  } else if (type != reflection::Obj) {
    throw Error(ErrorCode::Internal, path_, "is of a type that cannot be compared");
  } else if (object_of(field).is_struct()) {
    structs(object_of(field), a, b);
  } else {
    tables(object_of(field), table_at(a), table_at(b));
  }
}

void ValueComparer::structs(const reflection::Object& type, Place a, Place b) {
  if (!both_present(a, b) || std::memcmp(a, b, std::size_t(type.bytesize())) == 0) return;
  for (const reflection::Field* part : fields_of(type)) {
    const PathStep step(path_, part->name()->string_view());
    value(*part, part->type()->base_type(), a + part->offset(), b + part->offset());
  }
}

void ValueComparer::list(const reflection::Field& field, Place a, Place b) {
  const reflection::BaseType type = field.type()->element();
  const std::size_t stride = flatbuffers::GetTypeSizeInline(type, field.type()->index(), schema());
  const std::size_t shared = std::min(length_at(a), length_at(b));
  spend(shared * stride);
  if (length_at(a) != length_at(b)) {
    const PathStep step(path_, "length");
    report(std::uint64_t{length_at(a)}, std::uint64_t{length_at(b)});
  }
  const Place first_a = elements_at(a), first_b = elements_at(b);
  const bool holds_offsets = type == reflection::String || is_list_of_tables(field);
  if (shared == 0 || (!holds_offsets && std::memcmp(first_a, first_b, shared * stride) == 0))
    return;
  for (std::size_t i = 0; i < shared; ++i) {
    const Place in_a = first_a + i * stride, in_b = first_b + i * stride;
    if (!holds_offsets && std::memcmp(in_a, in_b, stride) == 0) continue;
    const PathStep step(path_, i);
    value(field, type, in_a, in_b);
    if (type == reflection::UByte) return;
  }
}

void ValueComparer::scalars(const reflection::Field& field, reflection::BaseType type,
                            std::uint64_t a, std::uint64_t b) {
  if (a == b) return;
  if (type == reflection::Double) {
    reals(std::bit_cast<double>(a), std::bit_cast<double>(b), a_is_single_ && !always_double_,
          b_is_single_ && !always_double_);
  } else if (type == reflection::Float) {
    reals(double(std::bit_cast<float>(std::uint32_t(a))),
          double(std::bit_cast<float>(std::uint32_t(b))), true, true);
  } else {
    report(whole_value(field, a), whole_value(field, b));
  }
}

void ValueComparer::reals(double a, double b, bool a_is_float, bool b_is_float) {
  // A value that no float holds shows that the engine keeps this field wider.
  if ((a_is_float && !is_a_float(a)) || (b_is_float && !is_a_float(b))) {
    a_is_float = b_is_float = false;
  }
  std::optional<std::uint64_t> ulps;
  if ((a_is_float || b_is_float) && is_in_float_range(a) && is_in_float_range(b)) {
    ulps = steps_between<std::uint32_t>(float(a), float(b));
  } else if (std::isfinite(a) && std::isfinite(b)) {
    ulps = steps_between<std::uint64_t>(a, b);
  }
  report(a_is_float ? StateValue(float(a)) : StateValue(a),
         b_is_float ? StateValue(float(b)) : StateValue(b), ulps);
}

bool ValueComparer::both_present(const void* a, const void* b) {
  if (a != nullptr && b == nullptr) report(true, {});
  if (a == nullptr && b != nullptr) report({}, true);
  return a != nullptr && b != nullptr;
}

void ValueComparer::spend(std::size_t bytes) {
  if (bytes > budget_bytes_) {
    throw Error(ErrorCode::LimitExceeded, path_, "is shared by more records than a snapshot may");
  }
  budget_bytes_ -= bytes;
}

void ValueComparer::report(StateValue a, StateValue b, std::optional<std::uint64_t> ulps) {
  StateDifference difference;
  difference.field = path_;
  difference.a = std::move(a);
  difference.b = std::move(b);
  difference.ulps = ulps;
  report_(std::move(difference));
}

}  // namespace reprise::comparison
