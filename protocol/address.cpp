#include "reprise/protocol/address.hpp"

#include <charconv>

#include "reprise/protocol/text.hpp"

namespace reprise {

Address parse_address(std::string_view text) {
  const auto invalid_address = [text](const char* cause) {
    return Error(ErrorCode::InvalidValue, "", excerpt(text) + " is not HOST:PORT: " + cause);
  };
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) throw invalid_address("it has no colon");

  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find(':') != std::string_view::npos) {
    throw invalid_address("an IPv6 host stands in brackets");
  }
  if (host.empty()) throw invalid_address("the host is missing");

  Address address{std::string(host)};
  const char* end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data() + colon + 1, end, address.port);
  if (failure != std::errc() || stop != end)
    throw invalid_address("a port is a number from 0 to 65535");
  return address;
}

std::string format_address(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return (is_ipv6 ? "[" + address.host + "]" : address.host) + ":" + std::to_string(address.port);
}

}  // namespace reprise
