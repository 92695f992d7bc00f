// Answers HTTP requests, and keeps other sites' pages away. A browser lets any page open a
// WebSocket to any address, loopback included, and only says in `Origin` whose page it is.
#pragma once

#include <optional>

#include "network/network.hpp"
#include "platform/network/http.hpp"

namespace reprise {

/// Returns `SCHEME://HOST` or `SCHEME://HOST:PORT` as a browser would send it, where the port may
/// be `*`. Throws Error.
std::string parse_origin(std::string_view text);

/// Returns the response without its last line end, or nothing if the request may become a
/// WebSocket. `lacks_tls` says that it came in the clear to a port that has a certificate.
std::optional<HttpResponse> answer_http(const HttpRequest& request, const Network& network,
                                        bool lacks_tls);

}  // namespace reprise
