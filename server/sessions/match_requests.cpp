#include <vector>

#include "reprise/protocol/text.hpp"
#include "sessions/world_requests.hpp"
#include "worlds/errors.hpp"
#include "worlds/reply_size.hpp"

namespace reprise {
namespace {

/// Has the match act on what has arrived, unless the next tick of a running step will.
void catch_up(WorldActor& actor, const Outbox* client) {
  if (!actor.requests.has_running_step()) actor.match.catch_up(client);
}

/// Lets the end of the call's pass withdraw what it sends for the player, and lets the match see
/// when that pass is throttled.
void note_acting_for(WorldActor& actor, const Call& call, Id player) {
  const std::shared_ptr<LivePass>& pass = call.grant().pass;
  if (!pass || player == 0) return;
  pass->players_acted_for.insert(player);
  if (pass->role == protocol::Role::Player) actor.match.get().watch_budget(player, pass->budget);
}

/// Tells a new peer why the match does not advance, if it does not.
void explain_halt(HostedWorld& hosted, const Call& call) {
  if (!hosted.tick_failure()) return;
  protocol::NoticeT notice;
  notice.kind = protocol::NoticeKind::TickFailed;
  notice.message = printable(*hosted.tick_failure());
  notice.info = std::make_unique<protocol::WorldInfoT>(hosted.published_info());
  call.outbox()->push(reply_frame(call.id(), notice));
}

/// A peer that has said nothing of revisions finds out for itself, when it loads the snapshot.
void require_predictable(const World& world, const Grant& grant) {
  const std::uint32_t newest = grant.newest_revision.value_or(world.revision());
  if (world.revision() <= newest) return;
  throw Error(ErrorCode::VersionMismatch, "",
              "the world has simulation revision " + std::to_string(world.revision()) +
                  ", and this client predicts none after " + std::to_string(newest) +
                  "; upgrade the client, or create the world in its revision");
}

void join_match(WorldActor& actor, const Call& call, const protocol::JoinMatch& request) {
  const Id player = acting_player(call.grant(), request.player());
  HostedMatch& match = actor.match.get();
  require_predictable(actor.hosted.world(), call.grant());
  if (request.rules() != nullptr) actor.match.require_rules(unpacked(*request.rules()));
  actor.hosted.require_changeable();
  std::vector<std::uint64_t> known;
  if (const auto* given = request.known_geometry()) known.assign(given->begin(), given->end());
  protocol::MatchWelcomeT welcome = match.connect(call.outbox(), call.id(), player, known);

  std::size_t bytes = welcome.snapshot.size() + welcome.facts.size();
  for (const auto& geometry : welcome.geometry) {
    bytes += geometry->bytes.size() + reply_size::geometry_entry_bytes;
  }
  try {
    reply_size::check(bytes, actor.host.options().limits.frame_bytes, call.budget(),
                      "load the level first, and name its geometry as known");
  } catch (const Error&) {
    match.disconnect(*call.outbox());
    throw;
  }
  note_acting_for(actor, call, player);
  if (const auto& rules = actor.hosted.store().file().rules)
    welcome.rules = std::make_unique<protocol::RulesIdentityT>(*rules);
  const std::set<Id>& awaited = actor.match.wait().awaited();
  welcome.waiting = awaited.size() > awaited.count(player);
  actor.hosted.publish();
  call.answer(welcome);
  actor.life.note_player(player);
  explain_halt(actor.hosted, call);
}

void exchange(WorldActor& actor, const Call& call, const protocol::Exchange& request) {
  HostedMatch& match = actor.match.get();
  const std::uint64_t peer = match.peer_of(*call.outbox());
  const std::size_t count = flatbuffers::VectorLength(request.messages());
  check_per_request("messages", count, limits::max_messages_per_exchange);
  for (flatbuffers::uoffset_t i = 0; i < count; ++i) {
    with_field_prefix("messages", [&] {
      match.match().receive(peer, span_of(request.messages()->Get(i)->bytes()));
    });
  }
  catch_up(actor, call.outbox().get());
}

protocol::InputReceiptT send_input(WorldActor& actor, const Call& call,
                                   const protocol::SendInput& request) {
  const Id player = acting_player(call.grant(), request.player());
  Match& match = actor.match.get().match();
  const auto held = span_of(request.held());
  const auto once = span_of(request.once());
  const PlayerInput input{{held.begin(), held.end()}, {once.begin(), once.end()}};
  protocol::InputReceiptT receipt;
  receipt.accepted =
      match.add_input(player, request.tick().value_or(match.next_input_tick(player)), input);
  note_acting_for(actor, call, player);
  actor.life.note_player(player);
  receipt.next_input_tick = match.next_input_tick(player);
  receipt.ticks_ahead = match.ticks_ahead(player);
  catch_up(actor, nullptr);
  if (!actor.hosted.clock().is_ticking()) actor.hosted.publish();
  receipt.tick = actor.hosted.world().tick();
  receipt.confirmed_tick = actor.hosted.confirmed_tick();
  return receipt;
}

void remove_from_match(WorldActor& actor, const Call& call, const protocol::LeaveMatch& request) {
  const Id player = acting_player(call.grant(), request.player());
  HostedMatch& match = actor.match.get();
  if (player != 0) match.match().leave(player, request.tick());
  if (match.player_of(*call.outbox()) != 0) actor.life.note_presence();
  if (request.tick()) note_acting_for(actor, call, player);
  // An owner who removes a player may be following the match itself.
  if (call.grant().role != protocol::Role::Owner || player == 0 ||
      match.player_of(*call.outbox()) == player) {
    match.disconnect(*call.outbox());
  }
}

void schedule(WorldActor& actor, const Call& call, const protocol::Schedule& request) {
  protocol::ScheduleT asked;
  request.UnPackTo(&asked);
  protocol::BatchT batch;
  batch.commands = std::move(asked.commands);
  const bool is_new =
      actor.match.get().match().schedule(asked.tick, asked.sender, asked.sequence, batch);
  if (!is_new || !call.grant().pass) return;
  auto& batches = call.grant().pass->scheduled_batches;
  batches.erase(batches.begin(),
                batches.lower_bound({actor.hosted.world().confirmed_tick(), 0, 0}));
  batches.emplace(asked.tick, asked.sender, asked.sequence);
}

/// Serves the request if it is one that Done answers, and returns whether it was.
bool serve_acknowledged_request(WorldActor& actor, const Call& call) {
  const protocol::Request& request = call.request();
  if (const auto* messages = request.operation_as_Exchange()) {
    exchange(actor, call, *messages);
  } else if (const auto* report = request.operation_as_ReportState()) {
    HostedMatch& match = actor.match.get();
    match.match().receive_state(match.peer_of(*call.outbox()), report->tick(),
                                span_of(report->snapshot()));
    match.report_desyncs();
  } else if (const auto* enter = request.operation_as_EnterMatch()) {
    const Id player = acting_player(call.grant(), enter->player());
    actor.match.get().match().join(player, enter->tick());
    if (enter->tick()) note_acting_for(actor, call, player);
    actor.life.note_player(player);
  } else if (const auto* leave = request.operation_as_LeaveMatch()) {
    remove_from_match(actor, call, *leave);
  } else if (const auto* batch = request.operation_as_Schedule()) {
    schedule(actor, call, *batch);
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool serve_match_request(WorldActor& actor, const Call& call) {
  const protocol::Request& request = call.request();
  if (const auto* join = request.operation_as_JoinMatch()) {
    join_match(actor, call, *join);
  } else if (const auto* input = request.operation_as_SendInput()) {
    call.answer(send_input(actor, call, *input));
  } else if (serve_acknowledged_request(actor, call)) {
    if (!actor.hosted.clock().is_ticking()) actor.hosted.publish();
    call.answer(protocol::DoneT());
  } else {
    return false;
  }
  return true;
}

}  // namespace reprise
