// A small HTTP server for one local user's browser.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/protocol/address.hpp"

namespace reprise::view {

struct HttpAnswer {
  unsigned status = 200;
  const char* content_type = "text/plain; charset=utf-8";
  std::string body;
};

struct HttpOptions {
  /// Of 127.0.0.1. With 0, a free one.
  std::uint16_t port = 0;
  /// Answers a GET of a path with its query.
  std::function<HttpAnswer(std::string_view target)> answer;
  /// A server to which a WebSocket at /live is passed on, since it would refuse the page's origin.
  std::optional<Address> relay;
  /// Another origin that the page may connect to, or nothing.
  std::string other_origin;
  std::function<void(std::uint16_t port)> on_listening;
};

/// Serves until SIGINT or SIGTERM. A request that names another host, or that another origin's page
/// made, is refused.
void serve_http(const HttpOptions& options);

}  // namespace reprise::view
