// The part of DataFolder that keeps small JSON files in subfolders, such as matches' results.

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "storage/data_folder.hpp"

namespace reprise {
namespace {

constexpr std::string_view note_extension = ".json";

std::string note_subject(const char* subfolder, std::string_view name) {
  return "the file " + excerpt(name) + " in the folder " + subfolder;
}

}  // namespace

std::vector<std::string> DataFolder::note_names(const char* subfolder) const {
  std::vector<std::string> names;
  for (const std::string& entry : entries_of(subfolder)) {
    if (!entry.ends_with(note_extension)) continue;
    std::string name = entry.substr(0, entry.size() - note_extension.size());
    if (is_hosted_name(name)) names.push_back(std::move(name));
  }
  return names;
}

std::optional<std::string> DataFolder::read_note(const char* subfolder,
                                                 std::string_view name) const {
  const std::filesystem::path path = path_of(name, note_extension, subfolder);
  if (entry_at(path) != Entry::File) return std::nullopt;
  const Bytes bytes = with_error_subject(note_subject(subfolder, name),
                                         [&] { return read_whole(path, limits::max_json_bytes); });
  return std::string(bytes.begin(), bytes.end());
}

void DataFolder::write_note(const char* subfolder, std::string_view name,
                            std::string_view text) const {
  const std::filesystem::path path = path_of(name, note_extension, subfolder);
  with_error_subject(note_subject(subfolder, name), [&] {
    make_subfolder(subfolder);
    replace(path, bytes_of(text));
  });
}

void DataFolder::remove_note(const char* subfolder, std::string_view name) const {
  const std::filesystem::path path = path_of(name, note_extension, subfolder);
  with_error_subject(note_subject(subfolder, name), [&] { disk_.remove(path); });
}

}  // namespace reprise
