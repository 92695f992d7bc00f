#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace reprise {

/// These extensions are only a convention, since files are told apart by their content.
inline constexpr std::string_view recording_extension = ".rpl";
inline constexpr std::string_view snapshot_extension = ".snap";
inline constexpr std::string_view trace_extension = ".trace";

/// The kinds of file that Reprise reads. A glTF file counts as a scene.
enum class FileKind : std::uint8_t { Unknown, Scene, Snapshot, Recording, Trace };

/// Tells the kind of a file from its first bytes. If those are inconclusive, the extension decides,
/// so that a file whose start is lost is still reported as what it was.
FileKind detect_file_kind(const std::filesystem::path& path);
/// Tells the kind of a file from its first bytes alone.
FileKind detect_content_kind(std::string_view content);
/// Returns whether these first bytes of a file are those of a trace.
bool starts_like_trace(std::string_view bytes);

/// Returns the kind's name for use in messages, such as "scene" or "snapshot".
const char* file_kind_name(FileKind kind);

}  // namespace reprise
