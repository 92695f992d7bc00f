#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace reprise {

enum class FileKind : std::uint8_t { Unknown, Scene, Snapshot, Recording, Trace };

/// Judges by the file's first bytes. Only if those say nothing does the customary extension
/// decide, so that a file whose start is lost is still reported as what it was.
FileKind detect_file_kind(const std::filesystem::path& path);
/// The same by the first bytes alone.
FileKind detect_content_kind(std::string_view content);

/// For messages: "scene", "snapshot" and so on.
const char* file_kind_name(FileKind kind);

}  // namespace reprise
