#include "network/acceptors.hpp"

#include <netinet/tcp.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <cstring>

#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

using Tcp = boost::asio::ip::tcp;

/// A client that vanishes without closing is noticed after this silence and the unanswered probes.
constexpr int keep_alive_idle_s = 60;
constexpr int keep_alive_interval_s = 10;
/// What the kernel holds unsent can no longer be coalesced, and a slow reader must wade through it.
constexpr int kernel_unsent_bytes = 128 << 10;

Tcp::endpoint as_tcp(const Socket::endpoint_type& endpoint) {
  Tcp::endpoint tcp;
  tcp.resize(endpoint.size());
  std::memcpy(tcp.data(), endpoint.data(), endpoint.size());
  return tcp;
}

Error listening_failure(const std::string& place, const std::string& cause) {
  return {ErrorCode::Io, "", "cannot listen on " + printable(place) + ": " + cause};
}

void remove_if_abandoned(boost::asio::io_context& loop, const std::filesystem::path& path,
                         const Socket::endpoint_type& endpoint) {
  const std::filesystem::file_status found = symlink_status(path);
  if (!exists(found)) return;
  if (!is_socket(found)) throw listening_failure(path.string(), "it exists and is not a socket");
  Socket probe(loop, endpoint.protocol());
  probe.non_blocking(true);
  const auto size = static_cast<socklen_t>(endpoint.size());
  if (connect(probe.native_handle(), endpoint.data(), size) == 0 || errno != ECONNREFUSED) {
    throw listening_failure(path.string(), "another program listens there");
  }
  remove(path);
}

}  // namespace

Acceptor listen_on_tcp(boost::asio::io_context& loop, const Address& address, bool has_token) {
  try {
    const Socket::endpoint_type endpoint =
        Tcp::resolver(loop)
            .resolve(address.host, std::to_string(address.port), Tcp::resolver::numeric_service)
            .begin()
            ->endpoint();
    if (!has_token && !is_loopback_endpoint(endpoint)) {
      throw Error(ErrorCode::Denied, "--listen",
                  printable(format_address(address)) +
                      " is not loopback, so it needs a token: give --token-file, or REPRISE_TOKEN");
    }
    return {loop, endpoint};
  } catch (const boost::system::system_error& error) {
    throw listening_failure(format_address(address), error.code().message());
  }
}

Acceptor listen_on_unix_socket(boost::asio::io_context& loop, const std::filesystem::path& path) {
  using std::filesystem::perms;
  try {
    const Socket::endpoint_type endpoint =
        boost::asio::local::stream_protocol::endpoint(path.string());
    remove_if_abandoned(loop, path, endpoint);
    Acceptor acceptor(loop, endpoint.protocol());
    acceptor.bind(endpoint);
    // Nobody can connect before `listen`.
    permissions(path, perms::owner_read | perms::owner_write);
    acceptor.listen();
    return acceptor;
  } catch (const boost::system::system_error& error) {
    throw listening_failure(path.string(), error.code().message());
  } catch (const std::filesystem::filesystem_error& error) {
    throw listening_failure(path.string(), error.code().message());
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
