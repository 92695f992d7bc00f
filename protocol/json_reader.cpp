// Builds a FlatBuffer straight from JSON tokens, with no tree in between.
//
// A FlatBuffer is written from its leaves up. So each open object or array keeps its finished
// values on one stack of bytes: scalars and structs as they will be stored, everything else as its
// offset in the builder. When it closes, it writes them out and leaves its own offset behind.

#include <algorithm>

#include "json_scalar.hpp"
#include "json_text.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "schema_types.hpp"

namespace reprise::detail {
namespace {

using flatbuffers::uoffset_t;

/// The expected type of a value, and its position on the byte stack.
struct Slot {
  ValueType type;
  bool is_vector = false;
  std::size_t at = 0;

  std::size_t size() const { return is_vector ? sizeof(uoffset_t) : type.size; }
  std::size_t alignment() const { return is_vector ? sizeof(uoffset_t) : type.alignment; }
};

/// A key that has been read in an object that is still open.
struct ParsedKey {
  const Key* key;
  Slot slot;
  bool is_null = false;
};

/// An object or array that has begun and not ended.
struct OpenContainer {
  Slot slot;
  /// The sizes of the byte stack and the key stack when the container was opened.
  std::size_t first_byte;
  std::size_t first_key;
  /// The number of elements that have been read in full, if the container is an array.
  std::size_t count = 0;
  /// `key` is set while a key's value is being read, and `in_element` while a vector's element is.
  const Key* key = nullptr;
  bool in_element = false;

  bool is_tuple() const { return !slot.is_vector && slot.type.object->is_tuple; }
};

ValueType table_value(const TableType& table) {
  return {Kind::Table, sizeof(uoffset_t), sizeof(uoffset_t), &table};
}

class JsonReader {
 public:
  explicit JsonReader(const TableType& root) : root_(root), bytes_(sizeof(uoffset_t)) {
    // The search for an equal vtable is linear, and a text can hold thousands that differ.
    builder_.DedupVtables(false);
  }

  /// Consumes one token. An Error that it throws has no field, which `path` supplies.
  void read(const JsonToken& token) {
    if (std::exchange(in_schema_url_, false) && token.type != JsonToken::Type::SyntaxError) {
      if (token.type != JsonToken::Type::String) throw wrong_type("the address of a schema", token);
      return;
    }
    switch (token.type) {
      case JsonToken::Type::SyntaxError:
        throw Error(ErrorCode::Malformed, "", std::string(token.text));
      case JsonToken::Type::Key:
        return read_key(token.text);
      case JsonToken::Type::EndObject:
      case JsonToken::Type::EndArray:
        return close();
      default:
        return read_value(token);
    }
  }

  std::string path() const {
    std::string path;
    for (const OpenContainer& open : open_) {
      if (open.key) path.append(path.empty() ? "" : ".").append(open.key->name);
      if (open.in_element) path += "[" + std::to_string(open.count) + "]";
    }
    return path;
  }

  std::vector<std::uint8_t> finish() {
    builder_.FinishSizePrefixed(flatbuffers::Offset<void>(load<uoffset_t>(bytes_.data())));
    return {builder_.GetBufferPointer(), builder_.GetBufferPointer() + builder_.GetSize()};
  }

 private:
  void read_key(std::string_view name) {
    if (open_.size() == 1 && name == "$schema") {
      if (std::exchange(has_schema_url_, true)) {
        throw Error(ErrorCode::InvalidValue, "", "\"$schema\" is given twice");
      }
      in_schema_url_ = true;
      return;
    }
    OpenContainer& open = open_.back();
    const Key& key = find_key(*open.slot.type.object, name);
    open.key = &key;
    for (const ParsedKey& parsed : parsed_keys(open)) {
      if (parsed.key == &key) throw Error(ErrorCode::InvalidValue, "", "is given twice");
    }
    const Field& field = *key.field;
    Slot slot{key.member ? table_value(*key.member->table) : field.type, field.is_vector};
    slot.at = open.slot.type.kind == Kind::Struct ? open.slot.at + field.offset : push(slot.size());
    keys_.push_back({&key, slot});
  }

  static const Key& find_key(const TableType& table, std::string_view name) {
    for (const Key& key : table.keys) {
      if (same_name(key.name, name)) return key;
    }
    throw Error(ErrorCode::InvalidValue, "",
                "unknown key " + excerpt(name) + "; " + suggest_name(name, names_of(table.keys)));
  }

