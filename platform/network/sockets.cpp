#include "platform/network/sockets.hpp"

#include <netinet/tcp.h>
#include <sys/socket.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <cstring>
#include <utility>

#include "platform/network/http_server.hpp"

namespace reprise {
namespace {

using Tcp = boost::asio::ip::tcp;

/// A client that vanishes without closing is noticed after this silence and the unanswered probes.
constexpr int keep_alive_idle_s = 60;
constexpr int keep_alive_interval_s = 10;
/// Updates that the kernel holds cannot be coalesced, so this bounds how far a slow reader lags.
constexpr int kernel_unsent_bytes = 128 << 10;

Tcp::endpoint as_tcp(const Socket::endpoint_type& endpoint) {
  Tcp::endpoint tcp;
  tcp.resize(endpoint.size());
  std::memcpy(tcp.data(), endpoint.data(), endpoint.size());
  return tcp;
}

void remove_if_stale(boost::asio::io_context& loop, const std::filesystem::path& path,
                     const Socket::endpoint_type& endpoint) {
  const std::filesystem::file_status found = symlink_status(path);
  if (!exists(found)) return;
  if (!is_socket(found)) throw ListenError(path.string(), "it exists and is not a socket");
  Socket probe(loop, endpoint.protocol());
  probe.non_blocking(true);
  const auto size = static_cast<socklen_t>(endpoint.size());
  if (connect(probe.native_handle(), endpoint.data(), size) == 0 || errno != ECONNREFUSED) {
    throw ListenError(path.string(), "another program listens there");
  }
  remove(path);
}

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

Acceptor listen_on_tcp(boost::asio::io_context& loop, const Address& address,
                       const std::optional<Error>& unless_loopback) {
  try {
    const Socket::endpoint_type endpoint =
        Tcp::resolver(loop)
            .resolve(address.host, std::to_string(address.port), Tcp::resolver::numeric_service)
            .begin()
            ->endpoint();
    if (unless_loopback && !is_loopback_endpoint(endpoint)) throw Error(*unless_loopback);
    return {loop, endpoint};
  } catch (const boost::system::system_error& error) {
    throw ListenError(format_address(address), error.code().message());
  }
}

Acceptor listen_on_unix_socket(boost::asio::io_context& loop, const std::filesystem::path& path) {
  using std::filesystem::perms;
  try {
    const Socket::endpoint_type endpoint =
        boost::asio::local::stream_protocol::endpoint(path.string());
    remove_if_stale(loop, path, endpoint);
    Acceptor acceptor(loop, endpoint.protocol());
    acceptor.bind(endpoint);
    // Nobody can connect before `listen`.
    permissions(path, perms::owner_read | perms::owner_write);
    acceptor.listen();
    return acceptor;
  } catch (const boost::system::system_error& error) {
    throw ListenError(path.string(), error.code().message());
  } catch (const std::filesystem::filesystem_error& error) {
    throw ListenError(path.string(), error.code().message());
  }
}

std::vector<Socket::endpoint_type> find_running_server(boost::asio::io_context& loop,
                                                       const Address& address) {
  try {
    std::vector<Socket::endpoint_type> endpoints;
    for (const auto& entry :
         Tcp::resolver(loop).resolve(address.host, std::to_string(address.port))) {
      endpoints.emplace_back(entry.endpoint());
    }
    Socket probe(loop);
    boost::asio::connect(probe, endpoints);
    return endpoints;
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorCode::Io, format_address(address),
                "cannot connect: " + error.code().message());
  }
}

Address tcp_address(const Socket::endpoint_type& endpoint) {
  const Tcp::endpoint tcp = as_tcp(endpoint);
  return {tcp.address().to_string(), tcp.port()};
}

bool is_loopback_endpoint(const Socket::endpoint_type& endpoint) {
  return as_tcp(endpoint).address().is_loopback();
}

void tune_tcp_socket(Socket& socket) {
  // These fail only on a socket that is already broken, which its first read reports.
  const auto set = [&](int level, int name, int value) {
    setsockopt(socket.native_handle(), level, name, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
#ifdef __linux__
  set(IPPROTO_TCP, TCP_KEEPIDLE, keep_alive_idle_s);
  set(IPPROTO_TCP, TCP_KEEPINTVL, keep_alive_interval_s);
  set(IPPROTO_TCP, TCP_NOTSENT_LOWAT, kernel_unsent_bytes);
#endif
}

}  // namespace reprise
