#pragma once

#include <memory>

#include "host.hpp"
#include "reprise/protocol/address.hpp"

namespace reprise {

/// Serves a Host on a TCP port, all on the thread that calls `run`.
class Listener {
 public:
  /// Binds and listens, or throws Error. The host must outlive it.
  Listener(Host& host, const Address& address);
  ~Listener();

  /// As it was bound: a numeric host, and a real port in place of 0.
  Address address() const;
  bool is_loopback() const;

  /// From now on SIGINT and SIGTERM act as `stop`.
  void stop_on_signals();
  /// Returns after `stop`, with the recordings finished and the clients told.
  void run();
  /// May be called from any thread.
  void stop();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace reprise
