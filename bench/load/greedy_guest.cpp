#include "greedy_guest.hpp"

#include <cstdio>
#include <nlohmann/json.hpp>

namespace reprise {
namespace {

/// Connections hang up at most this late.
constexpr int poll_timeout_ms = 10;

class GreedyGuest {
 public:
  explicit GreedyGuest(std::uint16_t port) : port_(port) {}

  /// The workloads must outlive the guest.
  void add(const std::vector<Workload>& workloads) {
    for (const Workload& workload : workloads) {
      for (std::size_t i = 0; i < workload.connections; ++i) {
        slots_.push_back({&workload, &tallies_[workload.name], nullptr});
      }
    }
  }

  /// Serves the connections, and replaces those that end, until standard input can be read.
  void run() {
    std::vector<pollfd> watched(slots_.size() + 1, {STDIN_FILENO, POLLIN, 0});
    while (watched.back().revents == 0) {
      for (std::size_t i = 0; i < slots_.size(); ++i) {
        Slot& slot = slots_[i];
        if (!slot.connection && server_listens_) connect(slot);
        watched[i] = slot.connection ? slot.connection->wanted_events() : pollfd{-1, 0, 0};
      }
      require_call(poll(watched.data(), watched.size(), poll_timeout_ms) >= 0, "poll");
      const auto now = GuestConnection::Clock::now();
      for (std::size_t i = 0; i < slots_.size(); ++i) {
        auto& connection = slots_[i].connection;
        if (connection && !connection->serve(watched[i].revents, now)) connection.reset();
      }
    }
  }

  void print_tallies() const {
    nlohmann::json all = nlohmann::json::object();
    for (const auto& [name, tally] : tallies_) {
      nlohmann::json refusals = nlohmann::json::object();
      for (const auto& [kind, example] : tally.refusals) refusals[example.first] = example.second;
      all[name] = {{"admitted", tally.admitted},
                   {"sent_bytes", tally.sent_bytes},
                   {"answered", tally.answered},
                   {"left_unread", tally.left_unread},
                   {"refusals", refusals}};
    }
    std::puts(all.dump().c_str());
  }

 private:
  struct Slot {
    const Workload* workload;
    WorkloadTally* tally;
    std::unique_ptr<GuestConnection> connection;
  };

  void connect(Slot& slot) {
    try {
      slot.connection = std::make_unique<GuestConnection>(port_, *slot.workload, *slot.tally);
    } catch (const std::system_error& error) {
      // Once the server has left its port, another program may take it.
      if (error.code() == std::errc::connection_refused) {
        server_listens_ = false;
      } else if (error.code() != std::errc::connection_reset &&
                 error.code() != std::errc::broken_pipe) {
        throw;
      }
    }
  }

  std::uint16_t port_;
  bool server_listens_ = true;
  std::map<std::string, WorkloadTally> tallies_;
  std::vector<Slot> slots_;
};

bool take_input_byte() {
  char byte = 0;
  return read(STDIN_FILENO, &byte, 1) == 1;
}

}  // namespace

void run_greedy_guest(std::uint16_t port, const GuestAccess& access) {
  const std::array phases = {greedy_workloads(access), filling_workloads(access)};
  std::puts("ready");
  std::fflush(stdout);
  GreedyGuest guest(port);
  for (const std::vector<Workload>& workloads : phases) {
    if (!take_input_byte()) break;
    guest.add(workloads);
    guest.run();
  }
  guest.print_tallies();
}

}  // namespace reprise
