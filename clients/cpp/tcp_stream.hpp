#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "reprise/protocol/address.hpp"

namespace reprise {

/// A TCP connection whose calls block until a deadline. Failures throw Error with the code Io,
/// and the stream must not be used afterwards.
class TcpStream {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  using Sink = std::function<void(std::span<const std::uint8_t>)>;

  /// Whatever arrives during `write` or `read_some` goes to `sink`, which may throw.
  TcpStream(const Address& address, Deadline deadline, Sink sink);
  ~TcpStream();

  /// Reads while it writes, so a peer that waits for us to read cannot block it.
  void write(std::span<const std::uint8_t> bytes, Deadline deadline);
  /// Returns once some bytes have gone to the sink.
  void read_some(Deadline deadline);

 private:
  struct Socket;
  std::unique_ptr<Socket> socket_;
};

}  // namespace reprise
