#pragma once

#include <optional>

#include "network/network.hpp"
#include "platform/network/http.hpp"

namespace reprise {

/// Returns the response without its last line end, or nothing if the request may become a
/// WebSocket. `lacks_tls` says that it came in the clear to a port that has a certificate.
std::optional<HttpResponse> answer_http(const HttpRequest& request, const Network& network,
                                        bool lacks_tls);

}  // namespace reprise
