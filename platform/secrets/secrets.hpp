// Keeps tokens out of the files that must recognise or reproduce them. In a build without OpenSSL,
// each of these functions returns nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reprise {

/// Returns the SHA-256 of a token, in hex. A token is random, so it needs no salt.
std::optional<std::string> hash_secret(std::string_view secret);
/// Returns the secret encrypted with AES-256-GCM under the SHA-256 of `key`, in hex.
std::optional<std::string> seal_secret(std::string_view secret, std::string_view key);
/// Returns the secret, or nothing if `sealed` was not made with that key.
std::optional<std::string> unseal_secret(std::string_view sealed, std::string_view key);

}  // namespace reprise
