// The listening sockets. A failure to open one throws Error.
#pragma once

#include <boost/asio/basic_socket_acceptor.hpp>
#include <filesystem>
#include <string>

#include "network/socket_stream.hpp"
#include "reprise/protocol/address.hpp"

namespace reprise {

using Acceptor = boost::asio::basic_socket_acceptor<Socket::protocol_type, Socket::executor_type>;

/// Without a token it refuses, before it binds, an address that is not loopback.
Acceptor listen_on_tcp(boost::asio::io_context& loop, const Address& address, bool has_token);
/// Only the server's own user may connect. A socket that a crashed server left is replaced.
Acceptor listen_on_unix_socket(boost::asio::io_context& loop, const std::filesystem::path& path);

Address tcp_address(const Socket::endpoint_type& endpoint);
bool is_loopback_endpoint(const Socket::endpoint_type& endpoint);

/// Sets the options of a TCP socket that has been accepted.
void tune_tcp_socket(Socket& socket);

}  // namespace reprise
