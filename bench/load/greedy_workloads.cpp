#include "greedy_workloads.hpp"

#include <algorithm>
#include <numeric>

#include "reprise/client_answers.hpp"
#include "reprise/world.hpp"
#include "requests.hpp"
#include "rollback/messages.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ReplyHandler = decltype(Workload::on_reply);

/// The most queries that a server takes in a guest's request.
constexpr std::size_t casts_per_request = 1024;
/// A flood keeps this many requests on their way, so that the server never waits for the next.
constexpr std::size_t flood_depth = 64;
/// The bodies of the largest false state, which then nearly fills a guest's frame.
constexpr std::size_t most_false_bodies = 24'000;

SharedFrame shared_request(const std::string& world, const std::string& operation) {
  return std::make_shared<LoadBytes>(request_bytes(world, operation));
}

template <class Operation>
SharedFrame packed_request(const std::string& world, Operation operation) {
  protocol::RequestT request;
  request.id = 1;
  request.world = world;
  request.operation.Set(std::move(operation));
  const flatbuffers::DetachedBuffer frame = pack_frame(request);
  return std::make_shared<LoadBytes>(frame.data(), frame.data() + frame.size());
}

/// Sends the request `depth` times, and once more for each answer or refusal.
ReplyHandler repeating(SharedFrame frame, std::size_t depth = 1) {
  return [request = std::move(frame), depth](GuestConnection& guest, const protocol::Reply& reply) {
    if (detail::is_push(reply.outcome_type())) return;
    const std::size_t count = reply.outcome_as_Welcome() != nullptr ? depth : 1;
    for (std::size_t i = 0; i < count; ++i) guest.send(request);
  };
}

/// Each cast is of a box that holds all of the height field, so that no triangle is left out.
SharedFrame wide_casts(const std::string& world) {
  std::string queries;
  for (std::size_t i = 0; i < casts_per_request; ++i) {
    queries += i == 0 ? "" : ",";
    queries += R"({"cast_shape": {"shape": {"box": {"half_extents": [128, 9, 128]},
                   "position": [128, 0, 128]}, "translation": [0, -20, 0]}})";
  }
  return shared_request(world, R"("step": {"ticks": 0, "queries": [)" + queries + "]}");
}

/// Sends all but the last byte of the largest frame that a guest may send.
ReplyHandler never_finishing_a_frame() {
  auto bytes = std::make_shared<LoadBytes>(limits::max_guest_frame_bytes - 1);
  flatbuffers::WriteScalar<std::uint32_t>(bytes->data(),
                                          limits::max_guest_frame_bytes - sizeof(std::uint32_t));
  return [bytes](GuestConnection& guest, const protocol::Reply& reply) {
    if (reply.outcome_as_Welcome() != nullptr) guest.send(bytes);
  };
}

SharedFrame subscription_with_largest_filter(const std::string& world) {
  protocol::SubscribeT subscribe;
  subscribe.bodies.resize(limits::max_subscribed_bodies);
  std::iota(subscribe.bodies.rbegin(), subscribe.bodies.rend(), 1);
  return packed_request(world, std::move(subscribe));
}

/// Returns sound snapshots of worlds that the server does not have, each a quarter of the last.
std::vector<LoadBytes> false_states() {
  std::vector<LoadBytes> states;
  for (std::size_t count = most_false_bodies; count > 0; count /= 4) {
    std::string bodies;
    for (std::size_t id = 1; id <= count; ++id) {
      const std::string number = std::to_string(id);
      bodies.append(id == 1 ? "" : ",").append(R"({"id": )").append(number);
      bodies.append(R"(, "type": "static", "position": [0, 0, )").append(number);
      bodies.append(R"(], "shapes": [{"box": {"half_extents": [0.4, 0.4, 0.4]}}]})");
    }
    const LoadBytes scene = from_json<protocol::Scene>(R"({"bodies": [)" + bodies + "]}");
    states.push_back(
        World::from_scene(*flatbuffers::GetSizePrefixedRoot<protocol::Scene>(scene.data()))
            .snapshot());
  }
  return states;
}

/// Joins a match, reports a wrong hash, offers ever smaller states until one is taken, and hangs
/// up.
class FalseDesyncs {
 public:
  FalseDesyncs(std::string world, std::shared_ptr<const std::vector<LoadBytes>> states)
      : world_(std::move(world)), states_(std::move(states)) {}

