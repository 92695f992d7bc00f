// HTTP and WebSocket on the wire. Beast takes long to compile, so it stays behind this header,
// which must not include any that changes often.
#pragma once

#include <chrono>
#include <cstdint>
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
  /// Whether the client would send another request on the same connection.
  bool keeps_alive = false;
  /// Whether the client waits for the status 100 before it sends the body.
  bool expects_continue = false;
  /// The size of the body. It is absent if the body comes in chunks.
  std::optional<std::uint64_t> body_bytes = 0;
};

struct HttpResponse {
  unsigned status = 200;
  const char* content_type = "text/plain; charset=utf-8";
  std::string body;
  /// Further headers, as whole lines.
  std::string headers;
  /// Whether only the body's length is sent, as in the answer to HEAD.
  bool omits_body = false;
  /// The size of the rest of the body, which is sent after `body`.
  std::uint64_t later_bytes = 0;
};

/// Reads one HTTP message as its bytes arrive, and undoes any chunked coding of its body.
class HttpMessageReader {
 public:
  /// The interim responses that come before a Response are skipped.
  enum class Kind : std::uint8_t { Request, Response };
  enum class State : std::uint8_t { Incomplete, Complete, TooLarge, Malformed };

  HttpMessageReader(Kind kind, std::size_t max_head_bytes, std::size_t max_body_bytes);
  ~HttpMessageReader();

  /// Removes what it can use from the front of `input`, and appends the body's part of that to
  /// `body`. Call it only while the message is Incomplete.
  State take(std::string& input, std::string& body);
  /// Returns whether the message is complete if the connection ends here.
  bool is_complete_at_end() const;
  /// Returns the status of a Response that is complete.
  unsigned status() const;

 private:
  struct Parsers;
  std::unique_ptr<Parsers> parsers_;
};

/// Parses a head, which runs to the end of its empty line. Returns nothing if it is not HTTP/1.
std::optional<HttpRequest> parse_http_request(std::string_view head);
/// Returns the bytes to send. They forbid caching, and say whether the connection stays open.
std::string format_http_response(const HttpResponse& response, bool keeps_alive = false);

/// Answers a request that `asks_for_websocket`. Once that is `done`, the stream carries frames
/// without the magic, each as one binary message. A write may start and end anywhere in a frame,
/// except inside its size prefix. The peer is pinged whenever nothing was sent for `idle_time`.
std::unique_ptr<Stream> accept_websocket(EventLoop& loop, std::unique_ptr<Stream> stream,
                                         std::string_view head, std::chrono::milliseconds idle_time,
                                         Stream::Done done);

}  // namespace reprise
