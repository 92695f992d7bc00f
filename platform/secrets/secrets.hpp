// Keeps tokens out of the files that must recognise or reproduce them, and signs messages. In a
// build without OpenSSL, each of these functions returns nothing.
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

/// Returns the HMAC-SHA256 of a message, in base64.
std::optional<std::string> sign_message(std::string_view message, std::string_view key);
/// Returns the bytes that a text in base64 stands for, or nothing if it is not base64.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace reprise
