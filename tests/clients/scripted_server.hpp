// Servers that follow a script.
#pragma once

#include <functional>
#include <thread>

#include "server/support/raw_socket.hpp"

namespace reprise {

inline WireBytes reply_frame(std::uint64_t id, const std::string& outcome) {
  return from_json<protocol::Reply>(R"({"id": )" + std::to_string(id) + ", " + outcome + "}");
}

/// Binds the socket to a free loopback port, and returns the address.
inline std::string bind_to_free_port(int descriptor) {
  sockaddr_in endpoint = loopback_endpoint(0);
  socklen_t size = sizeof endpoint;
  auto* generic = reinterpret_cast<sockaddr*>(&endpoint);
  if (bind(descriptor, generic, size) != 0 || getsockname(descriptor, generic, &size) != 0) {
    throw std::runtime_error("cannot bind");
  }
  return "127.0.0.1:" + std::to_string(ntohs(endpoint.sin_port));
}

/// Accepts one client on a free loopback port for each script, and plays the script to it.
class ScriptedServer {
 public:
  using Script = std::function<void(RawSocket&)>;

  explicit ScriptedServer(const Script& script) : ScriptedServer(std::vector{script}) {}
  explicit ScriptedServer(const std::vector<Script>& scripts) {
    address = bind_to_free_port(listening_);
    if (listen(listening_, 1) != 0) throw std::runtime_error("cannot listen");
    thread_ = std::thread([this, scripts] {
      for (const Script& script : scripts) {
        RawSocket client(accept(listening_, nullptr, nullptr));
        script(client);
      }
    });
  }
  ~ScriptedServer() {
    thread_.join();
    close(listening_);
  }

  std::string address;

 private:
  int listening_ = socket(AF_INET, SOCK_STREAM, 0);
  std::thread thread_;
};

inline void welcome(RawSocket& client, std::uint32_t max_frame_bytes = 1 << 24) {
  client.next_frame();
  client.send(magic_bytes() +
              reply_frame(1, R"("welcome": {"simulation_revision": 42, "max_frame_bytes": )" +
                                 std::to_string(max_frame_bytes) + "}"));
}

/// Answers each request with the next of `replies`, and then waits for the client to leave.
inline std::function<void(RawSocket&)> answering(const std::vector<WireBytes>& replies) {
  return [replies](RawSocket& client) {
    welcome(client);
    for (const WireBytes& reply : replies) {
      client.next_frame();
      client.send(reply);
    }
    while (client.next_frame()) continue;
  };
}

}  // namespace reprise
