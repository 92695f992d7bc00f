#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "reprise/error.hpp"
#include "reprise/protocol/address.hpp"

namespace reprise {

/// A connection over TCP, TLS or a Unix socket, whose calls block until a deadline. Failures throw
/// Error with the code Io, and the socket must not be used afterwards.
class ClientSocket {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  using Sink = std::function<void(std::span<const std::uint8_t>)>;

  /// A server on TCP.
  struct Target {
    Address address;
    bool uses_tls = false;
    /// The certificates to trust, in PEM. Without it, the system's are trusted.
    std::filesystem::path ca_file;
    /// If it is set, it is asked often during each wait, and the wait fails once it returns true.
    std::function<bool()> is_abandoned;
  };

  /// `address` and `ca_file` are as Client takes them. Whatever arrives during `write` or
  /// `read_some` goes to `sink`, which may throw.
  ClientSocket(std::string_view address, const std::filesystem::path& ca_file, Deadline deadline,
               Sink sink);
  ClientSocket(const Target& target, Deadline deadline, Sink sink);
  ~ClientSocket();

  /// Reads while it writes, so that a server which waits for its replies to be read cannot block
  /// it.
  void write(std::span<const std::uint8_t> bytes, Deadline deadline);
  /// Returns whether some bytes went to the sink. With a deadline that has passed it does not wait.
  bool read_some(Deadline deadline);

  /// Returns whether the failure of a call was that the server closed the connection.
  bool was_closed() const;
  Error timeout() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reprise
