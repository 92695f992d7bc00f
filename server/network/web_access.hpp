// Keeps other sites' pages away from the server. A browser lets any page open a WebSocket to any
// address, loopback included, and only says in `Origin` whose page it is.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "platform/network/http.hpp"

namespace reprise {

/// Returns `SCHEME://HOST` or `SCHEME://HOST:PORT` as a browser would send it, where the port may
/// be `*`. Throws Error.
std::string parse_origin(std::string_view text);

/// Returns why the request is forbidden, if it is. `allowed_origins` come from `parse_origin`.
std::optional<std::string> web_refusal(const HttpRequest& request,
                                       std::span<const std::string> allowed_origins,
                                       bool server_has_token);

}  // namespace reprise
