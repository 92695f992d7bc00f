#include "socket_stream.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <utility>

namespace reprise {
namespace {

class SocketStream final : public Stream {
 public:
  explicit SocketStream(Socket socket) : socket_(std::move(socket)) {}

  void read_some(std::span<std::uint8_t> bytes, Done done) override {
    socket_.async_read_some(boost::asio::buffer(bytes.data(), bytes.size()), std::move(done));
  }

  void write(std::span<const std::uint8_t> bytes, Done done) override {
    boost::asio::async_write(socket_, boost::asio::buffer(bytes.data(), bytes.size()),
                             std::move(done));
  }

  std::size_t write_at_once(std::span<const std::uint8_t> bytes) override {
    // After a failure the rest goes to `write`, which fails too and reports it.
    Status ignored;
    return socket_.write_some(boost::asio::buffer(bytes.data(), bytes.size()), ignored);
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
};

}  // namespace

std::unique_ptr<Stream> make_socket_stream(Socket socket) {
  return std::make_unique<SocketStream>(std::move(socket));
}

}  // namespace reprise
