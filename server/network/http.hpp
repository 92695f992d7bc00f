// HTTP and WebSocket on the wire. Beast takes long to compile, so it stays behind this header,
// which must not include any that changes often.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "network/stream.hpp"

namespace boost::asio {
class io_context;
}

namespace reprise {

/// What the server reads of a request. A header that stands twice has its values joined by commas.
struct HttpRequest {
  std::string method;
  /// Without the query.
  std::string path;
  std::optional<std::string> host;
  std::optional<std::string> origin;
  /// Sec-Fetch-Site, by which a browser says that another site's page made the request.
  std::optional<std::string> fetch_site;
  std::optional<std::string> authorization;
  bool asks_for_websocket = false;
};

/// `head` runs to the end of the empty line. None if it is not HTTP/1.
std::optional<HttpRequest> parse_http_request(std::string_view head);

/// Answers a request that `asks_for_websocket`. Once that is `done`, the stream carries frames
/// without the magic, each as one binary message.
std::unique_ptr<Stream> accept_websocket(boost::asio::io_context& loop,
                                         std::unique_ptr<Stream> carrier, std::string_view head,
                                         Stream::Done done);

}  // namespace reprise
