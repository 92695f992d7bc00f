#include "platform/network/socket_stream.hpp"

#include <sys/socket.h>

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <utility>

namespace reprise {
namespace {

class SocketStream final : public Stream {
 public:
  explicit SocketStream(Socket socket)
      : socket_(std::move(socket)), descriptor_(socket_.native_handle()) {}

  void read_some(std::span<std::uint8_t> bytes, Done done) override {
    socket_.async_read_some(boost::asio::buffer(bytes.data(), bytes.size()), std::move(done));
  }

  void write(std::span<const std::uint8_t> bytes, Done done) override {
    boost::asio::async_write(socket_, boost::asio::buffer(bytes.data(), bytes.size()),
                             std::move(done));
  }

  std::size_t try_write(std::span<const std::uint8_t> bytes) override {
    // After a failure the rest goes to `write`, which fails too and reports it.
    const ssize_t size = send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    return size < 0 ? 0 : static_cast<std::size_t>(size);
  }

  void finish(Done done) override {
    Status status;
    status = socket_.shutdown(Socket::shutdown_send, status);
    boost::asio::post(socket_.get_executor(),
                      [status, finished = std::move(done)] { finished(status, 0); });
  }

  void close() override { socket_ = Socket(socket_.get_executor()); }

 private:
  Socket socket_;
  /// This is for threads other than the event loop's, which may not touch `socket_`.
  int descriptor_;
};

}  // namespace

std::unique_ptr<Stream> make_socket_stream(Socket socket) {
  return std::make_unique<SocketStream>(std::move(socket));
}

}  // namespace reprise
