// A glTF file's JSON and binary data, with every value checked as it is read.
//
// tinygltf loads the buffers and describes the accessors. The rest is read here, because it drops
// empty objects from extensions, where `"motion": {}` makes a body and a `{}` in a list keeps the
// later indices right, and because it takes a value of the wrong type for a missing one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/error.hpp"
#include "scene/import/gltf_import.hpp"

namespace tinygltf {
class Model;
}

namespace reprise::gltf {

/// A location in the JSON, which may have no value. Errors name it, as in `nodes[3].scale`.
class Value {
 public:
  Value() = default;
  Value(const nlohmann::json* json, std::string path) : json_(json), path_(std::move(path)) {}

  explicit operator bool() const { return json_ != nullptr; }
  const std::string& path() const { return path_; }

  /// Returns a member, which has no value if this has none or lacks the key.
  Value operator[](const std::string& key) const;
  Value extension(const std::string& name) const { return (*this)["extensions"][name]; }
  /// Returns the size of an array, or 0 if there is no value.
  std::size_t size() const;
  Value at(std::size_t index) const;
  std::vector<Value> items() const;

  /// Each of these throws if there is no value, unless it is given a fallback.
  double number(std::optional<double> fallback = std::nullopt) const;
  double non_negative(std::optional<double> fallback = std::nullopt) const;
  bool flag(bool fallback) const;
  std::string text(const char* fallback = nullptr) const;
  std::vector<double> numbers(std::size_t count) const;
  std::size_t index_below(std::size_t count) const;
  /// Uses this value as an index into `list`, and returns that item.
  Value item_of(const Value& list) const { return list.at(index_below(list.size())); }
  /// Returns the index of this string in `names`.
  std::size_t choice(std::initializer_list<std::string_view> names) const;

  [[noreturn]] void refuse(const std::string& cause,
                           ErrorCode code = ErrorCode::InvalidValue) const;

 private:
  [[noreturn]] void refuse_type(const std::string& expected) const;

  const nlohmann::json* json_ = nullptr;
  std::string path_;
};

class Document {
 public:
  /// `content` must outlive the document. Without a folder, it can name no other file.
  Document(std::string_view content, std::optional<std::filesystem::path> folder);
  ~Document();

  Value root() const { return {json_.get(), ""}; }
  /// Returns a model with only the buffers, views and accessors. They are loaded at the first call,
  /// so a file whose colliders use no mesh needs no other file.
  const tinygltf::Model& binary_data() const;
  /// The document must have a folder.
  std::vector<std::filesystem::path> buffer_files() const;

 private:
  std::string_view split_binary(std::string_view content);
  std::vector<std::uint8_t> read_buffer(const Value& buffer, std::size_t size) const;

  std::unique_ptr<nlohmann::json> json_;
  std::optional<std::string_view> binary_chunk_;
  std::optional<std::filesystem::path> folder_;
  mutable std::unique_ptr<tinygltf::Model> model_;
};

/// Reads a file's arrays of numbers, and bounds how much is read of them in all.
class Accessors {
 public:
  explicit Accessors(const Document& document) : document_(document) {}

  /// The elements of the accessor that `index` names, `width` finite numbers each, one after
  /// another.
  std::vector<double> read(const Value& index, std::size_t width);
  /// Counts work that is done for `place`. Throws once the file has asked for too much.
  void charge_budget(std::size_t items, const Value& place);

 private:
  const Document& document_;
  std::size_t items_charged_ = 0;
};

}  // namespace reprise::gltf
