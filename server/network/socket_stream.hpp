#pragma once

#include <boost/asio/basic_stream_socket.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <memory>

#include "network/stream.hpp"

namespace reprise {

/// TCP or Unix.
using Socket = boost::asio::basic_stream_socket<boost::asio::generic::stream_protocol,
                                                boost::asio::io_context::executor_type>;

/// The socket must be in non-blocking mode.
std::unique_ptr<Stream> make_socket_stream(Socket socket);

}  // namespace reprise
