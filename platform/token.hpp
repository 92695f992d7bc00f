// The secret that lets a client in. No error here cites it.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace reprise {

/// From `file`, which may be a pipe, or without one from $REPRISE_TOKEN. None if neither is given.
/// Blanks and line ends around it are dropped. Throws Error unless it can serve as a token.
std::optional<std::string> read_token(const std::filesystem::path& file);

/// Throws Error at `--token`, whose value the message about an unknown flag would cite.
void refuse_token_argument(std::span<const char* const> arguments);

/// Takes a time that depends only on the length of `given`. `token` is not empty.
bool matches_token(std::string_view given, std::string_view token);

}  // namespace reprise
