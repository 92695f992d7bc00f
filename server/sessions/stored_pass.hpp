// How a world's file holds the token of a pass: as a hash to admit it by, and encrypted with the
// server's own token, so that Invite can return it again.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reprise/protocol/hosting_generated.h"

namespace reprise {

/// Makes `token` the pass's newest. Its earlier ones stay valid.
void store_token(protocol::StoredPassT& pass, const std::string& token, std::string_view key);
/// Returns the pass's newest token, or nothing if another key has sealed it.
std::optional<std::string> stored_token(const protocol::StoredPassT& pass, std::string_view key);

/// Returns whether the file has tokens that are less well hidden than they could be. Release 0.1.0
/// wrote them in the clear, and a server without a token has no key.
bool has_exposed_tokens(const protocol::WorldFileT& file, std::string_view key);
void hide_tokens(protocol::WorldFileT& file, std::string_view key);

}  // namespace reprise
