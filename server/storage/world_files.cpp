// The part of DataFolder that keeps the folder `worlds`.

#include <algorithm>
#include <array>

#include "reprise/limits.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "storage/data_folder.hpp"
#include "storage/folder_census.hpp"
#include "storage/json_of.hpp"
#include "storage/sealed_text.hpp"

namespace reprise {
namespace {

constexpr std::string_view world_file_extension = ".json";
constexpr std::string_view hold_extension = ".held";
/// The most of a hold's text that is read.
constexpr std::size_t max_hold_bytes = 4096;

/// The file that keeps some room for a change that must be written on a full disk.
constexpr const char* reserve_name = ".reserve";
/// This is enough for a world's file with several hundred passes.
constexpr std::size_t reserve_bytes = std::size_t{256} << 10;

std::string text_of(protocol::WorldFileT content) {
  content.checksum.clear();
  std::string text = seal(json_of(content));
  if (text.size() > limits::max_json_bytes) {
    throw Error(ErrorCode::LimitExceeded, "", "its script is too long to be read back");
  }
  return text;
}

protocol::WorldFileT parse_world_file(std::string_view text) {
  try {
    return parse_json<protocol::WorldFileT>(text);
  } catch (const Error& error) {
    // The cause could cite a token.
    throw Error(error.code(), error.field(), "its file in the folder worlds is not well formed");
  }
}

}  // namespace

std::vector<std::string> DataFolder::world_names() const {
  std::vector<std::string> names;
  for (const std::string& entry : entries_of(worlds_folder)) {
    if (!entry.ends_with(world_file_extension)) continue;
    names.push_back(entry.substr(0, entry.size() - world_file_extension.size()));
  }
  return names;
}

std::vector<std::string> DataFolder::worlds() const {
  const std::vector<std::string> folders = disk_.list(folder_);
  if (std::ranges::find(folders, worlds_folder) == folders.end()) return {};
  make_subfolder(worlds_folder);
  remove_leftovers(worlds_folder);
  if (!orphaned_names().empty()) follow_renames();
  return world_names();
}

std::set<std::string> DataFolder::orphaned_names() const {
  std::set<std::string> names;
  const std::vector<std::string> entries = disk_.list(folder_ / worlds_folder);
  for (const std::string& entry : entries) {
    const bool is_side_file = entry.ends_with(mark_extension) || entry.ends_with(spare_extension) ||
                              entry.ends_with(hold_extension);
    const std::string name = entry.substr(0, entry.rfind('.'));
    if (is_side_file && is_hosted_name(name) &&
        !std::ranges::binary_search(entries, std::string(name).append(world_file_extension))) {
      names.insert(name);
    }
  }
  return names;
}

void DataFolder::follow_renames() const {
  const FolderCensus before(*this);
  std::set<std::string> former_names = orphaned_names();
  // A renamed file may have been given the name that another has given up.
  for (const auto& [world, claim] : before.worlds()) {
    if (claim && !claim->has_written) former_names.insert(world);
  }
  std::map<std::string, std::string> moves;
  for (const std::string& former : former_names) {
    if (const auto world = before.renamed_from(former, read_sync_mark(former)))
      moves.emplace(former, *world);
  }
  const auto is_free = [&](const auto& move) { return !moves.contains(move.second); };
  for (auto move = std::ranges::find_if(moves, is_free); move != moves.end();
       move = std::ranges::find_if(moves, is_free)) {
    // The mark goes last, since it tells the next start whose files remain after a crash.
    for (const std::string_view extension : {hold_extension, spare_extension, mark_extension}) {
      const std::filesystem::path path = path_of(move->first, extension, worlds_folder);
      if (entry_at(path) == Entry::File)
        disk_.rename(path, path_of(move->second, extension, worlds_folder));
    }
    moves.erase(move);
  }

  // A file that cannot be read, or has no valid name, may be the one that the others belong to.
  const auto has_claim = [&](const std::string& world) { return before.claim(world) != nullptr; };
  if (!std::ranges::all_of(world_names(), has_claim)) return;
  for (const std::string& name : orphaned_names()) remove_side_files(name);
}

std::set<std::string> DataFolder::claimed_recordings(const std::string& world) const {
  std::set<std::string> names;
  const std::filesystem::path path = path_of(world, world_file_extension, worlds_folder);
  if (entry_at(path) != Entry::File) return names;
  if (const std::optional<SyncMark> mark = read_sync_mark(world)) names.insert(mark->id.recording);
  try {
    names.insert(read_world_file(world).recording);
  } catch (const Error&) {
    return names;
  }
  return names;
}

DataFolder::Claims& DataFolder::claims() const {
  if (claims_) return *claims_;
  Claims found;
  for (const std::string& name : world_names()) {
    if (is_hosted_name(name)) found.emplace(name, claimed_recordings(name));
  }
  return claims_.emplace(std::move(found));
}

std::set<std::string> DataFolder::claimants_in_series(const std::string& series) const {
  const auto is_in_series = [&](const std::string& recording) {
    return recording == series || part_in_series(recording, series) > 0;
  };
  std::set<std::string> names;
  const std::lock_guard guard(claims_mutex_);
  for (const auto& [name, claimed] : claims()) {
    if (std::ranges::any_of(claimed, is_in_series)) names.insert(name);
  }
  return names;
}

bool DataFolder::has_world_file(std::string_view world) const {
  return entry_at(path_of(world, world_file_extension, worlds_folder)) != Entry::Absent;
}

std::optional<std::string> DataFolder::other_claimant(const std::string& recording,
                                                      const std::string& world) const {
  const std::lock_guard guard(claims_mutex_);
  for (auto& [name, claimed] : claims()) {
    if (name == world || !claimed.contains(recording)) continue;
    // An operator may have taken the file away since.
    claimed = claimed_recordings(name);
    if (claimed.contains(recording)) return name;
  }
  return std::nullopt;
}

std::shared_ptr<const FolderCensus> DataFolder::census() const {
  const std::lock_guard guard(census_mutex_);
  if (!census_) census_ = std::make_shared<const FolderCensus>(*this);
  return census_;
}

protocol::WorldFileT DataFolder::read_world_file(std::string_view world) const {
  bool is_corrected = false;
  return read_world_file(world, is_corrected);
}

protocol::WorldFileT DataFolder::read_world_file(std::string_view world, bool& is_corrected) const {
  const std::filesystem::path path = path_of(world, world_file_extension, worlds_folder);
  if (entry_at(path) != Entry::File) throw Error(ErrorCode::Io, "", "its file is not a plain one");
  const Bytes bytes = read_whole(path, limits::max_json_bytes);
  std::string text(bytes.begin(), bytes.end());
  if (is_sealed(text)) return parse_world_file(text);
  if (const std::string clean = as_first_saved(text); is_sealed(clean))
    return parse_world_file(clean);
  // Release 0.1.0 wrote no checksum, and an operator deletes it. A flipped bit cannot do that.
  std::optional<Error> fault;
  try {
    protocol::WorldFileT file = parse_world_file(text);
    if (file.checksum.empty()) return file;
    // A formatter changes the text, but not what it says.
    if (parse_world_file(text_of(file)).checksum == file.checksum) return file;
  } catch (const Error& error) {
    fault = error;
  }
  is_corrected = correct_sealed(text);
  if (is_corrected) return parse_world_file(text);
  throw fault.value_or(
      Error(ErrorCode::Damaged, "",
            std::string("its file in the folder worlds does not match its checksum; ") +
                edited_file_advice));
}

void DataFolder::write_world_file(std::string_view world, const protocol::WorldFileT& content,
                                  Urgency urgency) const {
  with_error_subject("the world's file", [&] {
    replace_in_worlds(path_of(world, world_file_extension, worlds_folder), text_of(content),
                      urgency);
  });
  const std::lock_guard guard(claims_mutex_);
  if (claims_) claims_->insert_or_assign(std::string(world), std::set{content.recording});
}

void DataFolder::replace_in_worlds(const std::filesystem::path& path, std::string_view text,
                                   Urgency urgency) const {
  try {
    make_subfolder(worlds_folder);
    replace(path, bytes_of(text));
  } catch (const Error& error) {
    if (urgency != Urgency::UseReserve || error.code() != ErrorCode::Io) throw;
    const std::lock_guard guard(reserve_mutex_);
    if (!disk_.remove(folder_ / worlds_folder / reserve_name)) throw;
    try {
      replace(path, bytes_of(text));
    } catch (const Error&) {
      fill_reserve();
      throw;
    }
    // The file that was replaced has given its room back.
    fill_reserve();
  }
}

void DataFolder::keep_reserve() const {
  const std::lock_guard guard(reserve_mutex_);
  fill_reserve();
}

void DataFolder::fill_reserve() const {
  const std::filesystem::path path = folder_ / worlds_folder / reserve_name;
  try {
    if (entry_at(path) == Entry::Other || size_of(path) >= reserve_bytes) return;
    disk_.open_output(path, WriteMode::Overwrite)->write(Bytes(reserve_bytes));
  } catch (const Error&) {
    return;  // What was written before the disk filled up is a smaller reserve.
  }
}

void DataFolder::remove_world_file(std::string_view world) const {
  with_error_subject("the world's file",
                     [&] { disk_.remove(path_of(world, world_file_extension, worlds_folder)); });
  remove_side_files(world);
  const std::lock_guard guard(claims_mutex_);
  if (claims_) claims_->erase(std::string(world));
}

void DataFolder::remove_side_files(std::string_view world) const {
  for (const std::string_view extension : {hold_extension, mark_extension, spare_extension}) {
    remove_if_possible(path_of(world, extension, worlds_folder));
  }
}

std::filesystem::path DataFolder::hold_path(std::string_view world) const {
  return path_of(world, hold_extension, worlds_folder);
}

std::optional<std::string> DataFolder::read_hold(std::string_view world) const {
  const std::filesystem::path path = hold_path(world);
  if (entry_at(path) != Entry::File) return std::nullopt;
  std::array<std::uint8_t, max_hold_bytes> bytes = {};
  const std::string text(bytes.data(), bytes.data() + disk_.open_input(path)->read(bytes));
  return text.substr(0, text.find('\n'));
}

void DataFolder::write_hold(std::string_view world, std::string_view text) const {
  with_error_subject("the world's hold", [&] {
    replace_in_worlds(hold_path(world), std::string(text) + "\n", Urgency::UseReserve);
  });
}

void DataFolder::remove_hold(std::string_view world) const {
  const std::filesystem::path path = hold_path(world);
  with_error_subject("the world's hold", [&] {
    if (entry_at(path) == Entry::File) disk_.remove(path);
  });
}

}  // namespace reprise
