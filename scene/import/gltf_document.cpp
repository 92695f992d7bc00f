#include "scene/import/gltf_document.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"

namespace reprise::gltf {
namespace {

constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

/// The buffers' contents, by the names under which tinygltf will ask for them.
using BufferFiles = std::map<std::string, std::vector<std::uint8_t>>;

[[noreturn]] void refuse_file(const std::string& cause) {
  throw Error(ErrorCode::Malformed, "", cause);
}

std::size_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

/// Limits the nesting, because copying and printing a JSON tree both recurse.
void check_depth(std::string_view text) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      i += c == '\\' ? 1 : 0;
    } else if ((c == '[' || c == '{') && ++depth > limits::max_gltf_depth) {
      throw Error(ErrorCode::LimitExceeded, "", "the JSON is nested too deeply");
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
}

nlohmann::json parse_tree(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  check_depth(text);
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    // The message drops the library's error code in front, and the token, which may be huge.
    std::string_view message = error.what();
    message = message.substr(message.find(' ') + 1);
    message = message.substr(0, std::min(message.find("; last read"), message.find(" parsing '")));
    refuse_file("not valid JSON: " + printable(message));
  }
}

std::filesystem::path path_of_uri(const Value& uri) {
  const std::string text = uri.text();
  std::u8string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<std::uint8_t>(text[i] == '\\' ? '/' : text[i]);
    if (byte == '%' && i + 2 < text.size()) {
      std::uint8_t escaped = 0;
      const char* last = text.data() + i + 3;
      if (std::from_chars(last - 2, last, escaped, 16).ptr == last) {
        byte = escaped;
        i += 2;
      }
    }
    name += static_cast<char8_t>(byte);
  }
  if (text.find(':') < text.find('/') || name.starts_with(u8'/') ||
      name.find(u8'\0') != std::u8string::npos) {
    uri.refuse(excerpt(text) + " is not a path from the file's folder; nothing is fetched");
  }
  return name;
}

bool is_embedded(const Value& uri) {
  const std::string text = uri.text("");
  return text.starts_with("data:application/octet-stream;base64,") ||
         text.starts_with("data:application/gltf-buffer;base64,");
}

/// Lets tinygltf see the given files and no others.
tinygltf::FsCallbacks callbacks_for(BufferFiles& files) {
  tinygltf::FsCallbacks callbacks{};
  callbacks.user_data = &files;
  callbacks.ExpandFilePath = [](const std::string& name, void*) { return name; };
  callbacks.FileExists = [](const std::string& name, void* data) {
    return static_cast<BufferFiles*>(data)->contains(name);
  };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*,
                               const std::string& name, void* data) {
    *out = std::move(static_cast<BufferFiles*>(data)->at(name));
    return true;
  };
  // Later versions ask for a file's size first.
  [](auto& all) {
    if constexpr (requires { all.GetFileSizeInBytes; }) {
      all.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& name,
                                  void* data) {
        *size = static_cast<BufferFiles*>(data)->at(name).size();
        return true;
      };
    }
  }(callbacks);
  return callbacks;
}

}  // namespace

Document::Document(std::string_view content, std::optional<std::filesystem::path> folder)
    : folder_(std::move(folder)) {
  const std::string_view text = content.starts_with(binary_magic) ? split_binary(content) : content;
  json_ = std::make_unique<nlohmann::json>(parse_tree(text));
  const Value version = root()["asset"]["version"];
  if (!version.text().starts_with("2.")) {
    version.refuse("is " + excerpt(version.text()) + ", but only glTF 2 is read",
                   ErrorCode::VersionMismatch);
  }
}

Document::~Document() = default;

