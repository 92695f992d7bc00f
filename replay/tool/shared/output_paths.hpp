// Keeps an output from taking the place of a file that the user still needs.
#pragma once

#include <filesystem>
#include <memory>

#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"

namespace reprise::cli {

/// In any letter case.
bool has_extension(const std::filesystem::path& path, std::string_view lower_case);

/// Sees through links and other spellings. Any number of outputs may share a device or a pipe.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Another kind of file in an output's place is more likely a slip than a wish.
void refuse_other_kind(const char* option, const std::filesystem::path& file, FileKind written);

/// Opens what is made from `input`, after both checks. It takes its place only when committed.
std::unique_ptr<OutputFile> open_derived(const char* option, const std::filesystem::path& file,
                                         FileKind written, const std::filesystem::path& input);

}  // namespace reprise::cli
