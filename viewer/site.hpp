// The viewer's web site, which serves only one local user's browser.
#pragma once

#include <functional>
#include <string_view>

#include "platform/network/http.hpp"
#include "viewer/viewer.hpp"

namespace reprise::view {

/// Returns the origin to which the page connects directly, or nothing if the site relays for it.
std::string origin_of(const LiveWorld& live);

/// Serves until SIGINT or SIGTERM. `answer` is given the path and query of each GET. A request that
/// names another host, or that another origin's page made, is refused.
void serve_site(const ViewerOptions& options, std::function<HttpResponse(std::string_view)> answer);

}  // namespace reprise::view
