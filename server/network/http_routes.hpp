#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "network/http.hpp"
#include "network/network.hpp"

namespace reprise {

struct HttpResponse {
  /// Such as "404 Not Found".
  std::string_view status;
  /// Plain text, without its last line end.
  std::string body;
  /// Whole lines.
  std::string_view extra_headers;
  std::string_view content_type = "text/plain; charset=utf-8";

  bool is_refusal() const { return !status.starts_with('2'); }
  /// As it is sent. The connection closes after it.
  std::string text(bool with_body) const;
};

/// None if the request may become a WebSocket. `lacks_tls` says that it came in the clear to a port
/// that has a certificate.
std::optional<HttpResponse> answer_http(const HttpRequest& request, const Network& network,
                                        bool lacks_tls);

}  // namespace reprise
