// The steps of `load_rules` and `rules_identity`, for a caller that opens the library itself.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "reprise/replay/rules_library.hpp"

namespace reprise {

/// Returns the absolute path of a library's file, without links. Throws Error if there is none.
std::filesystem::path find_library(const std::filesystem::path& path);
/// Returns the bytes of a library's file. Throws Error.
std::vector<std::uint8_t> read_library(const std::filesystem::path& path);
std::uint64_t library_digest(std::span<const std::uint8_t> bytes);

/// Opens the library's own file with `dlopen`. Throws Error.
std::shared_ptr<void> open_library(const std::filesystem::path& path);
/// Returns the error for a library that `dlopen` has refused for this reason.
Error loader_error(const std::filesystem::path& path, std::string_view reason);

/// Returns the rules in a library that `dlopen` has opened, which they keep open. Errors name
/// `path`.
Rules rules_in_library(const std::shared_ptr<void>& library, const std::filesystem::path& path);

/// Does what `rules_identity` does, for a library whose digest is known.
protocol::RulesIdentityT identity_with_digest(const Rules& rules,
                                              const std::filesystem::path& library,
                                              std::uint64_t digest);

}  // namespace reprise
