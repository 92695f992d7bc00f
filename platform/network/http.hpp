// HTTP and WebSocket on the wire. Beast takes long to compile, so it stays behind this header,
// which must not include any that changes often.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "platform/network/stream.hpp"

namespace reprise {

class EventLoop;

/// The head of a request.
struct HttpRequest {
  std::string method;
  /// The path with its query. If the request gave a whole URL, its host is now the Host header.
  std::string target;
  /// Returns a header's value by its name in any case. Repeated headers are joined by commas.
  std::function<std::optional<std::string>(const char* name)> header;
  bool asks_for_websocket = false;
};

struct HttpResponse {
  unsigned status = 200;
  const char* content_type = "text/plain; charset=utf-8";
  std::string body;
  /// Further headers, as whole lines.
  std::string headers;
  /// Whether only the body's length is sent, as in the answer to HEAD.
  bool omits_body = false;
};

/// Parses a head, which runs to the end of its empty line. Returns nothing if it is not HTTP/1.
std::optional<HttpRequest> parse_http_request(std::string_view head);
/// Returns the bytes to send. They forbid caching and say that the connection will close.
std::string format_http_response(const HttpResponse& response);

/// Answers a request that `asks_for_websocket`. Once that is `done`, the stream carries frames
/// without the magic, each as one binary message. A write may start and end anywhere in a frame,
/// except inside its size prefix. The peer is pinged whenever nothing was sent for `idle_time`.
std::unique_ptr<Stream> accept_websocket(EventLoop& loop, std::unique_ptr<Stream> stream,
                                         std::string_view head, std::chrono::milliseconds idle_time,
                                         Stream::Done done);

}  // namespace reprise
