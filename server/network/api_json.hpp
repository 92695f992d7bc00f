// Converts between the JSON of HTTP and the frames of a session. Any thread may call these.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "network/api_routes.hpp"
#include "reprise/protocol/wire_generated.h"
#include "reprise/world.hpp"

namespace reprise {

/// The id of every request that comes over HTTP. A session has only one at a time.
inline constexpr std::uint64_t api_request_id = 1;

/// Returns the frame of a request whose table is `body`. Throws Error, whose field is that in the
/// whole Request.
Bytes api_request_frame(const ApiRequest& request, std::string_view body);

/// Returns the reply in a frame that the server has made.
const protocol::Reply& reply_in(const Bytes& frame);

/// Returns the response for a reply to a request with that operation and body.
HttpResponse api_response(const protocol::Reply& reply, std::string_view operation,
                          std::string_view body);
/// Returns the response for a failure, with its field made relative to the operation's table.
HttpResponse api_failure(protocol::FailureT failure, std::string_view operation);
/// Returns the response for a request that is turned away for its form in HTTP.
HttpResponse api_refusal(unsigned status, std::string_view message);

}  // namespace reprise