  void read_value(const JsonToken& token) {
    using Type = JsonToken::Type;
    if (!open_.empty() && open_.back().key) {
      if (token.type == Type::Null) {
        keys_.back().is_null = true;
        return end_value();
      }
      require_one_union_member();
    }
    const Slot slot = next_slot();
    // Only a key's value can be a vector.
    if (slot.is_vector && open_.back().key->field->accepts_text && token.type != Type::BeginArray) {
      if (token.type != Type::String) throw wrong_type("a string or an array", token);
      // A string is laid out as a vector of its bytes.
      store(slot, builder_.CreateString(token.text.data(), token.text.size()).o);
      return end_value();
    }
    if (slot.is_vector || slot.type.object) {
      const bool is_array = slot.is_vector || slot.type.object->is_tuple;
      if (token.type != (is_array ? Type::BeginArray : Type::BeginObject)) {
        throw wrong_type(slot.is_vector ? "an array" : describe_type(slot.type), token);
      }
      return begin(slot, is_array);
    }
    if (slot.type.kind == Kind::String) {
      if (token.type != Type::String) throw wrong_type(describe_type(slot.type), token);
      store(slot, builder_.CreateString(token.text.data(), token.text.size()).o);
    } else {
      store(slot, read_scalar(slot.type, token));
    }
    end_value();
  }

  void require_one_union_member() const {
    const Key* key = open_.back().key;
    for (const ParsedKey& parsed : parsed_keys(open_.back())) {
      if (parsed.key != key && parsed.key->field == key->field && !parsed.is_null) {
        throw Error(ErrorCode::InvalidValue, "",
                    "cannot stand beside " + excerpt(parsed.key->name) + ": give only one kind");
      }
    }
  }

  Slot next_slot() {
    if (open_.empty()) return {table_value(root_)};
    OpenContainer& open = open_.back();
    if (open.key) return keys_.back().slot;
    if (open.slot.is_vector) {
      open.in_element = true;
      return {open.slot.type, false, push(open.slot.type.size)};
    }
    const std::vector<Field>& fields = open.slot.type.object->fields;
    if (open.count == fields.size()) throw wrong_length(open, "more");
    return {fields[open.count].type, false, open.slot.at + fields[open.count].offset};
  }

  static Error wrong_length(const OpenContainer& open, const std::string& found) {
    return {ErrorCode::InvalidValue, "",
            "expected " + describe_type(open.slot.type) + ", found " + found};
  }

  void begin(const Slot& slot, bool is_array) {
    if (open_.size() == limits::max_table_depth) {
      throw Error(ErrorCode::LimitExceeded, "", "is nested too deeply");
    }
    if (!is_array && ++object_count_ > limits::max_json_objects) {
      throw Error(
          ErrorCode::LimitExceeded, "",
          "the text has more than " + std::to_string(limits::max_json_objects) + " objects");
    }
    open_.push_back({slot, bytes_.size(), keys_.size()});
  }

  void close() {
    const OpenContainer open = open_.back();
    if (open.slot.is_vector) {
      store(open.slot, write_vector(open));
    } else if (open.slot.type.kind == Kind::Table) {
      store(open.slot, write_table(open, 0));
    } else if (open.is_tuple() && open.count < open.slot.type.object->fields.size()) {
      throw wrong_length(open, std::to_string(open.count));
    }
    bytes_.resize(open.first_byte);
    keys_.resize(open.first_key);
    open_.pop_back();
    end_value();
  }

  void end_value() {
    if (open_.empty()) return;
    OpenContainer& open = open_.back();
    ++open.count;
    open.key = nullptr;
    open.in_element = false;
  }

  uoffset_t write_vector(const OpenContainer& open) {
    const ValueType& type = open.slot.type;
    const std::uint8_t* elements = bytes_.data() + open.first_byte;
    const std::size_t size = open.count * type.size;
    builder_.PreAlign(size, std::max<std::size_t>(type.alignment, sizeof(uoffset_t)));
    if (type.is_offset()) {
      for (std::size_t i = open.count; i-- > 0;) {
        builder_.PushElement(flatbuffers::Offset<void>(load<uoffset_t>(elements + i * type.size)));
      }
    } else if (size > 0) {
      builder_.PushBytes(elements, size);
    }
    return builder_.PushElement(static_cast<uoffset_t>(open.count));
  }

