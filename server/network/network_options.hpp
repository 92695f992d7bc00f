#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reprise/protocol/address.hpp"

namespace reprise {

/// Where a server listens, and who may reach it there. An empty path means none.
struct NetworkOptions {
  Address address = parse_address(default_address);
  std::filesystem::path unix_socket;
  /// With these, the TCP port takes only TLS, and /healthz.
  std::filesystem::path tls_certificate;
  std::filesystem::path tls_key;
  /// From `parse_origin`.
  std::vector<std::string> allowed_origins;
};

}  // namespace reprise
