#include "tool/shared/output_paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <system_error>

#include "tool/shared/console.hpp"

namespace reprise::cli {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view lower_case) {
  return std::ranges::equal(path.extension().string(), lower_case, [](char own, char wanted) {
    return std::tolower(own & 0xff) == wanted;
  });
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  const fs::path resolved = fs::weakly_canonical(fs::absolute(a, error), error);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(b, error), error);
}

void refuse_other_kind(const char* option, const fs::path& file, FileKind written) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || fs::is_empty(file, error)) return;
  const FileKind found = detect_file_kind(file);
  if (found == FileKind::Unknown || found == written) return;
  throw Error(ErrorCode::AlreadyExists, shown(file),
              fmt::format("{} would overwrite a {}; remove it first if that is meant", option,
                          file_kind_name(found)));
}

std::unique_ptr<OutputFile> open_derived(const char* option, const fs::path& file, FileKind written,
                                         const fs::path& input) {
  if (same_file(file, input)) {
    throw Error(ErrorCode::InvalidValue, shown(file),
                fmt::format("{} would overwrite the input", option));
  }
  refuse_other_kind(option, file, written);
  return open_output(file, WriteMode::Replace);
}

}  // namespace reprise::cli
