#include "reprise/protocol/address.hpp"

#include <charconv>

#include "reprise/protocol/text.hpp"

namespace reprise {

Address parse_address(std::string_view text) {
  const auto refusal = [text](const char* cause) {
    return Error(ErrorCode::InvalidValue, "", excerpt(text) + " is not HOST:PORT: " + cause);
  };
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) throw refusal("it has no colon");

  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find(':') != std::string_view::npos) {
    throw refusal("an IPv6 host stands in brackets");
  }
  if (host.empty()) throw refusal("the host is missing");

  Address address{std::string(host)};
  const char* end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data() + colon + 1, end, address.port);
  if (failure != std::errc() || stop != end) throw refusal("a port is a number from 0 to 65535");
  return address;
}

std::string format_address(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return (is_ipv6 ? "[" + address.host + "]" : address.host) + ":" + std::to_string(address.port);
}

}  // namespace reprise
