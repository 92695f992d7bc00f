#pragma once

#include <cstdint>
#include <filesystem>

namespace reprise {

enum class FileKind : std::uint8_t { Unknown, Scene, Snapshot, Recording, Trace };

/// Judges by the file's first bytes. Only if those say nothing does the customary extension
/// decide, so that a file whose start is lost is still reported as what it was.
FileKind detect_file_kind(const std::filesystem::path& path);

}  // namespace reprise
