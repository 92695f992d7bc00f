// Keeps an output from taking the place of a file that the user still needs.
#pragma once

#include <filesystem>
#include <memory>

#include "platform/paths.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/replay/segments.hpp"

namespace reprise::cli {

/// Throws Error if `file` holds another kind of Reprise file than the one to be written, since
/// overwriting it is probably a mistake.
void refuse_overwriting_other_kind(const char* option, const std::filesystem::path& file,
                                   FileKind written);

/// Opens an output, unless it would overwrite `input` or a file of another kind. It replaces an
/// existing file only when it is committed.
std::unique_ptr<OutputFile> open_checked_output(const char* option,
                                                const std::filesystem::path& file, FileKind written,
                                                const std::filesystem::path& input);

/// Throws if the file is one of those that the input is read from.
void refuse_overwriting_segment(const std::filesystem::path& file, const SegmentPaths& segments);

}  // namespace reprise::cli
