#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "reprise/error.hpp"

namespace reprise {

/// Where a server listens unless it is told otherwise.
inline constexpr std::string_view default_address = "127.0.0.1:7707";

struct Address {
  /// A name, or an IPv4 or IPv6 address without brackets.
  std::string host;
  std::uint16_t port = 0;
};

/// Reads `HOST:PORT`, where an IPv6 host stands in brackets. Throws Error.
Address parse_address(std::string_view text);
std::string format_address(const Address& address);

}  // namespace reprise
