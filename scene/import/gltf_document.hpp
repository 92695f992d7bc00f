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

/// A place in the JSON, which may hold nothing. Errors name it, as `nodes[3].scale`.
class Value {
 public:
  Value() = default;
  Value(const nlohmann::json* json, std::string path) : json_(json), path_(std::move(path)) {}

  explicit operator bool() const { return json_ != nullptr; }
  const std::string& path() const { return path_; }

  /// Holds nothing if this does, or has no such key.
  Value operator[](const std::string& key) const;
  Value extension(const std::string& name) const { return (*this)["extensions"][name]; }
  /// Of an array; 0 for nothing.
  std::size_t size() const;
  Value at(std::size_t index) const;
  std::vector<Value> items() const;

  /// Each of these refuses nothing, unless it has a fallback.
  double number(std::optional<double> fallback = std::nullopt) const;
  double non_negative(std::optional<double> fallback = std::nullopt) const;
  bool flag(bool fallback) const;
  std::string text(const char* fallback = nullptr) const;
  std::vector<double> numbers(std::size_t count) const;
  std::size_t index_below(std::size_t count) const;
  /// The item that this is the index of.
  Value item_of(const Value& list) const { return list.at(index_below(list.size())); }
  /// The place among `names` of this string.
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
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Value root() const { return {json_.get(), ""}; }
  /// Only the buffers, views and accessors. They are loaded at the first call, so a file whose
  /// colliders use no mesh needs no other file.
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

}  // namespace reprise::gltf
