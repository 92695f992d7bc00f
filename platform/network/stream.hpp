#pragma once

#include <boost/system/error_code.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace reprise {

/// An asynchronous byte stream to one peer. Streams stack: WebSocket over TLS over a
/// socket. Being virtual rather than templates, each layer is compiled once.
///
/// One read and one write may be under way at a time. `done` is called later, on the event loop,
/// and must keep the stream and the bytes alive.
class Stream {
 public:
  using Status = boost::system::error_code;
  using Done = std::function<void(Status, std::size_t)>;

  virtual ~Stream() = default;

  /// Reads at least one byte. The end of the input is reported as a failure.
  virtual void read_some(std::span<std::uint8_t> bytes, Done done) = 0;
  /// Writes all the bytes.
  virtual void write(std::span<const std::uint8_t> bytes, Done done) = 0;
  /// Writes what it can without the event loop, perhaps nothing, and returns how much. Any thread
  /// may call it, while the stream is open and no other write is under way.
  virtual std::size_t try_write(std::span<const std::uint8_t>) { return 0; }
  /// Tells the peer that nothing more will come.
  virtual void finish(Done done) = 0;
  /// Closes the socket, which fails whatever is under way.
  virtual void close() = 0;
};

}  // namespace reprise
