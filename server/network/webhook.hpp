#pragma once

#include <filesystem>
#include <string>

#include "worlds/server_options.hpp"

namespace reprise {

struct WebhookOptions {
  /// The `http://` or `https://` address to which each result is posted.
  std::string url;
  /// The key of the signatures as Standard Webhooks spells it: `whsec_`, which may be left out, and
  /// then at least 24 bytes in base64. Blanks and line ends around it are ignored.
  std::string secret;
  /// The certificates that an `https://` receiver's must come from. By default, the system's.
  std::filesystem::path ca_file;
};

/// Returns a webhook that signs each result and posts it on a thread of its own. Destroying its
/// last copy waits for the deliveries that are under way. Throws Error for bad options, or in a
/// build without OpenSSL. No error and no reason for a failure quotes the secret or the URL's path.
Webhook make_webhook(WebhookOptions options);

}  // namespace reprise
