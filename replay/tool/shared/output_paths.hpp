// Keeps an output from taking the place of a file that the user still needs.
#pragma once

#include <filesystem>
#include <memory>

#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "platform/paths.hpp"

namespace reprise::cli {

/// Another kind of file in an output's place is more likely a slip than a wish.
void refuse_other_kind(const char* option, const std::filesystem::path& file, FileKind written);

/// Opens what is made from `input`, after both checks. It takes its place only when committed.
std::unique_ptr<OutputFile> open_derived(const char* option, const std::filesystem::path& file,
                                         FileKind written, const std::filesystem::path& input);

}  // namespace reprise::cli
