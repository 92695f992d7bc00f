// Verifies a message's structure and checks its values in one pass. FlatBuffers' verifier checks
// the bounds of each piece just before its value is checked, so both kinds of error can name their
// field. The field path is built while the exception unwinds, so a valid message does not pay for
// it.

#include "reprise/protocol/check.hpp"

#include <cmath>
#include <limits>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "schema_types.hpp"

namespace reprise::detail {
namespace {

constexpr std::size_t offset_size = sizeof(flatbuffers::uoffset_t);
/// The smallest message has a size prefix, the root's offset, and an empty table with its vtable.
constexpr std::size_t min_message_size = 16;

[[noreturn, gnu::cold]] void throw_check_error(ErrorCode code, const char* cause) {
  throw Error(code, "", cause);
}

[[noreturn, gnu::cold]] void throw_unknown_value(const char* what, std::uint64_t bits) {
  throw Error(ErrorCode::InvalidValue, "",
              std::to_string(bits) + " is not a " + what + " that this version knows");
}

void require_verified(bool verified) {
  if (!verified)
    throw_check_error(ErrorCode::Malformed, "is misaligned or runs outside the message");
}

void check_scalar(const ValueType& type, const std::uint8_t* bytes) {
  if (type.kind == Kind::Real) {
    const bool finite = type.size == sizeof(double) ? std::isfinite(load<double>(bytes))
                                                    : std::isfinite(load<float>(bytes));
    if (!finite) throw_check_error(ErrorCode::InvalidValue, "must be finite");
  } else if (type.kind == Kind::Bool) {
    if (*bytes > 1) throw_check_error(ErrorCode::InvalidValue, "a bool must be 0 or 1");
  } else if (type.choices) {
    const std::uint64_t bits = load_bits(bytes, type.size);
    if (!type.find_choice(bits)) throw_unknown_value("value", bits);
  }
}

void check_struct(const TableType& type, const std::uint8_t* bytes) {
  for (const Field& field : type.fields) {
    try {
      if (field.type.kind == Kind::Struct) {
        check_struct(*field.type.object, bytes + field.offset);
      } else {
        check_scalar(field.type, bytes + field.offset);
      }
    } catch (const Error& error) {
      if (type.is_tuple) throw;
      throw error.within(field.name);
    }
  }
}

class MessageChecker {
 public:
  explicit MessageChecker(std::span<const std::uint8_t> buffer)
      : start_(buffer.data()),
        verifier_(buffer.data(), buffer.size(), limits::max_table_depth,
                  std::numeric_limits<flatbuffers::uoffset_t>::max()),
        content_bytes_left_(std::uint64_t{buffer.size()} * limits::max_buffer_expansion) {}

  /// Checks the table that the offset at `address` points to.
  void check_table(const TableType& type, const std::uint8_t* address) {
    const std::uint8_t* bytes = follow_checked(address);
    require_verified(verifier_.VerifyTableStart(bytes));
    count_content(sizeof(flatbuffers::soffset_t));
    const auto& table = *reinterpret_cast<const flatbuffers::Table*>(bytes);
    for (const Field& field : type.fields) {
      if (field.type.kind == Kind::Union) {
        check_union(field, table);
      } else if (field.required || table.CheckField(field.offset)) {
        check_field(field, table);
      }
    }
    verifier_.EndTable();
  }

 private:
  void check_field(const Field& field, const flatbuffers::Table& table) {
    std::optional<std::uint32_t> index;
    try {
      const ValueType& type = field.type;
      const std::uint8_t* address =
          field.is_vector ? find_field(table, field.offset, offset_size, offset_size)
                          : find_field(table, field.offset, type.size, type.alignment);
      if (!address) throw_check_error(ErrorCode::InvalidValue, "is missing");
      if (field.is_vector) {
        check_vector(type, follow_checked(address), index);
      } else {
        check_value(type, address);
      }
    } catch (const Error& error) {
      if (field.json_inline) throw;
      throw error.within(index ? field.name + "[" + std::to_string(*index) + "]" : field.name);
    }
  }

  /// Checks each element of a vector. If one fails, `index` is left at that element.
  void check_vector(const ValueType& type, const std::uint8_t* vector,
                    std::optional<std::uint32_t>& index) {
    require_verified(verifier_.VerifyVectorOrString(vector, type.size));
    const auto count = load<std::uint32_t>(vector);
    const std::uint8_t* elements = vector + offset_size;
    // Builders do not align a vector that is empty.
    require_verified(count == 0 ||
                     static_cast<std::size_t>(elements - start_) % type.alignment == 0);
    count_content(std::uint64_t{count} * type.size);
    const bool every_value_is_valid =
        (type.kind == Kind::Signed || type.kind == Kind::Unsigned) && !type.choices;
    if (every_value_is_valid) return;
    for (std::uint32_t i = 0; i < count; ++i) {
      index = i;
      check_value(type, elements + std::size_t{i} * type.size);
    }
  }

