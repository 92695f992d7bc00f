// Opening and tuning sockets. A failure to listen throws ListenError.
#pragma once

#include <boost/asio/basic_socket_acceptor.hpp>
#include <filesystem>
#include <optional>
#include <vector>

#include "platform/network/socket_stream.hpp"
#include "reprise/protocol/address.hpp"

namespace reprise {

using Acceptor = boost::asio::basic_socket_acceptor<Socket::protocol_type, Socket::executor_type>;

/// If `unless_loopback` is set, it is thrown instead of binding an address that is not loopback.
Acceptor listen_on_tcp(boost::asio::io_context& loop, const Address& address,
                       const std::optional<Error>& unless_loopback);
/// Only the server's own user may connect. A socket that a crashed server left is replaced.
Acceptor listen_on_unix_socket(boost::asio::io_context& loop, const std::filesystem::path& path);

/// Resolves the address, and connects once to see that a server is there. Throws Error.
std::vector<Socket::endpoint_type> find_running_server(boost::asio::io_context& loop,
                                                       const Address& address);

Address tcp_address(const Socket::endpoint_type& endpoint);
bool is_loopback_endpoint(const Socket::endpoint_type& endpoint);

/// Sets the options of a TCP socket that is connected.
void tune_tcp_socket(Socket& socket);

}  // namespace reprise
