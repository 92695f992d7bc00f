#pragma once

#include <string>
#include <vector>

#include "platform/network/http_server.hpp"

namespace reprise {

/// Where a server listens, and who may reach it there. With a certificate, the TCP port serves
/// nothing but /healthz without TLS.
struct NetworkOptions : ListenOptions {
  /// The origins whose pages may connect, as `parse_origin` returns them.
  std::vector<std::string> allowed_origins;
};

}  // namespace reprise
