// Opening, tuning and wrapping sockets. A failure to listen throws ListenError.
#pragma once

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/basic_stream_socket.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "platform/network/stream.hpp"
#include "reprise/protocol/address.hpp"

namespace reprise {

/// A TCP socket or a Unix socket.
using Socket = boost::asio::basic_stream_socket<boost::asio::generic::stream_protocol,
                                                boost::asio::io_context::executor_type>;
using Acceptor = boost::asio::basic_socket_acceptor<Socket::protocol_type, Socket::executor_type>;

/// Wraps a connected socket.
std::unique_ptr<Stream> make_socket_stream(Socket socket);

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
