// The connections over which a server hands its matches to others.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "worlds/server_link.hpp"

namespace reprise {

struct LinkOptions {
  /// The token that the other servers expect.
  std::string token;
  bool tls = false;
  /// The certificates that TLS trusts, in PEM. Without it, the system's are trusted.
  std::filesystem::path ca_file;
};

/// Returns the function for FleetOptions::connect, which takes `HOST:PORT`. If the other server
/// refuses a link's Hello, each request of that link fails with the code of that refusal.
std::function<std::shared_ptr<ServerLink>(const std::string& address)> server_connector(
    LinkOptions options);

/// Gives up every link of the process, and waits the few milliseconds until their threads have
/// ended. No `on_reply` is called after that, even by a later link. Listener::run ends with this.
void close_server_links();

}  // namespace reprise
