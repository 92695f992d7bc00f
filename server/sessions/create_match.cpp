// Serves CreateMatch.

#include <algorithm>
#include <set>
#include <utility>

#include "platform/token.hpp"
#include "sessions/server_requests.hpp"
#include "sessions/world_requests.hpp"
#include "storage/small_replay.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

double checked_seconds(const char* field, double seconds, double most) {
  if (seconds >= 0 && seconds <= most) return seconds;
  throw Error(ErrorCode::InvalidValue, field, "must be from 0 to " + format_number(most));
}

void check_players(const std::vector<Id>& players) {
  check_per_request("players", players.size(), limits::max_players);
  std::set<Id> seen;
  for (const Id player : players) {
    const std::string field = "players[" + std::to_string(seen.size()) + "]";
    if (player == 0 || player > limits::max_id) {
      throw Error(ErrorCode::InvalidValue, field,
                  "must be from 1 to " + std::to_string(limits::max_id));
    }
    if (!seen.insert(player).second)
      throw Error(ErrorCode::InvalidValue, field, "repeats player " + std::to_string(player));
  }
}

protocol::MatchLifeT life_of(const protocol::CreateMatchT& request) {
  check_players(request.players);
  protocol::MatchLifeT life;
  life.level = request.level;
  life.players = life.absent_players = request.players;
  life.wait_for_players_s =
      checked_seconds("wait_for_players_s", request.wait_for_players_s, limits::max_match_time_s);
  life.max_empty_s = checked_seconds("max_empty_s", request.max_empty_s, limits::max_match_time_s);
  life.time_limit_s =
      checked_seconds("time_limit_s", request.time_limit_s, limits::max_match_time_s);
  life.spectator_delay_s = checked_seconds("spectator_delay_s", request.spectator_delay_s,
                                           limits::max_spectator_delay_s);
  const bool is_small = request.recording_form == protocol::RecordingForm::Inputs;
  if (!request.with_recording && (is_small || !request.recording.empty()))
    throw Error(ErrorCode::InvalidValue, "with_recording",
                "is false, but a recording is described");
  if (is_small)
    life.small_recording = request.recording.empty() ? request.world : request.recording;
  return life;
}

/// A level that was saved during a match holds that one's players, whom no one here could play.
void remove_other_players(World& level, const std::vector<Id>& players) {
  protocol::BatchT batch;
  for (const protocol::PlayerT& player : level.players()) {
    if (player.leaving || std::ranges::count(players, player.id) > 0) continue;
    auto& action = batch.commands.emplace_back(std::make_unique<protocol::CommandT>())->action;
    action.Set(protocol::RemovePlayerT());
    action.AsRemovePlayer()->player = player.id;
  }
  level.apply(batch);
}

protocol::StartMatchT start_of(const protocol::CreateMatchT& request) {
  protocol::StartMatchT start;
  if (request.settings)
    start.settings = std::make_unique<protocol::MatchSettingsT>(*request.settings);
  start.parameters = request.parameters;
  start.seed = request.seed;
  start.rules = request.rules;
  start.rules_version = request.rules_version;
  return start;
}

std::unique_ptr<protocol::PassT> invite_to(WorldActor& actor, protocol::Role role, Id player) {
  protocol::InviteT request;
  request.role = role;
  request.player = player;
  return std::make_unique<protocol::PassT>(actor.passes.invite(request, nullptr));
}

/// This comes last, so that the world's file is written once and holds the whole match.
void record_match(WorldActor& actor, const protocol::CreateMatchT& request) {
  const protocol::WorldFileT& file = actor.store.file();
  const std::string& small = file.life->small_recording;
  if (!small.empty() && !file.rules)
    throw Error(ErrorCode::InvalidValue, "recording_form", "the form inputs needs rules");
  with_field_prefix("recording", [&] {
    if (small.empty())
      return actor.start_recording(request.recording.empty() ? request.world : request.recording);
    actor.host.folder().check_free_recording(small, request.world);
    const std::size_t longest =
        limits::max_hosted_name_bytes - std::string_view(full_form_suffix).size();
    if (small.size() > longest) {
      throw Error(ErrorCode::InvalidValue, "",
                  "the name of a small replay, which defaults to the world's, has at most " +
                      std::to_string(longest) + " characters");
    }
    actor.start_recording(small + full_form_suffix);
  });
}

std::shared_ptr<WorldActor> make_match(Host& host, const Call& call,
                                       const protocol::CreateMatchT& request,
                                       protocol::NewMatchT& made) {
  if (host.results().has(request.world)) {
    throw Error(ErrorCode::AlreadyExists, "world",
                "there is still a result of a match " + excerpt(request.world) +
                    "; use another name, or delete it");
  }
  protocol::WorldFileT file;
  file.life = std::make_unique<protocol::MatchLifeT>(life_of(request));
  file.clock = protocol::ClockMode::RealTime;
  if (const auto* clock = call.request().operation_as_CreateMatch()->clock())
    with_field_prefix("clock", [&] { read_clock(*clock, file); });
  // A server without room says so before it loads the level.
  host.places().take();
  NewWorld level = with_field_prefix(
      "level", [&] { return make_level(request.level, call.grant().default_revision, host); });
  remove_other_players(level.world, request.players);
  file.script = std::move(level.script);
  file.match_id = made.id = random_secret();
  file.life->first_tick = level.world.tick();
  file.life->created_at = host.executor().seconds_since_1970();

  auto actor =
      std::make_shared<WorldActor>(host, request.world, std::move(file), std::move(level.world));
  set_metadata(*actor, request.metadata);
  actor->match.start(start_of(request));
  for (const Id player : request.players)
    made.passes.push_back(invite_to(*actor, protocol::Role::Player, player));
  made.spectator_pass = invite_to(*actor, protocol::Role::Spectator, 0);
  if (request.with_recording) record_match(*actor, request);
  return actor;
}

}  // namespace

void serve_create_match(Host& host, const Call& call) {
  const protocol::CreateMatchT request = unpacked(*call.request().operation_as_CreateMatch());
  protocol::NewMatchT made;
  made.info = std::make_unique<protocol::WorldInfoT>(
      host.add(request.world, "world", [&] { return make_match(host, call, request, made); }));
  call.answer(made);
}

}  // namespace reprise
