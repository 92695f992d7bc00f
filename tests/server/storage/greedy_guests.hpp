// Spectators with one pass who ask for much, read little, leave frames unfinished and crowd in.
#pragma once

#include <list>
#include <random>

#include "server/storage/fault_counts.hpp"
#include "server/support/restartable_server.hpp"

namespace reprise {

class GreedyGuests {
 public:
  /// This world is not recorded, so it is made again after each restart.
  static constexpr const char* world = "w";

  static ServerLimits tight_limits() {
    return {.pass_connections = max_admitted, .guest_query_work = 2000, .pass_bytes = pass_bytes};
  }

  GreedyGuests(RestartableServer& server, std::mt19937_64& random, FaultCounts& counts)
      : server_(server), random_(random), counts_(counts) {}

  void act() {
    if (guests_.size() <= max_admitted && (guests_.empty() || random_() % 3 == 0)) return connect();
    const auto guest = std::next(guests_.begin(), static_cast<int>(random_() % guests_.size()));
    switch (random_() % 8) {
      case 0:
        read(*guest);
        if (guest->client.session.has_ended() || random_() % 4 == 0) guests_.erase(guest);
        break;
      case 1:
      case 2:
        send(*guest, request_frame(2, world, R"("step": {"ticks": 0, "queries": [{"cast_shape": {
          "translation": [0, -30, 0],
          "shape": {"position": [32, 0, 32], "box": {"half_extents": [32, 9, 32]}}}}]})"));
        break;
      case 3:
        if (!guest->is_inside_frame) send(*guest, size_prefix(900'000));
        guest->is_inside_frame = true;
        for (int i = 0; i < 12; ++i) send(*guest, WireBytes(piece_bytes));
        break;
      case 4:
        read(*guest);
        break;
      default:
        for (int i = 0; i < 3; ++i) send(*guest, request_frame(2, world, R"("save_snapshot": {})"));
    }
  }

  void check_budgets() const {
    const std::uint64_t used = server_.host->metrics().budgeted->used();
    // Each connection has an allowance, and a pass may go over by its last reply.
    const std::uint64_t most = pass_bytes + snapshot_bytes +
                               (max_admitted + 4) * (limits::max_exempt_frame_bytes + piece_bytes);
    if (used > most) require(false, std::to_string(used - most) + " bytes are over the budget");
  }

  void leave() { guests_.clear(); }

  /// Checks that everything is given back once every client has gone.
  void leave_and_check() {
    leave();
    server_.client.reset();
    server_.executor.pass(std::chrono::seconds(2));
    const std::uint64_t used = server_.host->metrics().budgeted->used();
    require(used == 0, std::to_string(used) + " bytes stay budgeted without a client");
  }

 private:
  static constexpr std::size_t max_admitted = 6;
  static constexpr std::uint64_t pass_bytes = 64 << 10;
  static constexpr std::uint64_t snapshot_bytes = 32 << 10;
  /// The most that the network hands over at once.
  static constexpr std::size_t piece_bytes = 8 << 10;

  struct Guest {
    explicit Guest(Host& host) : client(host, LocalClient::WithoutHandshake{}) {}
    LocalClient client;
    bool is_inside_frame = false;
  };

  void connect() {
    if (!server_.host->find(world)) {
      server_.client->ask_with(rough_ground(65));
      token_ = server_.client->invite("spectator");
    }
    send(guests_.emplace_back(*server_.host), opening_bytes(R"("token": )" + quote_json(token_)));
  }

  /// As the network layer does, this reads nothing from a client that has no room.
  static void send(Guest& guest, const WireBytes& bytes) {
    Session& session = guest.client.session;
    if (session.run() != Session::Need::Input && !session.has_room_for_input()) return;
    session.receive(bytes);
    session.run();
  }

  void read(Guest& guest) {
    for (const protocol::ReplyT& reply : guest.client.take_replies()) {
      const std::string message = message_of(reply);
      require(!verdict(reply).starts_with("Internal"), message);
      counts_["refusals of bytes"] += message.find("--max-pass-bytes") != std::string::npos;
      counts_["refusals of work"] += message.find("--max-guest-query-work") != std::string::npos;
      counts_["refusals of connections"] += message.find("connections") != std::string::npos &&
                                            message.find("bytes") == std::string::npos;
    }
  }

  RestartableServer& server_;
  std::mt19937_64& random_;
  FaultCounts& counts_;
  std::string token_;
  std::list<Guest> guests_;
};

}  // namespace reprise