  void operator()(GuestConnection& guest, const protocol::Reply& reply) const {
    if (const auto* push = reply.outcome_as_MatchMessages()) return on_messages(guest, *push);
    if (detail::is_push(reply.outcome_type())) return;
    const bool has_failed = reply.outcome_as_Failure() != nullptr;
    if (guest.stage == Joining) {
      const auto* welcome = reply.outcome_as_MatchWelcome();
      if (welcome == nullptr)
        return guest.send(shared_request(world_, R"("join_match": {"player": 0})"));
      guest.stage = Joined;
      guest.tick = welcome->host_tick();
    } else if (guest.stage == Lying && !has_failed) {
      guest.stage = Lied;
    } else if (guest.stage >= Offering && has_failed &&
               guest.stage + 1 < Offering + states_->size()) {
      offer(guest, guest.stage + 1);
    } else {
      guest.hang_up();
    }
  }

 private:
  /// Each stage from Offering on stands for one of the states.
  enum Stage : std::uint8_t { Joining, Joined, Lying, Lied, Offering };

  void on_messages(GuestConnection& guest, const protocol::MatchMessages& push) const {
    if (flatbuffers::VectorLength(push.messages()) == 0) return;
    const auto& bytes = *push.messages()->Get(0)->bytes();
    const HostMessage host = decode_host_message({bytes.data(), bytes.size()});
    if (guest.stage == Joined && host.confirmed_tick > guest.tick) {
      protocol::ExchangeT exchange;
      exchange.messages.emplace_back(std::make_unique<protocol::MatchMessageT>())->bytes =
          encode_message(PeerMessage{
              .peer = host.peer, .frame = 1, .checks = {{.tick = host.confirmed_tick}}});
      guest.stage = Lying;
      guest.send(packed_request(world_, std::move(exchange)));
    } else if (guest.stage == Lied && host.wanted_tick != 0) {
      guest.tick = host.wanted_tick;
      offer(guest, Offering);
    }
  }

  void offer(GuestConnection& guest, std::uint64_t stage) const {
    guest.stage = stage;
    protocol::ReportStateT report;
    report.tick = guest.tick;
    report.snapshot = (*states_)[stage - Offering];
    guest.send(packed_request(world_, std::move(report)));
  }

  std::string world_;
  std::shared_ptr<const std::vector<LoadBytes>> states_;
};

/// Enters the match, and then sends inputs as far ahead as the server takes them.
ReplyHandler flooding_with_inputs(const std::string& world) {
  return [enter = shared_request(world, R"("enter_match": {})"),
          flood = repeating(shared_request(world, R"("send_input": {"held": [1]})"), flood_depth)](
             GuestConnection& guest, const protocol::Reply& reply) {
    if (reply.outcome_as_Welcome() != nullptr) guest.send(enter);
    flood(guest, reply);
  };
}

}  // namespace

std::vector<Workload> greedy_workloads(const GuestAccess& access) {
  const std::string &small = access.small_world, &large = access.large_world;
  const SharedFrame casts = wide_casts(large);
  const auto states = std::make_shared<const std::vector<LoadBytes>>(false_states());
  const auto asking = [](const std::string& world, const char* operation, std::size_t depth = 1) {
    return repeating(shared_request(world, operation), depth);
  };
  // Workloads of one name share a tally.
  return {
      {"wide casts", access.large_spectator, 4, 5s, false, repeating(casts)},
      {"wide casts, hanging up", access.large_spectator, 4, 100ms, false, repeating(casts)},
      {"unread snapshots and joins", access.large_spectator, 100, 5s, true,
       asking(large, R"("save_snapshot": {})")},
      {"unread snapshots and joins", access.large_spectator, 100, 7s, true,
       asking(large, R"("join_match": {})")},
      {"unfinished frames", access.small_spectator, 64, 10s, false, never_finishing_a_frame()},
      {"large filters", access.small_player, 32, 5s, false,
       repeating(subscription_with_largest_filter(small))},
      {"false desyncs", access.small_player, 2, 5s, false, FalseDesyncs(small, states)},
      {"flood of reads", access.small_spectator, 8, 5s, false,
       asking(small, R"("read_state": {"bodies": [1]})", flood_depth)},
      {"flood of inputs", access.small_player, 2, 5s, false, flooding_with_inputs(small)},
  };
}

std::vector<Workload> filling_workloads(const GuestAccess& access) {
  std::vector<Workload> workloads;
  workloads.reserve(access.spare_passes.size());
  for (const std::string& pass : access.spare_passes) {
    workloads.push_back({.name = "idle connections",
                         .pass = pass,
                         .connections = limits::max_pass_connections,
                         .on_reply = [](GuestConnection&, const protocol::Reply&) {}});
  }
  return workloads;
}

}  // namespace reprise
