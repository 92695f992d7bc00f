#pragma once

#include <memory>

#include "network/network_options.hpp"
#include "sessions/host.hpp"

namespace reprise {

/// Serves a Host on a TCP port and a Unix socket, all on the thread that calls `run`.
class Listener {
 public:
  /// Binds and listens, or throws Error. Without a token it listens only on loopback.
  Listener(NetworkOptions options, bool has_token);
  ~Listener();

  /// As it was bound: a numeric host, and a real port in place of 0.
  Address address() const;
  bool is_loopback() const;

  /// From now on SIGINT and SIGTERM act as `stop`, and SIGHUP reads the certificate again.
  void heed_signals();
  /// Returns after `stop`, with the clients told and their sessions gone. Call it once.
  void run(Host& host);
  /// May be called from any thread.
  void stop();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace reprise
