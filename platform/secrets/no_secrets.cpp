// Takes the place of secrets.cpp in a build without OpenSSL.

#include "platform/secrets/secrets.hpp"

namespace reprise {

std::optional<std::string> hash_secret(std::string_view) { return std::nullopt; }
std::optional<std::string> seal_secret(std::string_view, std::string_view) { return std::nullopt; }
std::optional<std::string> unseal_secret(std::string_view, std::string_view) {
  return std::nullopt;
}
std::optional<std::string> sign_message(std::string_view, std::string_view) { return std::nullopt; }
std::optional<std::string> decode_base64(std::string_view) { return std::nullopt; }

}  // namespace reprise
