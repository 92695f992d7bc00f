// Answers HTTP requests, and keeps other sites' pages away. A browser lets any page open a
// WebSocket to any address, loopback included, and only says in `Origin` whose page it is.
#pragma once

#include <optional>
#include <span>
#include <variant>

#include "network/api_routes.hpp"
#include "network/network.hpp"
#include "platform/network/http.hpp"

namespace reprise {

/// Returns an origin as a browser would send it: `SCHEME://HOST`, `SCHEME://HOST:PORT`, `file://`
/// or `null`. The port may be `*`, and the host may start with `*.` to mean any subdomain. Throws
/// Error.
std::string parse_origin(std::string_view text);
/// Throws Error if one of these origins names no site, so that only a token keeps its pages out.
void refuse_origins_that_need_a_token(std::span<const std::string> allowed_origins);

using HttpRoute = std::variant<HttpResponse, AcceptWebSocket, ApiRequest>;

/// Decides what becomes of a request. A response may lack its last line end. `lacks_tls` says that
/// the request came in the clear to a port that has a certificate.
HttpRoute route_http(const HttpRequest& request, const Network& network, bool lacks_tls);
/// Returns whether a response turns its request away. Saying that the server is not ready does not.
bool is_refusal(const HttpResponse& response);

}  // namespace reprise
