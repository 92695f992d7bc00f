#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "schema_types.hpp"
#include "web_json.hpp"

namespace reprise::detail {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(JsonStyle style, bool quotes_bigints = false)
      : style_(style), quotes_bigints_(quotes_bigints) {}

  void write_table(const TableType& type, const std::uint8_t* bytes) {
    open('{');
    write_fields(type, bytes);
    close('}');
  }

  std::string finish() { return std::move(out_); }

 private:
  void write_fields(const TableType& type, const std::uint8_t* bytes) {
    const auto& table = *reinterpret_cast<const flatbuffers::Table*>(bytes);
    for (const Field& field : type.fields) {
      const std::uint8_t* address = table.GetAddressOf(field.offset);
      if (!address && field.has_default()) {
        address = reinterpret_cast<const std::uint8_t*>(&field.default_bits);
      }
      if (!address || (style_ == JsonStyle::Page && is_default(field, address))) continue;
      if (field.json_inline) {
        write_fields(*field.type.object, follow(address));
      } else if (field.type.kind == Kind::Union) {
        const auto stored_type = table.GetField<std::uint8_t>(field.union_type_offset(), 0);
        if (const Choice* member = field.type.find_choice(stored_type)) {
          write_key(member->name);
          write_table(*member->table, follow(address));
        }
      } else if (field.is_vector) {
        write_key(field.name);
        write_vector(field.type, follow(address));
      } else {
        write_key(field.name);
        write_value(field.type, address);
      }
    }
  }

  /// Compares bits rather than values, so that -0.0 does not count as a default of 0.
  static bool is_default(const Field& field, const std::uint8_t* address) {
    return field.has_default() && load_bits(address, field.type.size) == field.default_bits;
  }

  void write_vector(const ValueType& type, const std::uint8_t* vector) {
    const auto count = load<std::uint32_t>(vector);
    open('[');
    for (std::size_t i = 0; i < count; ++i) {
      separate();
      write_value(type, vector + sizeof count + i * type.size);
    }
    close(']');
  }

  void write_struct(const TableType& type, const std::uint8_t* bytes) {
    open(type.is_tuple ? '[' : '{');
    for (const Field& field : type.fields) {
      type.is_tuple ? separate() : write_key(field.name);
      write_value(field.type, bytes + field.offset);
    }
    close(type.is_tuple ? ']' : '}');
  }

  void write_value(const ValueType& type, const std::uint8_t* address) {
    if (type.kind == Kind::Table) {
      write_table(*type.object, follow(address));
    } else if (type.kind == Kind::Struct) {
      write_struct(*type.object, address);
    } else if (type.kind == Kind::String) {
      const auto& text = *reinterpret_cast<const flatbuffers::String*>(follow(address));
      out_ += quote_json({text.c_str(), text.size()});
    } else if (type.kind == Kind::Bool) {
      out_ += *address ? "true" : "false";
    } else if (type.kind != Kind::Real) {
      write_integer(type, load_bits(address, type.size));
    } else if (type.size == sizeof(double)) {
      append_number(out_, load<double>(address));
    } else {
      append_number(out_, load<float>(address));
    }
  }

  void write_integer(const ValueType& type, std::uint64_t bits) {
    if (const Choice* choice = type.choices ? type.find_choice(bits) : nullptr) {
      out_ += quote_json(choice->name);
    } else if (type.is_bigint && quotes_bigints_) {
      out_ += quote_json(format_hash(bits));
    } else if (type.kind == Kind::Signed) {
      const std::uint32_t unused_bits = 64 - 8 * type.size;
      out_ += std::to_string(static_cast<std::int64_t>(bits << unused_bits) >> unused_bits);
    } else {
      out_ += std::to_string(bits);
    }
  }

  void write_key(std::string_view name) {
    separate();
    out_.append("\"").append(name).append("\": ");
  }

  void separate() {
    if (!is_empty()) out_ += breaks_lines() ? "," : ", ";
    if (breaks_lines()) break_line(depth_);
  }

  void open(char bracket) {
    out_ += bracket;
    ++depth_;
  }

  void close(char bracket) {
    if (breaks_lines() && !is_empty()) break_line(depth_ - 1);
    --depth_;
    out_ += bracket;
  }

  bool is_empty() const { return out_.back() == '{' || out_.back() == '['; }
  bool breaks_lines() const { return style_ == JsonStyle::Page && depth_ <= 2; }
  void break_line(std::size_t depth) { out_.append("\n").append(2 * depth, ' '); }

  JsonStyle style_;
  bool quotes_bigints_;
  std::size_t depth_ = 0;
  std::string out_;
};

}  // namespace

std::string to_json(const TableType& type, const void* table, JsonStyle style) {
  JsonWriter writer(style);
  writer.write_table(type, static_cast<const std::uint8_t*>(table));
  return writer.finish();
}

}  // namespace reprise::detail

std::string reprise::to_web_json(const detail::TableType& type, const void* table) {
  detail::JsonWriter writer(JsonStyle::Line, true);
  writer.write_table(type, static_cast<const std::uint8_t*>(table));
  return writer.finish();
}
