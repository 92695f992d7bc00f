#include "match_requests.hpp"

#include <string>
#include <vector>

#include "in_field.hpp"
#include "reply_size.hpp"

namespace reprise {
namespace {

std::span<const std::uint8_t> span_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
  if (bytes == nullptr) return {};
  return {bytes->data(), bytes->size()};
}

void join_match(HostedWorld& hosted, const Call& call, const protocol::JoinMatch& request) {
  const Id player = acting_player(call.grant(), request.player());
  HostedMatch& match = hosted.match();
  hosted.require_unstalled();
  std::vector<std::uint64_t> known;
  if (const auto* given = request.known_geometry()) known.assign(given->begin(), given->end());
  const protocol::MatchWelcomeT welcome = match.connect(call.outbox(), call.id(), player, known);

  std::size_t bytes = welcome.snapshot.size() + welcome.facts.size();
  for (const auto& geometry : welcome.geometry) {
    bytes += geometry->bytes.size() + reply_size::geometry_entry_bytes;
  }
  try {
    reply_size::check(bytes, hosted.host().options().limits.frame_bytes,
                      "load the level first, and name its geometry as known");
  } catch (const Error&) {
    match.disconnect(*call.outbox());
    throw;
  }
  hosted.publish();
  call.answer(welcome);
}

void exchange(HostedWorld& hosted, const Call& call, const protocol::Exchange& request) {
  HostedMatch& match = hosted.match();
  const std::uint64_t peer = match.peer_of(*call.outbox());
  const std::size_t count = flatbuffers::VectorLength(request.messages());
  if (count > limits::max_messages_per_exchange) {
    throw Error(ErrorCode::LimitExceeded, "messages",
                "one request takes at most " + std::to_string(limits::max_messages_per_exchange));
  }
  for (flatbuffers::uoffset_t i = 0; i < count; ++i) {
    in_field("messages",
             [&] { match.match().receive(peer, span_of(request.messages()->Get(i)->bytes())); });
  }
  hosted.catch_up_match(call.outbox().get());
}

protocol::InputReceiptT send_input(HostedWorld& hosted, const Call& call,
                                   const protocol::SendInput& request) {
  const Id player = acting_player(call.grant(), request.player());
  Match& match = hosted.match().match();
  const auto held = span_of(request.held());
  const auto once = span_of(request.once());
  const PlayerInput input{{held.begin(), held.end()}, {once.begin(), once.end()}};
  protocol::InputReceiptT receipt;
  receipt.accepted =
      match.add_input(player, request.tick().value_or(match.next_input_tick(player)), input);
  receipt.next_input_tick = match.next_input_tick(player);
  receipt.ticks_ahead = match.ticks_ahead(player);
  hosted.catch_up_match(nullptr);
  receipt.tick = hosted.world().tick();
  receipt.confirmed_tick = hosted.confirmed_tick();
  return receipt;
}

void remove_from_match(HostedWorld& hosted, const Call& call, const protocol::LeaveMatch& request) {
  const Id player = acting_player(call.grant(), request.player());
  HostedMatch& match = hosted.match();
  if (player != 0) match.match().leave(player, request.tick());
  // An owner who removes a player may be following the match itself.
  if (call.grant().role != protocol::Role::Owner || player == 0 ||
      match.player_of(*call.outbox()) == player) {
    match.disconnect(*call.outbox());
  }
}

void schedule(HostedWorld& hosted, const protocol::Schedule& request) {
  protocol::ScheduleT asked;
  request.UnPackTo(&asked);
  protocol::BatchT batch;
  batch.commands = std::move(asked.commands);
  hosted.match().match().schedule(asked.tick, asked.sender, asked.sequence, batch);
}

/// Those that are answered by Done.
bool serve_quietly(HostedWorld& hosted, const Call& call) {
  const protocol::Request& request = call.request();
  if (const auto* messages = request.operation_as_Exchange()) {
    exchange(hosted, call, *messages);
  } else if (const auto* report = request.operation_as_ReportState()) {
    HostedMatch& match = hosted.match();
    match.match().receive_state(match.peer_of(*call.outbox()), report->tick(),
                                span_of(report->snapshot()));
    match.report_desyncs();
  } else if (const auto* enter = request.operation_as_EnterMatch()) {
    hosted.match().match().join(acting_player(call.grant(), enter->player()), enter->tick());
  } else if (const auto* leave = request.operation_as_LeaveMatch()) {
    remove_from_match(hosted, call, *leave);
  } else if (const auto* batch = request.operation_as_Schedule()) {
    schedule(hosted, *batch);
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool serve_match_request(HostedWorld& hosted, const Call& call) {
  const protocol::Request& request = call.request();
  if (const auto* join = request.operation_as_JoinMatch()) {
    join_match(hosted, call, *join);
  } else if (const auto* input = request.operation_as_SendInput()) {
    call.answer(send_input(hosted, call, *input));
  } else if (serve_quietly(hosted, call)) {
    if (!hosted.is_in_real_time()) hosted.publish();
    call.answer(protocol::DoneT());
  } else {
    return false;
  }
  return true;
}

}  // namespace reprise
