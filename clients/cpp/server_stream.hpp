#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "reprise/error.hpp"

namespace reprise {

/// A connection over TCP, TLS or a Unix socket, whose calls block until a deadline. Failures throw
/// Error with the code Io, and the stream must not be used afterwards.
class ServerStream {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  using Sink = std::function<void(std::span<const std::uint8_t>)>;

  /// `address` and `ca_file` are as Client takes them. Whatever arrives during `write` or
  /// `read_some` goes to `sink`, which may throw.
  ServerStream(std::string_view address, const std::filesystem::path& ca_file, Deadline deadline,
               Sink sink);
  ~ServerStream();

  /// Reads while it writes, so a peer that waits for us to read cannot block it.
  void write(std::span<const std::uint8_t> bytes, Deadline deadline);
  /// Whether some bytes went to the sink. With a deadline that has passed it does not wait.
  bool read_some(Deadline deadline);

  Error timeout() const;

 private:
  struct Socket;
  std::unique_ptr<Socket> socket_;
};

}  // namespace reprise
