#include "tcp_stream.hpp"

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <optional>
#include <string>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise {

struct TcpStream::Socket {
  using Tcp = boost::asio::ip::tcp;
  using Status = boost::system::error_code;

  Error failure(const std::string& cause) const { return {ErrorCode::Io, "", peer + ": " + cause}; }

  void run_one(Deadline deadline) {
    loop.restart();
    if (loop.run_one_until(deadline) == 0) throw failure("timed out");
  }

  void keep_reading() {
    if (std::exchange(reading, true)) return;
    tcp.async_read_some(boost::asio::buffer(chunk), [this](Status status, std::size_t size) {
      reading = false;
      if (status == boost::asio::error::eof) throw failure("the server closed the connection");
      if (status) throw failure(status.message());
      sink({chunk.data(), size});
    });
  }

  std::string peer;
  Sink sink;
  std::array<std::uint8_t, 65536> chunk;
  bool reading = false;
  /// Of the connect or the write that is under way, once it has ended.
  std::optional<Status> outcome;
  boost::asio::io_context loop{1};
  Tcp::socket tcp{loop};
};

TcpStream::TcpStream(const Address& address, Deadline deadline, Sink sink)
    : socket_(std::make_unique<Socket>()) {
  Socket& socket = *socket_;
  socket.peer = printable(format_address(address));
  socket.sink = std::move(sink);
  try {
    const auto endpoints = Socket::Tcp::resolver(socket.loop)
                               .resolve(address.host, std::to_string(address.port),
                                        Socket::Tcp::resolver::numeric_service);
    boost::asio::async_connect(
        socket.tcp, endpoints,
        [&socket](Socket::Status status, const auto&) { socket.outcome = status; });
    while (!socket.outcome) socket.run_one(deadline);
    if (*socket.outcome) throw boost::system::system_error(*socket.outcome);
    socket.tcp.set_option(Socket::Tcp::no_delay(true));
  } catch (const boost::system::system_error& error) {
    throw socket.failure("cannot connect: " + error.code().message());
  }
}

TcpStream::~TcpStream() = default;

void TcpStream::write(std::span<const std::uint8_t> bytes, Deadline deadline) {
  Socket& socket = *socket_;
  socket.outcome.reset();
  boost::asio::async_write(
      socket.tcp, boost::asio::buffer(bytes.data(), bytes.size()),
      [&socket](Socket::Status status, std::size_t) { socket.outcome = status; });
  while (!socket.outcome) {
    socket.keep_reading();
    socket.run_one(deadline);
  }
  if (*socket.outcome) throw socket.failure(socket.outcome->message());
}

void TcpStream::read_some(Deadline deadline) {
  socket_->keep_reading();
  while (socket_->reading) socket_->run_one(deadline);
}

}  // namespace reprise
