#include "platform/network/http_client.hpp"

#include <algorithm>

#include "platform/network/client_socket.hpp"
#include "platform/network/http.hpp"
#include "protocol/lower_case.hpp"
#include "protocol/parse_number.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

std::uint16_t usual_port(const Url& url) { return url.uses_tls ? 443 : 80; }

Error not_a_url(const std::string& cause) {
  return {ErrorCode::InvalidValue, "", "is not a URL such as https://example.com/path: " + cause};
}

/// Parses `HOST` or `HOST:PORT`, in which an IPv6 host is written in brackets.
Address parse_authority(std::string_view text, std::uint16_t default_port) {
  if (text.find('@') != std::string_view::npos) throw not_a_url("it may not name a user");
  const bool is_ipv6 = text.starts_with('[') && text.find(']') != std::string_view::npos;
  const std::size_t end = is_ipv6 ? text.find(']') + 1 : std::min(text.find(':'), text.size());
  const std::string host =
      in_lower_case(std::string(is_ipv6 ? text.substr(1, end - 2) : text.substr(0, end)));
  const char* allowed = is_ipv6 ? "0123456789abcdef:." : "0123456789abcdefghijklmnopqrstuvwxyz.-_";
  if (host.empty() || host.find_first_not_of(allowed) != std::string::npos) {
    throw not_a_url("its host is neither a name nor a numeric address");
  }
  if (end == text.size()) return {host, default_port};
  const auto port = parse_decimal<std::uint16_t>(text.substr(end + 1));
  if (text[end] != ':' || !port || *port == 0) {
    throw not_a_url("a port is a number from 1 to 65535");
  }
  return {host, *port};
}

std::string format_http_request(const HttpClientRequest& request) {
  std::string host = format_address(request.url.address);
  if (request.url.address.port == usual_port(request.url)) host.resize(host.rfind(':'));
  std::string text;
  const auto add_line = [&text](const std::string& line) {
    if (std::ranges::any_of(line, [](unsigned char c) { return c < ' ' || c == 127; })) {
      throw Error(ErrorCode::InvalidValue, "", "a request's head may hold no control character");
    }
    text.append(line).append("\r\n");
  };
  add_line(request.method + " " + request.url.target + " HTTP/1.1");
  add_line("Host: " + host);
  add_line("Connection: close");
  if (request.method != "GET" || !request.body.empty()) {
    add_line("Content-Length: " + std::to_string(request.body.size()));
  }
  bool names_agent = false;
  for (const auto& [name, value] : request.headers) {
    add_line(std::string(name).append(": ").append(value));
    names_agent = names_agent || in_lower_case(name) == "user-agent";
  }
  // Some firewalls turn away a request that has none.
  if (!names_agent) add_line("User-Agent: reprise/" + std::string(product_version));
  return text + "\r\n" + request.body;
}

}  // namespace

Url parse_url(std::string_view text) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c >= 127; })) {
    throw not_a_url("it holds a blank, a control character or one beyond ASCII");
  }
  constexpr std::string_view mark = "://";
  const std::size_t scheme_end = text.find(mark);
  const std::string scheme = in_lower_case(std::string(text.substr(0, scheme_end)));
  if (scheme_end == std::string_view::npos || (scheme != "http" && scheme != "https")) {
    throw not_a_url("it does not start with http:// or https://");
  }
  text.remove_prefix(scheme_end + mark.size());
  text = text.substr(0, text.find('#'));
  const std::string_view authority = text.substr(0, text.find_first_of("/?"));
  const std::string target(text.substr(authority.size()));
  Url url{.uses_tls = scheme == "https", .target = target.starts_with('/') ? target : "/" + target};
  url.address = parse_authority(authority, usual_port(url));
  return url;
}

HttpClientAnswer send_http_request(const HttpClientRequest& request) {
  using State = HttpMessageReader::State;
  const std::string message = format_http_request(request);
  const ClientSocket::Deadline deadline = std::chrono::steady_clock::now() + request.timeout;
  const auto failure = [&](const std::string& cause) {
    return Error(ErrorCode::Io, "", printable(format_address(request.url.address)) + ": " + cause);
  };

  HttpMessageReader reader(HttpMessageReader::Kind::Response, limits::max_http_head_bytes,
                           limits::max_http_answer_bytes);
  State state = State::Incomplete;
  std::string input, body;
  const auto take = [&](std::span<const std::uint8_t> bytes) {
    // The socket looks at the deadline only while nothing arrives.
    if (std::chrono::steady_clock::now() > deadline) throw failure("timed out");
    if (state == State::Complete) return;
    input.append(bytes.begin(), bytes.end());
    state = reader.take(input, body);
    if (state == State::Malformed) throw failure("the answer is not HTTP/1");
    if (state == State::TooLarge) {
      throw failure("the answer is over the limit of " +
                    std::to_string(limits::max_http_answer_bytes) + " bytes");
    }
  };

  ClientSocket socket({request.url.address, request.url.uses_tls, request.ca_file}, deadline, take);
  try {
    socket.write(bytes_of(message), deadline);
    while (state != State::Complete) {
      if (!socket.read_some(deadline)) throw socket.timeout();
    }
  } catch (const Error&) {
    // A server may answer and close before it has read the request, or end a body by closing.
    if (state != State::Complete && !(socket.was_closed() && reader.is_complete_at_end())) throw;
  }
  return {reader.status(), std::move(body)};
}

}  // namespace reprise