std::string_view Document::split_binary(std::string_view content) {
  if (content.size() < glb_header_bytes || word_at(content, 8) > content.size()) {
    refuse_file("the .glb file is cut short");
  }
  if (word_at(content, 4) != 2) refuse_file("only version 2 of .glb is read");
  std::string_view rest = content.substr(0, std::max(word_at(content, 8), glb_header_bytes));
  rest.remove_prefix(glb_header_bytes);
  std::optional<std::string_view> text;
  while (rest.size() >= chunk_header_bytes) {
    const std::size_t size = word_at(rest, 0);
    if (size > rest.size() - chunk_header_bytes) refuse_file("a chunk passes the file's end");
    const std::string_view type = rest.substr(4, 4);
    if (type == "JSON" && !text) text = rest.substr(chunk_header_bytes, size);
    if (type.starts_with("BIN") && !binary_chunk_) {
      binary_chunk_ = rest.substr(chunk_header_bytes, size);
    }
    rest.remove_prefix(chunk_header_bytes + size);
  }
  if (!text) refuse_file("the .glb file has no JSON chunk");
  return *text;
}

std::vector<std::uint8_t> Document::read_buffer(const Value& buffer, std::size_t size) const {
  const Value uri = buffer["uri"];
  std::vector<std::uint8_t> bytes;
  if (!uri && binary_chunk_) {
    const std::string_view part = binary_chunk_->substr(0, size);
    bytes.assign(part.begin(), part.end());
  } else {
    const std::filesystem::path name = path_of_uri(uri);
    if (!folder_) uri.refuse("names a file, which only a file on disk may do");
    try {
      const std::unique_ptr<InputFile> file = open_input(*folder_ / name);
      bytes.resize(std::min<std::uint64_t>(size, file->size()));
      bytes.resize(file->read(bytes));
    } catch (const Error& error) {
      uri.refuse(printable(error.what()), error.code());
    }
  }
  if (bytes.size() < size) {
    buffer.refuse("has only " + std::to_string(bytes.size()) + " of its " + std::to_string(size) +
                  " bytes");
  }
  return bytes;
}

std::vector<std::filesystem::path> Document::buffer_files() const {
  std::vector<std::filesystem::path> files;
  for (const Value& buffer : root()["buffers"].items()) {
    const Value uri = buffer["uri"];
    if (folder_ && uri && !is_embedded(uri)) files.push_back(*folder_ / path_of_uri(uri));
  }
  return files;
}

const tinygltf::Model& Document::binary_data() const {
  if (model_) return *model_;
  for (const Value& required : root()["extensionsRequired"].items()) {
    if (required.text().ends_with("_compression")) {
      required.refuse(excerpt(required.text()) + " is not read; export without compression");
    }
  }
  nlohmann::json part;
  part["asset"]["version"] = "2.0";
  for (const char* key : {"buffers", "bufferViews", "accessors"}) {
    if (root()[key].size() > 0) part[key] = json_->at(key);
  }
  BufferFiles files;
  std::size_t total_bytes = 0;
  for (std::size_t i = 0; i < root()["buffers"].size(); ++i) {
    const Value buffer = root()["buffers"].at(i);
    const std::size_t size = buffer["byteLength"].index_below(limits::max_gltf_bytes + 1);
    total_bytes += size;
    if (total_bytes > limits::max_gltf_bytes) {
      buffer.refuse(
          "the buffers hold more than " + std::to_string(limits::max_gltf_bytes) + " bytes",
          ErrorCode::LimitExceeded);
    }
    if (is_embedded(buffer["uri"])) continue;
    const std::string name = "buffer" + std::to_string(i);
    files[name] = read_buffer(buffer, size);
    part["buffers"][i]["uri"] = name;
  }

  const std::string text = part.dump();
  auto model = std::make_unique<tinygltf::Model>();
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(callbacks_for(files));
  std::string error, warning;
  if (!loader.LoadASCIIFromString(model.get(), &error, &warning, text.data(),
                                  static_cast<unsigned>(text.size()), "")) {
    refuse_file("its buffers or accessors are wrong: " +
                excerpt(error.substr(0, error.find('\n'))));
  }
  model_ = std::move(model);
  return *model_;
}

}  // namespace reprise::gltf