  void check_union(const Field& field, const flatbuffers::Table& table) {
    const Choice* member = nullptr;
    try {
      const std::uint8_t* stored_type = find_field(table, field.union_type_offset(), 1, 1);
      const std::uint8_t* address = find_field(table, field.offset, offset_size, offset_size);
      if (!stored_type || *stored_type == 0) {
        if (address) throw_check_error(ErrorCode::InvalidValue, "has a value but no kind");
        if (field.required) throw_check_error(ErrorCode::InvalidValue, "is missing");
        return;
      }
      member = field.type.find_choice(*stored_type);
      if (!member) throw_unknown_value("kind", *stored_type);
      if (!address)
        throw_check_error(ErrorCode::InvalidValue, "is given as the kind but has no value");
      check_table(*member->table, address);
    } catch (const Error& error) {
      throw error.within(member ? member->name : field.name);
    }
  }

  void check_value(const ValueType& type, const std::uint8_t* address) {
    if (type.is_scalar()) {
      check_scalar(type, address);
    } else if (type.kind == Kind::Struct) {
      check_struct(*type.object, address);
    } else if (type.kind == Kind::Table) {
      check_table(*type.object, address);
    } else {
      const auto* text = reinterpret_cast<const flatbuffers::String*>(follow_checked(address));
      require_verified(verifier_.VerifyString(text));
      count_content(text->size());
      if (!is_utf8({text->c_str(), text->size()})) {
        throw_check_error(ErrorCode::InvalidValue, "is not UTF-8");
      }
    }
  }

  /// Returns the verified address of a field, or null if the table leaves the field out.
  const std::uint8_t* find_field(const flatbuffers::Table& table, std::uint16_t vtable_offset,
                                 std::size_t size, std::size_t alignment) {
    const flatbuffers::voffset_t offset = table.GetOptionalFieldOffset(vtable_offset);
    if (offset == 0) return nullptr;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&table);
    require_verified(verifier_.VerifyFieldStruct(bytes, offset, size, alignment));
    count_content(size);
    return bytes + offset;
  }

  const std::uint8_t* follow_checked(const std::uint8_t* address) const {
    require_verified(verifier_.VerifyOffset(static_cast<std::size_t>(address - start_)) != 0);
    return follow(address);
  }

  /// Limits how far shared offsets can expand a message. If nothing is shared, each byte is counted
  /// at most once. The limit also bounds the time that this pass takes.
  void count_content(std::uint64_t bytes) {
    if (bytes > content_bytes_left_) {
      throw_check_error(ErrorCode::LimitExceeded,
                        "has shared parts that make it far larger than the message");
    }
    content_bytes_left_ -= bytes;
  }

  const std::uint8_t* start_;
  flatbuffers::Verifier verifier_;
  std::uint64_t content_bytes_left_;
};

}  // namespace

void check_message(const TableType& type, std::span<const std::uint8_t> size_prefixed) {
  const std::size_t size = size_prefixed.size();
  if (size < min_message_size) {
    throw Error(ErrorCode::Malformed, "",
                std::to_string(size) + " bytes are too few to be a message");
  }
  if (size >= FLATBUFFERS_MAX_BUFFER_SIZE) {
    throw Error(ErrorCode::LimitExceeded, "", "a message must be smaller than 2 GiB");
  }
  if (reinterpret_cast<std::uintptr_t>(size_prefixed.data()) % alignof(std::uint64_t) != 0) {
    throw Error(ErrorCode::Internal, "", "a message must start at a multiple of 8 in memory");
  }
  const auto stated_size = load<std::uint32_t>(size_prefixed.data());
  if (stated_size != size - offset_size) {
    throw Error(ErrorCode::Malformed, "",
                "the size prefix says " + std::to_string(stated_size) + " bytes, but " +
                    std::to_string(size - offset_size) + " follow");
  }
  try {
    MessageChecker(size_prefixed).check_table(type, size_prefixed.data() + offset_size);
  } catch (const Error& error) {
    if (!error.field().empty()) throw;
    throw Error(error.code(), "", "the root table " + error.cause());
  }
}

}  // namespace reprise::detail
