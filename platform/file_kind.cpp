#include "reprise/replay/file_kind.hpp"

#include <algorithm>
#include <string>

#include "protocol/log_magic.hpp"
#include "protocol/trace_line.hpp"
#include "reprise/protocol/snapshot_generated.h"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

/// The number of bytes examined, which leaves room for a trace's comments before its first tick.
constexpr std::size_t kind_probe_bytes = 4096;

/// Also accepts a magic that is cut, has one wrong byte, or had its line ends converted.
bool starts_like_recording(std::span<const std::uint8_t> start) {
  const std::size_t length = std::min(start.size(), log_magic.size());
  std::size_t wrong = 0;
  std::size_t first_wrong = length;
  for (std::size_t i = 0; i < length; ++i) {
    if (start[i] != log_magic[i] && wrong++ == 0) first_wrong = i;
  }
  if (length < log_magic.size()) return length > 0 && wrong == 0;
  return wrong <= 1 || first_wrong >= log_magic.size() / 2;
}

bool starts_like_snapshot(std::string_view start) {
  // The file identifier comes after the size prefix and the root's offset.
  constexpr std::size_t identifier_offset = 2 * sizeof(flatbuffers::uoffset_t);
  return start.size() > identifier_offset &&
         start.substr(identifier_offset).starts_with(protocol::SnapshotIdentifier());
}

bool starts_like_scene(std::string_view start) {
  // A .glb file. A .gltf file is JSON.
  if (start.starts_with("glTF")) return true;
  const std::string text = decode_text(start);
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first != std::string::npos && (text[first] == '{' || text[first] == '/');
}

}  // namespace

bool starts_like_trace(std::string_view bytes) {
  const std::string decoded = decode_text(bytes);
  for (std::string_view text = decoded; !text.empty();) {
    const std::string_view line = take_trace_line(text);
    if (line == trace_title) return true;
    if (!is_blank_line(line) && !line.starts_with('#')) return parse_tick_line(line).has_value();
  }
  return false;
}

FileKind detect_content_kind(std::string_view content) {
  const std::string_view start = content.substr(0, kind_probe_bytes);
  if (starts_like_recording(bytes_of(start))) return FileKind::Recording;
  if (starts_like_snapshot(start)) return FileKind::Snapshot;
  if (starts_like_scene(start)) return FileKind::Scene;
  return starts_like_trace(start) ? FileKind::Trace : FileKind::Unknown;
}

const char* file_kind_name(FileKind kind) {
  // These are in the order of the enum.
  constexpr const char* names[] = {"file", "scene", "snapshot", "recording", "trace"};
  return names[static_cast<std::size_t>(kind)];
}

FileKind detect_file_kind(const std::filesystem::path& path) {
  std::string start(kind_probe_bytes, '\0');
  start.resize(
      open_input(path)->read({reinterpret_cast<std::uint8_t*>(start.data()), start.size()}));
  if (const FileKind kind = detect_content_kind(start); kind != FileKind::Unknown) return kind;

  const std::string extension = path.extension().string();
  if (extension == recording_extension) return FileKind::Recording;
  if (extension == snapshot_extension) return FileKind::Snapshot;
  if (extension == trace_extension) return FileKind::Trace;
  return extension == ".json" ? FileKind::Scene : FileKind::Unknown;
}

}  // namespace reprise
