#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace reprise {

/// Customary only: files are told apart by their content.
inline constexpr std::string_view recording_extension = ".rpl";
inline constexpr std::string_view snapshot_extension = ".snap";
inline constexpr std::string_view trace_extension = ".trace";

enum class FileKind : std::uint8_t { Unknown, Scene, Snapshot, Recording, Trace };

/// Judges by the file's first bytes. Only if those say nothing does the customary extension
/// decide, so that a file whose start is lost is still reported as what it was.
FileKind detect_file_kind(const std::filesystem::path& path);
/// The same by the first bytes alone.
FileKind detect_content_kind(std::string_view content);
/// Whether the first bytes of a file are those of a trace.
bool starts_like_trace(std::string_view bytes);

/// For messages: "scene", "snapshot" and so on.
const char* file_kind_name(FileKind kind);

}  // namespace reprise
