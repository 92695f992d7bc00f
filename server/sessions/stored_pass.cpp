#include "sessions/stored_pass.hpp"

#include <algorithm>
#include <utility>

#include "platform/secrets/secrets.hpp"

namespace reprise {
namespace {

std::optional<std::string> exposed_token(const protocol::StoredPassT& pass, std::string_view key) {
  if (!pass.token.empty())
    return hash_secret(pass.token) ? std::optional(pass.token) : std::nullopt;
  return key.empty() ? std::nullopt : unseal_secret(pass.sealed_token, "");
}

}  // namespace

void store_token(protocol::StoredPassT& pass, const std::string& token, std::string_view key) {
  const std::optional<std::string> hash = hash_secret(token);
  pass.token = hash ? "" : token;
  pass.sealed_token = seal_secret(token, key).value_or("");
  if (hash && std::ranges::count(pass.token_hashes, *hash) == 0) pass.token_hashes.push_back(*hash);
}

std::optional<std::string> stored_token(const protocol::StoredPassT& pass, std::string_view key) {
  return pass.token.empty() ? unseal_secret(pass.sealed_token, key) : pass.token;
}

bool has_exposed_tokens(const protocol::WorldFileT& file, std::string_view key) {
  return !file.passes.empty() || std::ranges::any_of(file.stored_passes, [&](const auto& pass) {
    return exposed_token(*pass, key).has_value();
  });
}

void hide_tokens(protocol::WorldFileT& file, std::string_view key) {
  for (const auto& pass : file.stored_passes) {
    if (const auto token = exposed_token(*pass, key)) store_token(*pass, *token, key);
  }
  for (const auto& old : std::exchange(file.passes, {})) {
    // Only a file that has been edited can hold an empty token.
    if (old->token.empty()) continue;
    auto& pass = *file.stored_passes.emplace_back(std::make_unique<protocol::StoredPassT>());
    pass.role = old->role;
    pass.player = old->player;
    store_token(pass, old->token, key);
  }
}

}  // namespace reprise
