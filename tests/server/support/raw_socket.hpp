#pragma once

#include <arpa/inet.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <stdexcept>
#include <string>

#include "reprise/limits.hpp"
#include "reprise/protocol/address.hpp"
#include "server/support/messages.hpp"

namespace reprise {

inline sockaddr_in loopback_endpoint(std::uint16_t port) {
  sockaddr_in endpoint{};
  endpoint.sin_family = AF_INET;
  endpoint.sin_port = htons(port);
  endpoint.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return endpoint;
}

/// Throws rather than let a test hang.
inline void await_readable(int descriptor) {
  constexpr int patience_ms = 300'000;
  pollfd watch{descriptor, POLLIN, 0};
  if (poll(&watch, 1, patience_ms) != 1) throw std::runtime_error("nothing arrived");
}

/// One end of a loopback connection that sends whatever bytes it is given.
class RawSocket {
 public:
  explicit RawSocket(int descriptor) : descriptor_(descriptor) {}
  explicit RawSocket(const std::string& address)
      : descriptor_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in endpoint = loopback_endpoint(parse_address(address).port);
    if (connect(descriptor_, reinterpret_cast<const sockaddr*>(&endpoint), sizeof endpoint) != 0) {
      throw std::runtime_error("cannot connect to " + address);
    }
  }
  ~RawSocket() { close(descriptor_); }
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;

  void send(const WireBytes& bytes) const {
    if (::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) !=
        static_cast<ssize_t>(bytes.size())) {
      throw std::runtime_error("cannot send");
    }
  }

  void close_output() const { shutdown(descriptor_, SHUT_WR); }

  /// None once the peer has closed.
  std::optional<WireBytes> next_frame() {
    while (true) {
      if (auto frame = reader_.next(limits::max_frame_bytes)) return frame;
      await_readable(descriptor_);
      std::array<std::uint8_t, 65536> chunk;
      const ssize_t size = recv(descriptor_, chunk.data(), chunk.size(), 0);
      if (size <= 0) return std::nullopt;
      reader_.append({chunk.data(), static_cast<std::size_t>(size)});
    }
  }

  /// The verdict of the next reply, or "closed".
  std::string next_verdict() {
    const std::optional<WireBytes> frame = next_frame();
    return frame ? verdict(unpack_reply(*frame)) : "closed";
  }

 private:
  int descriptor_;
  FrameReader reader_;
};

}  // namespace reprise
