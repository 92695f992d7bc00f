#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <span>
#include <system_error>
#include <vector>

#include "reprise/limits.hpp"
#include "reprise/protocol/framing.hpp"

namespace reprise {

using LoadBytes = std::vector<std::uint8_t>;

inline void require_call(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

inline sockaddr_in loopback_port(std::uint16_t port) {
  sockaddr_in endpoint{};
  endpoint.sin_family = AF_INET;
  endpoint.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  endpoint.sin_port = htons(port);
  return endpoint;
}

inline void send_without_delay(int descriptor) {
  const int on = 1;
  require_call(setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0, "setsockopt");
}

/// A blocking socket on loopback that only cuts frames, so that the load costs next to nothing.
class BareClient {
 public:
  explicit BareClient(std::uint16_t port) : descriptor_(socket(AF_INET, SOCK_STREAM, 0)) {
    try {
      require_call(descriptor_ >= 0, "socket");
      const sockaddr_in endpoint = loopback_port(port);
      require_call(
          connect(descriptor_, reinterpret_cast<const sockaddr*>(&endpoint), sizeof endpoint) == 0,
          "connect");
      send_without_delay(descriptor_);
      send(connection_magic);
    } catch (...) {
      close(descriptor_);
      throw;
    }
  }
  ~BareClient() { close(descriptor_); }
  BareClient(const BareClient&) = delete;
  BareClient& operator=(const BareClient&) = delete;

  int descriptor() const { return descriptor_; }

  void send(std::span<const std::uint8_t> bytes) const {
    require_call(::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) ==
                     static_cast<ssize_t>(bytes.size()),
                 "send");
  }

  /// The bytes last until the next read of any client.
  std::span<const std::uint8_t> read() const {
    static std::array<std::uint8_t, 1 << 18> chunk;
    const ssize_t size = recv(descriptor_, chunk.data(), chunk.size(), 0);
    if (size == 0) errno = ECONNRESET;
    require_call(size > 0, "recv");
    return {chunk.data(), static_cast<std::size_t>(size)};
  }

  /// Sends a frame, and returns the next that arrives.
  LoadBytes exchange(const LoadBytes& frame) {
    send(frame);
    while (true) {
      if (auto reply = reader_.next(limits::max_frame_bytes)) return std::move(*reply);
      reader_.append(read());
    }
  }

 private:
  int descriptor_;
  FrameReader reader_;
};

}  // namespace reprise
