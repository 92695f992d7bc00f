// The clients of bench/serve, for a server on a loopback port.
//
//   bench-load PORT round-trips COUNT        single steps of an empty world, beside a bare echo
//   bench-load PORT watch CONNECTIONS WORLD...   subscribers, until standard input closes
//   bench-load PORT greedy SMALL_WORLD LARGE_WORLD PASS...   a guest who takes all that it can

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "bare_client.hpp"
#include "greedy_guest.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/wire_generated.h"
#include "requests.hpp"

namespace reprise {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// The echo and the server take turns, so that a slow spell of the machine falls on both.
constexpr std::size_t turns = 20;
/// What Nagle's algorithm and delayed acknowledgements cost when they meet.
constexpr Seconds stall{0.040};
/// Of the light subscribers: so many never read, and each second so many make a new connection.
constexpr std::size_t stalled_watchers = 4;
constexpr std::size_t reconnections_per_s = 20;

const protocol::Reply& accepted(const LoadBytes& frame) {
  const auto& reply = check_message<protocol::Reply>(frame);
  if (reply.outcome_as_Failure() != nullptr) throw std::runtime_error(to_json(reply));
  return reply;
}

std::unique_ptr<BareClient> greet(std::uint16_t port) {
  auto client = std::make_unique<BareClient>(port);
  accepted(client->exchange(hello_bytes()));
  return client;
}

/// Starts a process that returns the bytes of one connection, and gives its port.
std::uint16_t start_echo() {
  const int listening = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in endpoint = loopback_port(0);
  socklen_t size = sizeof endpoint;
  auto* generic = reinterpret_cast<sockaddr*>(&endpoint);
  require_call(bind(listening, generic, size) == 0 && listen(listening, 1) == 0 &&
                   getsockname(listening, generic, &size) == 0,
               "listen");
  const pid_t child = fork();
  require_call(child >= 0, "fork");
  if (child == 0) {
    const int peer = accept(listening, nullptr, nullptr);
    send_without_delay(peer);
    std::array<std::uint8_t, 4096> chunk{};
    for (ssize_t count = 0; (count = recv(peer, chunk.data(), chunk.size(), 0)) > 0;) {
      send(peer, chunk.data(), static_cast<std::size_t>(count), MSG_NOSIGNAL);
    }
    _exit(0);
  }
  close(listening);
  return ntohs(endpoint.sin_port);
}

struct RoundTrips {
  /// Returns the last reply.
  LoadBytes run(BareClient& client, const LoadBytes& frame, std::size_t count) {
    LoadBytes reply;
    for (Clock::time_point before = Clock::now(); count > 0; --count) {
      reply = client.exchange(frame);
      const Clock::time_point after = Clock::now();
      times.emplace_back(after - std::exchange(before, after));
    }
    return reply;
  }

  void print(const char* name) {
    std::ranges::sort(times);
    Seconds total{};
    for (const Seconds time : times) total += time;
    std::printf(
        R"("%s": {"count": %zu, "per_s": %.0f, "p99_us": %.1f, "worst_ms": %.2f, "stalls": %td})",
        name, times.size(), static_cast<double>(times.size()) / total.count(),
        times[times.size() * 99 / 100].count() * 1e6, times.back().count() * 1e3,
        times.end() - std::ranges::lower_bound(times, stall));
  }

  std::vector<Seconds> times;
};

void measure_round_trips(std::uint16_t port, std::size_t count) {
  const std::size_t per_turn = std::max<std::size_t>(count / turns, 1);
  RoundTrips echoes;
  RoundTrips steps;
  {
    BareClient echo(start_echo());
    const auto server = greet(port);
    accepted(server->exchange(request_bytes("empty", R"("create_world": {})")));
    const LoadBytes step = request_bytes("empty", R"("step": {})");
    for (std::size_t turn = 1; turn <= turns; ++turn) {
      echoes.run(echo, step, per_turn);
      const LoadBytes last = steps.run(*server, step, per_turn);
      if (accepted(last).outcome_as_StepResult()->tick() != turn * per_turn) {
        throw std::runtime_error("not every request made a tick");
      }
    }
  }
  wait(nullptr);
  std::printf("{");
  echoes.print("echo");
  std::printf(", ");
  steps.print("steps");
  std::printf("}\n");
}

/// The first connection to each world takes everything. Any others are light: they take a hash each
/// second, but for those that stall, which ask for everything and never read.
void watch(std::uint16_t port, std::size_t connections, const std::vector<std::string>& worlds) {
  const std::size_t first_light = worlds.size() + stalled_watchers;
  std::vector<std::unique_ptr<BareClient>> clients(connections);
  std::vector<pollfd> watched(connections + 1, {STDIN_FILENO, POLLIN, 0});
  const auto subscribe = [&](std::size_t i) {
    const char* light = R"("subscribe": {"every": 60, "with_bodies": false, "with_events": false})";
    clients[i] = greet(port);
    accepted(clients[i]->exchange(
        request_bytes(worlds[i % worlds.size()], i < first_light ? R"("subscribe": {})" : light)));
    const bool stalls = i >= worlds.size() && i < first_light;
    watched[i] = {stalls ? -1 : clients[i]->descriptor(), POLLIN, 0};
  };
  for (std::size_t i = 0; i < connections; ++i) subscribe(i);
  std::printf("watching\n");
  std::fflush(stdout);

  std::size_t reconnections = 0;
  const Clock::time_point start = Clock::now();
  while (watched.back().revents == 0) {
    require_call(poll(watched.data(), watched.size(), -1) > 0, "poll");
    for (std::size_t i = 0; i < connections; ++i) {
      if (watched[i].revents != 0) clients[i]->read();
    }
    const double due = Seconds(Clock::now() - start).count() * reconnections_per_s;
    if (connections > first_light && static_cast<double>(reconnections) < due) {
      subscribe(first_light + reconnections++ % (connections - first_light));
    }
  }
}

void run_load(const std::vector<std::string>& words) {
  if (words.size() >= 3) {
    const auto port = static_cast<std::uint16_t>(std::stoul(words[0]));
    if (words[1] == "greedy" && words.size() > 7) {
      return run_greedy_guest(
          port,
          {words[2], words[3], words[4], words[5], words[6], {words.begin() + 7, words.end()}});
    }
    const std::size_t count = std::stoul(words[2]);
    if (words[1] == "round-trips" && words.size() == 3) return measure_round_trips(port, count);
    if (words[1] == "watch" && words.size() > 3) {
      return watch(port, count, {words.begin() + 3, words.end()});
    }
  }
  throw std::runtime_error(
      "expected PORT round-trips COUNT, PORT watch CONNECTIONS WORLD..., "
      "or PORT greedy SMALL_WORLD LARGE_WORLD PASS...");
}

}  // namespace
}  // namespace reprise

int main(int argc, char** argv) {
  try {
    reprise::run_load({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench-load: %s\n", error.what());
    return 2;
  }
}
