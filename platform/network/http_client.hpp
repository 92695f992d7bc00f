// A blocking HTTP client, which makes one connection for each request.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "reprise/protocol/address.hpp"

namespace reprise {

/// An `http` or `https` URL.
struct Url {
  bool uses_tls = false;
  Address address;
  /// The path with its query.
  std::string target = "/";
};

/// Throws Error for another scheme, a user's name, or a character that a URL cannot hold. The error
/// does not cite the URL, which may hold a secret.
Url parse_url(std::string_view text);

struct HttpClientRequest {
  /// Any method but HEAD and CONNECT.
  std::string method = "GET";
  Url url;
  /// The headers other than Host, Content-Length and Connection.
  std::vector<std::pair<std::string, std::string>> headers;
  std::string body;
  /// The time for everything, from looking up the host to the answer's last byte.
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
  /// The certificates that `https` trusts, in PEM. Without it, the system's are trusted.
  std::filesystem::path ca_file;
};

struct HttpClientAnswer {
  unsigned status = 0;
  std::string body;
};

/// Returns the answer whatever its status, and follows no redirect. Any thread may call it. Throws
/// Error with the code Io if no whole answer within limits::max_http_answer_bytes comes in time,
/// and with InvalidValue if a header or `ca_file` cannot be used.
HttpClientAnswer send_http_request(const HttpClientRequest& request);

}  // namespace reprise
