#include "reprise/protocol/address.hpp"

#include "parse_number.hpp"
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

  const auto port = parse_decimal<std::uint16_t>(text.substr(colon + 1));
  if (!port) throw invalid_address("a port is a number from 0 to 65535");
  return {std::string(host), *port};
}

std::string format_address(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return (is_ipv6 ? "[" + address.host + "]" : address.host) + ":" + std::to_string(address.port);
}

}  // namespace reprise
