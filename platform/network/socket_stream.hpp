#pragma once

#include <boost/asio/basic_stream_socket.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <memory>

#include "platform/network/stream.hpp"

namespace reprise {

/// A TCP socket or a Unix socket.
using Socket = boost::asio::basic_stream_socket<boost::asio::generic::stream_protocol,
                                                boost::asio::io_context::executor_type>;

/// Wraps a connected socket.
std::unique_ptr<Stream> make_socket_stream(Socket socket);

}  // namespace reprise
