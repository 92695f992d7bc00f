#include "tool/shared/output_paths.hpp"

#include <fmt/format.h>

#include "tool/shared/console.hpp"

namespace reprise::cli {

namespace fs = std::filesystem;

void refuse_overwriting_other_kind(const char* option, const fs::path& file, FileKind written) {
  if (!is_nonempty_file(file)) return;
  const FileKind found = detect_file_kind(file);
  if (found == FileKind::Unknown || found == written) return;
  throw Error(ErrorCode::AlreadyExists, printable_path(file),
              fmt::format("{} would overwrite a {}; remove it first if that is meant", option,
                          file_kind_name(found)));
}

std::unique_ptr<OutputFile> open_checked_output(const char* option, const fs::path& file,
                                                FileKind written, const fs::path& input) {
  if (same_file(file, input)) {
    throw Error(ErrorCode::InvalidValue, printable_path(file),
                fmt::format("{} would overwrite the input", option));
  }
  refuse_overwriting_other_kind(option, file, written);
  return open_output(file, WriteMode::Replace);
}

void refuse_overwriting_segment(const fs::path& file, const SegmentPaths& segments) {
  for (const fs::path& segment : segments) {
    if (!same_file(file, segment)) continue;
    throw Error(ErrorCode::InvalidValue, printable_path(file),
                "the output would overwrite the input, which includes this file");
  }
}

}  // namespace reprise::cli
