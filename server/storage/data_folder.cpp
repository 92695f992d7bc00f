#include "storage/data_folder.hpp"

#include <algorithm>
#include <utility>

#include "recording/rebuild.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/recorder.hpp"

namespace reprise {
namespace {

constexpr const char* arrivals_folder = "arrivals";

bool is_letter_or_digit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

}  // namespace

bool is_hosted_name(std::string_view name) {
  const auto allowed = [](char c) {
    return is_letter_or_digit(c) || c == '_' || c == '-' || c == '.';
  };
  return !name.empty() && name.size() <= limits::max_hosted_name_bytes &&
         is_letter_or_digit(name.front()) && std::ranges::all_of(name, allowed);
}

void check_hosted_name(std::string_view name) {
  if (!is_hosted_name(name)) {
    throw Error(ErrorCode::InvalidValue, "",
                excerpt(name) + " is not a name: use 1 to " +
                    std::to_string(limits::max_hosted_name_bytes) +
                    " letters, digits, '_', '-' and '.', starting with a letter or a digit");
  }
}

DataFolder::DataFolder(std::filesystem::path folder, Disk* disk)
    : folder_(std::move(folder)), disk_(disk != nullptr ? *disk : system_disk()) {
  try {
    disk_.create_folder(folder_);
  } catch (const Error& error) {
    throw Error(ErrorCode::Io, printable(folder_.string()),
                "cannot create the data folder: " + error.cause());
  }
  if (disk == nullptr) lock_.emplace(folder_);
}

std::filesystem::path DataFolder::path_of(std::string_view name, std::string_view extension,
                                          const char* subfolder) const {
  check_hosted_name(name);
  return (subfolder != nullptr ? folder_ / subfolder : folder_) /
         std::string(name).append(extension);
}

DataFolder::Entry DataFolder::entry_at(const std::filesystem::path& path) const {
  if (lock_) {
    // A path that cannot be examined counts as absent, so that opening it reports the cause.
    const auto status = link_status_of(path);
    return !exists(status) ? Entry::Absent : is_regular_file(status) ? Entry::File : Entry::Other;
  }
  try {
    disk_.open_input(path);
    return Entry::File;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::NotFound) throw Error(error.code(), "", error.cause());
    return Entry::Absent;
  }
}

std::uint64_t DataFolder::size_of(const std::filesystem::path& path) const {
  try {
    return entry_at(path) == Entry::File ? disk_.open_input(path)->size() : 0;
  } catch (const Error&) {
    return 0;
  }
}

void DataFolder::make_subfolder(const char* name) const {
  const std::filesystem::path path = folder_ / name;
  disk_.create_folder(path);
  if (!lock_) return;
  if (is_symlink(link_status_of(path))) {
    throw Error(ErrorCode::Io, "", std::string("the folder ") + name + " is a link");
  }
  // A world's file holds the tokens of its passes.
  make_folder_private(path);
}

std::vector<std::string> DataFolder::entries_of(const char* subfolder) const {
  if (!std::ranges::binary_search(disk_.list(folder_), subfolder)) return {};
  return disk_.list(folder_ / subfolder);
}

void DataFolder::remove_leftovers(const char* subfolder) const {
  for (const std::string& entry : entries_of(subfolder)) {
    // A file that was being replaced at a crash has that prefix.
    if (entry.starts_with(".reprise-")) remove_if_possible(folder_ / subfolder / entry);
  }
}

Bytes DataFolder::read_whole(const std::filesystem::path& path, std::size_t max_bytes) const {
  const std::unique_ptr<InputFile> file = disk_.open_input(path);
  if (file->size() > max_bytes) {
    throw Error(ErrorCode::LimitExceeded, "",
                "is over the limit of " + std::to_string(max_bytes) + " bytes");
  }
  Bytes bytes(static_cast<std::size_t>(file->size()));
  bytes.resize(file->read(bytes));
  return bytes;
}

void DataFolder::replace(const std::filesystem::path& path,
                         std::span<const std::uint8_t> bytes) const {
  if (entry_at(path) == Entry::Other) {
    throw Error(ErrorCode::AlreadyExists, "", "something else has that name");
  }
  const std::unique_ptr<OutputFile> file = disk_.open_output(path, WriteMode::Replace);
  file->write(bytes);
  file->commit();
}

