// The access token, which is the secret that admits a client. No error message here quotes it.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace reprise {

/// Returns the text of a small file or a pipe that holds a secret. Throws Error.
std::string read_secret_file(const std::filesystem::path& file);

/// Reads the token from `file`, which may be a pipe, or without a file from $REPRISE_TOKEN. Returns
/// nothing if neither is given. Blanks and line ends around it are dropped. Throws Error if the
/// text is not a valid token.
std::optional<std::string> read_token(const std::filesystem::path& file);

/// Throws Error if the arguments include `--token`. The usual message about an unknown flag would
/// quote its value.
void refuse_token_argument(std::span<const char* const> arguments);

/// Compares in a time that depends only on the length of `given`. `token` must not be empty.
bool matches_token(std::string_view given, std::string_view token);

/// Returns 128 bits from the system's secure random source, as 32 hex digits.
std::string random_secret();

}  // namespace reprise
