// The part of DataFolder that keeps a running recording's sync mark and the spare copy of its
// start. A world waits for no sync of theirs but the first of its mark, since a stale or damaged
// one only tells a recovery less.

#include <algorithm>
#include <sstream>

#include "recording/recording_outline.hpp"
#include "storage/data_folder.hpp"
#include "storage/sealed_text.hpp"

namespace reprise {
namespace {

/// A mark is padded to one sector, so a power cut leaves either the old one or the new one.
constexpr std::size_t mark_bytes = 512;
constexpr std::size_t copy_chunk_bytes = std::size_t{1} << 20;

/// Calls `use` with each chunk of a file's first bytes and its offset, for as long as it returns
/// true.
template <class Use>
bool all_chunks(const InputFile& file, std::uint64_t size, Use use) {
  Bytes chunk;
  for (std::uint64_t offset = 0; offset < size; offset += copy_chunk_bytes) {
    chunk.resize(
        static_cast<std::size_t>(std::min<std::uint64_t>(copy_chunk_bytes, size - offset)));
    chunk.resize(file.read_at(offset, chunk));
    if (!use(chunk, offset)) return false;
  }
  return true;
}

bool holds_at(const InputFile& file, std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  Bytes found(bytes.size());
  found.resize(file.read_at(offset, found));
  return std::ranges::equal(found, bytes);
}

}  // namespace

std::optional<SyncMark> DataFolder::read_sync_mark(std::string_view world) const {
  const std::filesystem::path path = path_of(world, mark_extension, worlds_folder);
  try {
    if (entry_at(path) != Entry::File) return std::nullopt;
    const Bytes bytes = read_whole(path, mark_bytes);
    std::string text(bytes.begin(), bytes.end());
    text.resize(text.find('\n') + 1);
    if (!is_sealed(text) && !correct_sealed(text)) return std::nullopt;
    SyncMark mark;
    std::istringstream fields(text.substr(text.find(':') + 2));
    fields >> mark.id.recording >> mark.id.series >> mark.id.series_part >> mark.id.lineage >>
        mark.id.segment >> mark.tick >> mark.bytes;
    return fields ? std::optional(mark) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void DataFolder::write_sync_mark(std::string_view world, const SyncMark& mark) const {
  const SegmentId& id = mark.id;
  std::string text =
      seal(R"({"synced":")" + id.recording + " " + id.series + " " +
           std::to_string(id.series_part) + " " + id.lineage + " " + std::to_string(id.segment) +
           " " + std::to_string(mark.tick) + " " + std::to_string(mark.bytes) + "\"}");
  text.resize(mark_bytes, '\n');
  try {
    const std::filesystem::path path = path_of(world, mark_extension, worlds_folder);
    // The file must outlive a power cut, or the holes that one leaves would count as damage.
    if (size_of(path) != mark_bytes) return replace(path, bytes_of(text));
    disk_.write_at(path, 0, bytes_of(text));
  } catch (const Error&) {
    return;
  }
}

// A spare copy is a line with the recording's name, and then the recording's first bytes.

void DataFolder::keep_spare_start(std::string_view world, const std::string& recording,
                                  std::uint64_t start_bytes) const {
  const std::filesystem::path path = path_of(world, spare_extension, worlds_folder);
  const std::string line = recording + "\n";
  try {
    if (entry_at(path) == Entry::Other) return;
    const std::unique_ptr<InputFile> original = open_recording(recording);
    if (size_of(path) == line.size() + start_bytes) {
      const std::unique_ptr<InputFile> spare = disk_.open_input(path);
      const auto is_there = [&](const Bytes& chunk, std::uint64_t offset) {
        return holds_at(*spare, line.size() + offset, chunk);
      };
      if (holds_at(*spare, 0, bytes_of(line)) && all_chunks(*original, start_bytes, is_there))
        return;
    }
    const std::unique_ptr<OutputFile> spare = disk_.open_output(path, WriteMode::Overwrite);
    spare->write(bytes_of(line));
    all_chunks(*original, start_bytes, [&](const Bytes& chunk, std::uint64_t) {
      spare->write(chunk);
      return true;
    });
  } catch (const Error&) {
    remove_if_possible(path);
  }
}

Bytes DataFolder::read_spare_start(std::string_view world, const std::string& recording) const {
  const std::filesystem::path path = path_of(world, spare_extension, worlds_folder);
  const std::string line = recording + "\n";
  try {
    if (size_of(path) <= line.size()) return {};
    const std::unique_ptr<InputFile> spare = disk_.open_input(path);
    if (!holds_at(*spare, 0, bytes_of(line))) return {};
    Bytes start(static_cast<std::size_t>(spare->size() - line.size()));
    start.resize(spare->read_at(line.size(), start));
    return scan_outline(memory_input(start)).index.keyframes.empty() ? Bytes() : start;
  } catch (const Error&) {
    return {};
  }
}

void DataFolder::sync_side_files(std::string_view world) const {
  for (const std::string_view extension : {mark_extension, spare_extension}) {
    const std::filesystem::path path = path_of(world, extension, worlds_folder);
    try {
      if (const std::uint64_t size = size_of(path); size > 0) disk_.open_append(path, size);
    } catch (const Error&) {
      continue;
    }
  }
}

}  // namespace reprise
