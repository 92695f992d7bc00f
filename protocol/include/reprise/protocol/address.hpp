#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "reprise/error.hpp"

namespace reprise {

/// The address at which a server listens unless it is told otherwise.
inline constexpr std::string_view default_address = "127.0.0.1:7707";

/// The host and TCP port of a server.
struct Address {
  /// The host's name, or an IPv4 or IPv6 address without brackets.
  std::string host;
  std::uint16_t port = 0;
};

/// Parses `HOST:PORT`, in which an IPv6 host is written in brackets. Throws Error for any other
/// text.
Address parse_address(std::string_view text);
/// Formats an address as the `HOST:PORT` that `parse_address` reads.
std::string format_address(const Address& address);

}  // namespace reprise
