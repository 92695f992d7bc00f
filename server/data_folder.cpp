#include "data_folder.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/recorder.hpp"

namespace reprise {
namespace {

bool is_letter_or_digit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

/// The entry itself, not what it links to. One that cannot be examined counts as absent, so that
/// opening it reports the cause.
std::filesystem::file_status entry_status(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::symlink_status(path, ignored);
}

Error snapshot_error(ErrorCode code, std::string_view name, const std::string& cause) {
  return {code, "", "snapshot " + excerpt(name) + ": " + cause};
}

}  // namespace

void check_hosted_name(std::string_view name) {
  const auto allowed = [](char c) {
    return is_letter_or_digit(c) || c == '_' || c == '-' || c == '.';
  };
  if (name.empty() || name.size() > limits::max_hosted_name_bytes ||
      !is_letter_or_digit(name.front()) || !std::ranges::all_of(name, allowed)) {
    throw Error(ErrorCode::InvalidValue, "",
                excerpt(name) + " is not a name: use 1 to " +
                    std::to_string(limits::max_hosted_name_bytes) +
                    " letters, digits, '_', '-' and '.', starting with a letter or a digit");
  }
}

DataFolder::DataFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code failure;
  std::filesystem::create_directories(folder_, failure);
  if (failure) {
    throw Error(ErrorCode::Io, printable(folder_.string()),
                "cannot create the data folder: " + failure.message());
  }
}

std::filesystem::path DataFolder::path_of(std::string_view name, std::string_view extension) const {
  check_hosted_name(name);
  return folder_ / std::string(name).append(extension);
}

bool DataFolder::has_recording(std::string_view name) const {
  return exists(entry_status(path_of(name, recording_extension)));
}

std::filesystem::path DataFolder::new_recording_path(std::string_view name) const {
  if (has_recording(name)) {
    throw Error(ErrorCode::AlreadyExists, "", "there is already a recording " + excerpt(name));
  }
  return path_of(name, recording_extension);
}

void DataFolder::remove_recording(std::string_view name) const {
  std::error_code ignored;
  std::filesystem::remove(path_of(name, recording_extension), ignored);
}

Bytes DataFolder::read_snapshot(std::string_view name) const {
  const std::filesystem::path path = path_of(name, snapshot_extension);
  if (!is_regular_file(entry_status(path))) {
    throw Error(ErrorCode::NotFound, "", "there is no snapshot " + excerpt(name));
  }
  try {
    return read_file(path, limits::max_snapshot_bytes);
  } catch (const Error& error) {
    throw snapshot_error(error.code(), name, error.cause());
  }
}

void DataFolder::write_snapshot(std::string_view name, std::span<const std::uint8_t> snapshot,
                                bool replace) const {
  const std::filesystem::path path = path_of(name, snapshot_extension);
  const std::filesystem::file_status status = entry_status(path);
  if (exists(status) && !is_regular_file(status)) {
    throw snapshot_error(ErrorCode::AlreadyExists, name, "something else has that name");
  }
  if (exists(status) && !replace) {
    throw snapshot_error(ErrorCode::AlreadyExists, name, "it exists, and `replace` is not set");
  }
  try {
    replace_file(path, snapshot);
  } catch (const Error& error) {
    throw snapshot_error(error.code(), name, error.cause());
  }
}

}  // namespace reprise
