#include "platform/secrets/secrets.hpp"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/hex.hpp>
#include <iterator>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "reprise/error.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

// A sealed secret is the nonce, the tag and then the ciphertext.
constexpr int nonce_bytes = 12, tag_bytes = 16, seal_head_bytes = nonce_bytes + tag_bytes;

std::array<std::uint8_t, SHA256_DIGEST_LENGTH> sha256(std::string_view text) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256(bytes_of(text).data(), text.size(), digest.data());
  return digest;
}

std::string hex_of(std::span<const std::uint8_t> bytes) {
  std::string text;
  boost::algorithm::hex_lower(bytes.begin(), bytes.end(), std::back_inserter(text));
  return text;
}

/// Encrypts or decrypts in place, and writes or checks the tag. Returns whether that succeeded.
bool run_cipher(std::span<std::uint8_t> sealed, std::string_view key, bool encrypts) {
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> owner(EVP_CIPHER_CTX_new(),
                                                                         EVP_CIPHER_CTX_free);
  EVP_CIPHER_CTX* cipher = owner.get();
  std::uint8_t* tag = sealed.data() + nonce_bytes;
  std::uint8_t* text = sealed.data() + seal_head_bytes;
  int size = static_cast<int>(sealed.size()) - seal_head_bytes;
  return cipher != nullptr &&
         EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), nullptr, sha256(key).data(), sealed.data(),
                           encrypts ? 1 : 0) == 1 &&
         (encrypts || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, tag_bytes, tag) == 1) &&
         EVP_CipherUpdate(cipher, text, &size, text, size) == 1 &&
         EVP_CipherFinal_ex(cipher, text + size, &size) == 1 &&
         (!encrypts || EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, tag_bytes, tag) == 1);
}

}  // namespace

std::optional<std::string> hash_secret(std::string_view secret) { return hex_of(sha256(secret)); }

std::optional<std::string> seal_secret(std::string_view secret, std::string_view key) {
  std::vector<std::uint8_t> sealed(seal_head_bytes);
  sealed.insert(sealed.end(), secret.begin(), secret.end());
  if (RAND_bytes(sealed.data(), nonce_bytes) != 1 || !run_cipher(sealed, key, true)) {
    throw Error(ErrorCode::Internal, "", "OpenSSL cannot encrypt a token");
  }
  return hex_of(sealed);
}

std::optional<std::string> unseal_secret(std::string_view sealed, std::string_view key) {
  std::vector<std::uint8_t> bytes;
  try {
    boost::algorithm::unhex(sealed.begin(), sealed.end(), std::back_inserter(bytes));
  } catch (const boost::algorithm::hex_decode_error&) {
    return std::nullopt;
  }
  if (bytes.size() <= seal_head_bytes || !run_cipher(bytes, key, false)) return std::nullopt;
  return std::string(bytes.begin() + seal_head_bytes, bytes.end());
}

std::optional<std::string> sign_message(std::string_view message, std::string_view key) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> signature{};
  if (HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), bytes_of(message).data(),
           message.size(), signature.data(), nullptr) == nullptr) {
    throw Error(ErrorCode::Internal, "", "OpenSSL cannot sign a message");
  }
  std::array<std::uint8_t, 2 * SHA256_DIGEST_LENGTH> text{};
  const int size = EVP_EncodeBlock(text.data(), signature.data(), SHA256_DIGEST_LENGTH);
  return std::string(text.begin(), text.begin() + size);
}

std::optional<std::string> decode_base64(std::string_view text) {
  // OpenSSL takes `=` anywhere, and decodes it as zeros.
  const std::size_t digits = std::min(text.find('='), text.size());
  const std::size_t padding = text.size() - digits;
  if (padding > 2 || text.find_first_not_of('=', digits) != std::string_view::npos)
    return std::nullopt;
  std::vector<std::uint8_t> bytes(text.size());
  const int size =
      EVP_DecodeBlock(bytes.data(), bytes_of(text).data(), static_cast<int>(text.size()));
  if (std::cmp_less(size, padding)) return std::nullopt;
  return std::string(bytes.begin(), bytes.begin() + size - static_cast<int>(padding));
}

}  // namespace reprise