  /// Writes the object's own table (part 0), or a `json_inline` table whose keys it also holds.
  uoffset_t write_table(const OpenContainer& open, std::size_t part) {
    const std::vector<Part>& parts = open.slot.type.object->parts;
    std::vector<std::pair<std::uint16_t, uoffset_t>> inlined;
    for (std::size_t child = part + 1; child < parts.size(); ++child) {
      if (parts[child].parent != part || !is_used(open, child)) continue;
      inlined.emplace_back(parts[child].field->offset, write_table(open, child));
    }
    const uoffset_t start = builder_.StartTable();
    for (const auto& [field, table] : inlined) {
      builder_.AddOffset(field, flatbuffers::Offset<void>(table));
    }
    // Fields are written in the schema's order, so the order of an object's keys does not change
    // their layout.
    for (const Field& field : parts[part].table->fields) {
      if (field.json_inline) continue;
      const std::span<const ParsedKey> keys = parsed_keys(open);
      const auto parsed = std::ranges::find_if(
          keys, [&](const ParsedKey& key) { return key.key->field == &field && !key.is_null; });
      if (parsed != keys.end()) {
        write_field(*parsed);
      } else if (field.required) {
        throw Error(ErrorCode::InvalidValue, "", "needs " + excerpt(field.name));
      }
    }
    return builder_.EndTable(start);
  }

  bool is_used(const OpenContainer& open, std::size_t part) const {
    const std::vector<Part>& parts = open.slot.type.object->parts;
    return parts[part].field->required ||
           std::ranges::any_of(parsed_keys(open), [&](const ParsedKey& parsed) {
             std::size_t ancestor = parsed.key->part;
             while (ancestor > part) ancestor = parts[ancestor].parent;
             return ancestor == part && !parsed.is_null;
           });
  }

  /// Writes a scalar even if it equals its default, because -0.0 compares equal to a default of 0.
  void write_field(const ParsedKey& parsed) {
    const Field& field = *parsed.key->field;
    const Slot& slot = parsed.slot;
    if (slot.is_vector || slot.type.is_offset()) {
      builder_.AddOffset(field.offset,
                         flatbuffers::Offset<void>(load<uoffset_t>(&bytes_[slot.at])));
    } else {
      builder_.Align(slot.alignment());
      builder_.PushBytes(&bytes_[slot.at], slot.size());
      builder_.TrackField(field.offset, builder_.GetSize());
    }
    if (const Choice* member = parsed.key->member) {
      builder_.AddElement(field.union_type_offset(), static_cast<std::uint8_t>(member->bits));
    }
  }

  std::span<const ParsedKey> parsed_keys(const OpenContainer& open) const {
    return std::span(keys_).subspan(open.first_key);
  }

  std::size_t push(std::size_t size) {
    bytes_.resize(bytes_.size() + size);
    return bytes_.size() - size;
  }

  void store(const Slot& slot, std::uint64_t bits) {
    std::memcpy(&bytes_[slot.at], &bits, slot.size());
  }

  const TableType& root_;
  flatbuffers::FlatBufferBuilder builder_;
  /// The byte stack. Its first entry is the root table's offset.
  std::vector<std::uint8_t> bytes_;
  std::vector<ParsedKey> keys_;
  std::vector<OpenContainer> open_;
  std::size_t object_count_ = 0;
  /// The key `$schema` is for editors, and corresponds to no field.
  bool has_schema_url_ = false;
  bool in_schema_url_ = false;
};

}  // namespace

std::vector<std::uint8_t> from_json(const TableType& type, std::string_view text,
                                    std::string_view source) {
  return from_json_between(type, text, source, {}, {});
}

std::vector<std::uint8_t> from_json_between(const TableType& type, std::string_view text,
                                            std::string_view source,
                                            std::span<const JsonToken> before,
                                            std::span<const JsonToken> after) {
  if (text.size() > limits::max_json_bytes) {
    const std::string cause =
        "JSON may have at most " + std::to_string(limits::max_json_bytes) + " bytes";
    throw with_position({ErrorCode::LimitExceeded, "", cause}, source, {});
  }
  const JsonText json(text);
  JsonReader reader(type);
  const auto read = [&](const JsonToken& token) {
    try {
      reader.read(token);
    } catch (const Error& error) {
      throw with_position({error.code(), reader.path(), error.cause()}, source,
                          json.position(token.offset));
    }
    return true;
  };
  std::ranges::for_each(before, read);
  json.scan(read);
  std::ranges::for_each(after, read);
  return reader.finish();
}

}  // namespace reprise::detail
