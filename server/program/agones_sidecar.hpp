// The calls of Agones's REST SDK that the server uses.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "reprise/protocol/address.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// What the server uses of its GameServer resource.
struct GameServer {
  /// The state as Agones names it, such as "Ready".
  std::string state;
  /// The node's address and port. The host is empty until the pod has been scheduled.
  Address address;
  /// The pod's own IP address, if Agones gives it.
  std::string pod_host;
  /// A text that changes with each allocation.
  std::string last_allocated;
  /// Whether it has the label `reprise-drain=true`.
  bool has_drain_label = false;
};

/// The GameServer's counter `matches`. Its capacity less its count is the number of free places.
struct MatchCounter {
  std::int64_t count = 0;
  std::int64_t capacity = 0;
};

/// The SDK server that runs beside this one, on loopback. Each call blocks briefly, and throws
/// Error if it fails.
class AgonesSidecar {
 public:
  /// Takes the port from $AGONES_SDK_HTTP_PORT. Throws Error.
  AgonesSidecar();

  void ready() const { call("POST", "/ready", "{}"); }
  void health() const { call("POST", "/health", "{}"); }
  void allocate() const { call("POST", "/allocate", "{}"); }
  void shutdown() const { call("POST", "/shutdown", "{}"); }
  GameServer read_game_server() const;
  MatchCounter read_counter() const;
  void set_counter(MatchCounter counter) const;
  /// Unlike setting the count, this keeps what an allocation adds at the same time.
  void add_to_counter(std::int64_t amount) const;

 private:
  /// Returns the body of the answer.
  std::string call(const char* method, const char* path, std::string body) const;

  std::uint16_t port_;
};

/// Waits until the sidecar answers and the GameServer has an address. Returns nothing if SIGINT or
/// SIGTERM comes first, and throws Error after two minutes.
std::optional<GameServer> await_game_server(const Log& log);

/// Fills in the addresses that the operator has not given. `port` is where the server listens.
void take_addresses(const GameServer& game_server, std::uint16_t port, FleetOptions& fleet);

}  // namespace reprise