std::vector<std::string> DataFolder::recordings() const {
  std::vector<std::string> names;
  for (const std::string& entry : disk_.list(folder_)) {
    if (!entry.ends_with(recording_extension)) continue;
    names.push_back(entry.substr(0, entry.size() - recording_extension.size()));
  }
  return names;
}

bool DataFolder::has_recording(std::string_view name) const {
  return entry_at(path_of(name, recording_extension)) != Entry::Absent;
}

void DataFolder::check_free_recording(const std::string& name, const std::string& world) const {
  if (has_recording(name)) {
    throw Error(ErrorCode::AlreadyExists, "", "there is already a recording " + excerpt(name));
  }
  if (const std::optional<std::string> claimant = other_claimant(name, world)) {
    throw Error(
        ErrorCode::AlreadyExists, "",
        "the missing recording " + excerpt(name) + " belongs to the world " + excerpt(*claimant));
  }
}

std::filesystem::path DataFolder::new_recording_path(const SegmentId& id,
                                                     const std::string& world) const {
  check_free_recording(id.recording, world);
  if (id.recording == id.series) check_no_run_remains(id.series);
  return path_of(id.recording, recording_extension);
}

std::filesystem::path DataFolder::new_arrival_path() const {
  make_subfolder(arrivals_folder);
  return path_of(std::to_string(++arrivals_), ".part", arrivals_folder);
}

void DataFolder::clear_arrivals() const {
  for (const std::string& entry : entries_of(arrivals_folder))
    remove_if_possible(folder_ / arrivals_folder / entry);
}

void DataFolder::install_recording(const std::filesystem::path& file, const std::string& name,
                                   const std::string& world) const {
  check_free_recording(name, world);
  with_error_subject("recording " + excerpt(name),
                     [&] { disk_.rename(file, path_of(name, recording_extension)); });
}

/// The tools would read those segments as the end of the new run, and report a gap before them.
void DataFolder::check_no_run_remains(const std::string& series) const {
  for (const std::string& name : recordings()) {
    if (part_in_series(name, series) == 0) continue;
    std::optional<SegmentHeader> header;
    try {
      if (const auto stored = corrected_header(open_recording(name))) header.emplace(name, *stored);
    } catch (const Error&) {
      continue;
    }
    if (header && header->id.series == series && header->continues()) {
      throw Error(
          ErrorCode::AlreadyExists, "",
          "an earlier recording " + excerpt(series) + " has left its segment " + excerpt(name));
    }
  }
}

std::filesystem::path DataFolder::recording_path(std::string_view name) const {
  std::filesystem::path path = path_of(name, recording_extension);
  if (entry_at(path) != Entry::File) {
    throw Error(ErrorCode::NotFound, "", "there is no recording " + excerpt(name));
  }
  return path;
}

std::unique_ptr<InputFile> DataFolder::open_recording(std::string_view name) const {
  return disk_.open_input(recording_path(name));
}

bool DataFolder::remove_recording(std::string_view name) const {
  return remove_if_possible(path_of(name, recording_extension));
}

bool DataFolder::remove_if_possible(const std::filesystem::path& path) const {
  try {
    disk_.remove(path);
    return true;
  } catch (const Error&) {
    return false;
  }
}

Bytes DataFolder::read_snapshot(std::string_view name) const {
  const std::filesystem::path path = path_of(name, snapshot_extension);
  if (entry_at(path) != Entry::File) {
    throw Error(ErrorCode::NotFound, "", "there is no snapshot " + excerpt(name));
  }
  return with_error_subject("snapshot " + excerpt(name),
                            [&] { return read_whole(path, limits::max_snapshot_bytes); });
}

void DataFolder::write_snapshot(std::string_view name, std::span<const std::uint8_t> snapshot,
                                bool may_replace) const {
  const std::filesystem::path path = path_of(name, snapshot_extension);
  const std::lock_guard guard(snapshot_mutex_);
  with_error_subject("snapshot " + excerpt(name), [&] {
    if (!may_replace && entry_at(path) == Entry::File) {
      throw Error(ErrorCode::AlreadyExists, "", "it exists, and `replace` is not set");
    }
    replace(path, snapshot);
  });
}

}  // namespace reprise
