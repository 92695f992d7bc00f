#include "sessions/world_requests.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "worlds/errors.hpp"
#include "worlds/reply_size.hpp"

namespace reprise {
namespace {

using flatbuffers::GetStringView;

protocol::WorldStateT read_state(const HostedWorld& hosted, const protocol::ReadState& request,
                                 const ClientBudget& budget) {
  const World& world = hosted.view(request.at_tick());
  const std::size_t chosen = flatbuffers::VectorLength(request.bodies());
  // Repeated ids would let a request block a small world for as long as a huge one.
  if (chosen > std::max(world.body_count(), limits::max_brief_queries))
    throw Error(ErrorCode::LimitExceeded, "bodies", "lists more ids than the world has bodies");
  std::size_t list_bytes = (chosen > 0 ? chosen : world.body_count()) *
                           (reply_size::body_bytes + reply_size::string_bytes);
  const auto check_size = [&] {
    with_field_prefix("bodies", [&] {
      reply_size::check(list_bytes, hosted.context().options.limits.frame_bytes, budget,
                        "choose fewer bodies");
    });
  };
  check_size();

  protocol::WorldStateT state;
  std::vector<std::string_view> names;
  if (chosen == 0) {
    state.bodies = world.bodies();
    names = world.body_names();
  }
  for (flatbuffers::uoffset_t i = 0; i < chosen; ++i) {
    const Id id = request.bodies()->Get(i);
    const auto body = world.body(id);
    if (!body) {
      throw Error(ErrorCode::NotFound, "bodies[" + std::to_string(i) + "]",
                  "there is no body " + std::to_string(id));
    }
    state.bodies.push_back(*body);
    names.push_back(world.body_name(id));
  }
  state.body_names.reserve(names.size());
  for (const std::string_view name : names) {
    // A snapshot may hold any bytes as a name, but a reply's strings must be UTF-8.
    list_bytes +=
        state.body_names.emplace_back(is_utf8(name) ? std::string(name) : printable(name)).size();
    check_size();
  }
  state.info = std::make_unique<protocol::WorldInfoT>(hosted.info_of(world));
  state.settings = std::make_unique<protocol::SettingsT>(world.settings());
  if (request.with_digest()) state.digest = world.digest();
  return state;
}

protocol::SavedSnapshotT save_snapshot(const WorldActor& actor,
                                       const protocol::SaveSnapshot& request,
                                       const ClientBudget& budget) {
  const World& world = actor.hosted.view(request.at_tick());
  protocol::SavedSnapshotT saved;
  saved.tick = world.tick();
  saved.hash = world.hash();
  Bytes snapshot = world.snapshot();
  const std::string_view name = GetStringView(request.name());
  with_field_prefix("name", [&] {
    if (name.empty()) {
      reply_size::check(snapshot.size(), actor.host.options().limits.frame_bytes, budget,
                        "store it under a name");
      saved.bytes = std::move(snapshot);
    } else {
      actor.host.folder().write_snapshot(name, snapshot, request.replace());
    }
  });
  return saved;
}

protocol::WorldInfoT fork_world(WorldActor& parent, const protocol::ForkWorld& request) {
  Host& host = parent.host;
  const std::string_view name = GetStringView(request.name());
  return host.add(name, "name", [&] {
    const World& origin = parent.hosted.view(request.at_tick());
    protocol::WorldFileT file;
    if (const auto& script = parent.store.file().script) {
      file.script = std::make_unique<protocol::SceneT>(*script);
    }
    auto child =
        std::make_shared<WorldActor>(host, std::string(name), std::move(file),
                                     World::from_snapshot(origin.snapshot(), host.options().world));
    if (const auto recording = GetStringView(request.recording()); !recording.empty()) {
      with_field_prefix("recording", [&] { child->start_recording(recording); });
    }
    return child;
  });
}

void subscribe(HostedWorld& hosted, const Call& call, const protocol::Subscribe& request) {
  hosted.subscribers().subscribe(call.outbox(), call.id(),
                                 Subscription(request, hosted.context().options.limits),
                                 call.grant().newest_revision);
  // The update is charged by itself. It is posted first, so that it precedes the next reply.
  hosted.strand().post([&hosted] { hosted.send_updates(); });
  call.answer(hosted.publish());
}

void load_world(WorldActor& actor, World world, std::string_view recording) {
  actor.match.require_none();
  actor.hosted.load(std::move(world), recording);
}

void move_world(WorldActor& actor, const protocol::MoveToRevision& request) {
  HostedWorld& hosted = actor.hosted;
  if (request.revision() == hosted.world().revision()) return;
  actor.match.require_none();
  if (hosted.world().confirmed_tick() != hosted.world().tick()) {
    throw Error(ErrorCode::InUse, "",
                "the ticks after " + std::to_string(hosted.world().confirmed_tick()) +
                    " are not confirmed; confirm or rewind them first");
  }
  World world = World::from_snapshot(hosted.world().snapshot(), actor.host.options().world);
  world.move_to_revision(request.revision());
  with_field_prefix("recording", [&] {
    hosted.load_moved(std::move(world), GetStringView(request.recording()));
  });
}

/// Serves one of the requests that the world's info answers.
void change_world(WorldActor& actor, const protocol::Request& request) {
  HostedWorld& hosted = actor.hosted;
  if (request.operation_as_DestroyWorld()) return actor.destroy();
  if (const auto* release = request.operation_as_ReleaseWorld()) return actor.release(*release);
  if (request.operation_as_StopRecording()) {
    hosted.require_not_held();
    actor.require_free_recording();
    return actor.stop_recording();
  }
  if (const auto* clock = request.operation_as_SetClock()) return hosted.clock().set(*clock);
  if (const auto* start = request.operation_as_StartRecording()) {
    actor.require_free_recording();
    return with_field_prefix("name", [&] { actor.start_recording(GetStringView(start->name())); });
  }
  if (const auto* load = request.operation_as_LoadSnapshot()) {
    World world = make_world(*load, actor.host);
    return with_field_prefix("recording", [&] {
      load_world(actor, std::move(world), GetStringView(load->recording()));
    });
  }
  if (const auto* move = request.operation_as_MoveToRevision()) return move_world(actor, *move);
  if (request.operation_as_EndMatch()) return actor.end_match();
  if (const auto* start = request.operation_as_StartMatch())
    return actor.match.start(unpacked(*start));
  if (const auto* history = request.operation_as_SetHistory()) {
    actor.match.require_none();
    return hosted.set_history(*history);
  }
  if (const auto* rewind = request.operation_as_Rewind()) return hosted.rewind(rewind->tick());
  if (const auto* confirm = request.operation_as_Confirm()) return hosted.confirm(confirm->tick());

  const ServerOptions& options = actor.host.options();
  PastStates& states = hosted.past_states();
  if (const auto* save = request.operation_as_SaveState()) {
    with_field_prefix("name", [&] { check_hosted_name(GetStringView(save->name())); });
    return states.save(GetStringView(save->name()), hosted.world(), options.limits.states);
  }
  if (const auto* load = request.operation_as_LoadState()) {
    return load_world(actor, states.load(GetStringView(load->name()), options.world), {});
  }
  if (const auto* drop = request.operation_as_DropState()) {
    return states.drop(GetStringView(drop->name()));
  }
  throw Error(ErrorCode::Internal, "", "has no handler");
}

void serve_operation(WorldActor& actor, const Call& call) {
  using protocol::Operation;
  HostedWorld& hosted = actor.hosted;
  const protocol::Request& request = call.request();
  switch (request.operation_type()) {
    case Operation::ReadState:
      return call.answer(read_state(hosted, *request.operation_as_ReadState(), call.budget()));
    case Operation::SaveSnapshot:
      return call.answer(save_snapshot(actor, *request.operation_as_SaveSnapshot(), call.budget()));
    case Operation::ForkWorld:
      return call.answer(fork_world(actor, *request.operation_as_ForkWorld()));
    case Operation::Invite:
      return call.answer(
          actor.passes.invite(unpacked(*request.operation_as_Invite()), call.grant().pass.get()));
    case Operation::Subscribe:
      return subscribe(hosted, call, *request.operation_as_Subscribe());
    case Operation::Revoke:
      actor.passes.revoke(*request.operation_as_Revoke());
      break;
    case Operation::Unsubscribe:
      hosted.subscribers().unsubscribe(*call.outbox());
      hosted.publish();
      break;
    case Operation::Cancel:
      actor.requests.cancel_step();
      break;
    default:
      if (serve_match_request(actor, call) || serve_annotation_request(actor, call)) return;
      change_world(actor, request);
      return call.answer(hosted.publish());
  }
  call.answer(protocol::DoneT());
}

}  // namespace

void serve_request(WorldActor& actor, const Call& call) {
  try {
    serve_operation(actor, call);
  } catch (const Error& error) {
    throw error.within(enum_name(call.request().operation_type(), protocol::EnumNameOperation));
  }
}

}  // namespace reprise
