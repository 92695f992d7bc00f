#include "sessions/move_offers.hpp"

#include <atomic>
#include <utility>
#include <vector>

#include "recording/recording_outline.hpp"
#include "reprise/protocol/json.hpp"
#include "sessions/server_requests.hpp"
#include "sessions/world_requests.hpp"
#include "worlds/errors.hpp"

namespace reprise {

struct MoveOffers::Offer {
  struct Copy {
    std::filesystem::path path;
    std::uint64_t bytes = 0;
  };

  Offer(protocol::MoveIdT id, MatchPlaces::Place taken, Time now)
      : move(std::move(id)), last_heard(now), place(std::move(taken)) {}

  const protocol::MoveIdT move;
  std::atomic<Time> last_heard;
  /// It is held while a request uses the rest.
  std::mutex mutex;
  /// It is null once the offer is forgotten.
  MatchPlaces::Place place;
  std::map<std::string, Copy> copies;
  std::string open_name;
  std::unique_ptr<OutputFile> output;
};

namespace {

constexpr std::chrono::milliseconds offer_idle_time{limits::max_move_offer_ms};
/// The time between attempts to remove a copy that the disk will not let go of.
constexpr std::chrono::seconds copy_removal_retry_time{1};

protocol::MoveIdT move_of(const protocol::Request& request) {
  const protocol::MoveId* move = nullptr;
  if (const auto* offer = request.operation_as_OfferMatch()) move = offer->move();
  if (const auto* part = request.operation_as_CopyRecording()) move = part->move();
  if (const auto* rest = request.operation_as_PrepareMove()) move = rest->move();
  if (const auto* settle = request.operation_as_SettleMove()) move = settle->move();
  if (move == nullptr) throw Error(ErrorCode::InvalidValue, "move", "is missing");
  protocol::MoveIdT id = unpacked(*move);
  with_field_prefix("move.world", [&] { check_hosted_name(id.world); });
  with_field_prefix("move.match", [&] { check_hosted_name(id.match); });
  if (id.number == 0) throw Error(ErrorCode::InvalidValue, "move.number", "must not be 0");
  return id;
}

Error no_such_offer() {
  return {ErrorCode::NotFound, "move", "this server has no offer of that match"};
}

protocol::WorldFileT arriving_file(const protocol::PrepareMove& request,
                                   const protocol::MoveIdT& move) {
  auto file = parse_json<protocol::WorldFileT>(flatbuffers::GetStringView(request.world_file()));
  if (!file.match || file.match_id != move.match || (file.life && file.life->end_reason))
    throw Error(ErrorCode::InvalidValue, "", "is not the file of that running match");
  for (const auto& entry : file.metadata) check_marker(0, entry->key, entry->value);
  if (request.follows() == nullptr) {
    SegmentId().store_in(file);
  } else {
    check_hosted_name(file.series);
  }
  file.move = std::make_unique<protocol::MoveStateT>();
  file.move->number = move.number;
  file.move->phase = protocol::MovePhase::Arriving;
  return file;
}

}  // namespace

void MoveOffers::serve(const std::shared_ptr<Call>& call) {
  const protocol::Request& request = call->request();
  const protocol::MoveIdT move = move_of(request);
  if (request.operation_as_CopyRecording() || request.operation_as_PrepareMove()) {
    continue_offer(request, move);
    return call->answer(protocol::DoneT());
  }

  // This waits for a PrepareMove that is being served, so that its world is found.
  forget(move, request.operation_as_OfferMatch() ? move.number - 1 : move.number);
  const std::shared_ptr<WorldActor> world = host_.find(move.world);
  const auto serve_with = [this, call, move](WorldActor* named) {
    if (call->request().operation_as_SettleMove()) return settle(*call, move, named);
    // An earlier attempt that was never committed will not be now.
    if (named != nullptr && named->arrival.is_pending_by(move) &&
        named->store.file().move->number < move.number) {
      named->arrival.discard();
    }
    accept(*call, move);
  };
  if (!world) return serve_with(nullptr);
  world->post([this, call, serve_with, named = world.get()] {
    serve_or_refuse(host_, *call, [&] { serve_with(named); });
  });
}

void MoveOffers::accept(const Call& call, const protocol::MoveIdT& move) {
  const protocol::OfferMatchT request = unpacked(*call.request().operation_as_OfferMatch());
  auto offer = std::make_shared<Offer>(move, host_.places().take(), host_.executor().now());
  checked_revision("simulation_revision", request.simulation_revision);
  if (request.rules) host_.rules().require(*request.rules);
  const auto taken = [&] {
    return Error(ErrorCode::AlreadyExists, "move.world",
                 "it has a world, an offer or a result named " + excerpt(move.world));
  };
  if (host_.is_taken(move.world) || host_.results().has(move.world)) throw taken();
  if (host_.move_notes().is_removing_recordings(move.world))
    throw Error(ErrorCode::Io, "", "it has yet to delete the recordings of an earlier move");
  check_per_request("recordings", request.recordings.size(), limits::max_run_segments);
  for (const std::string& name : request.recordings)
    with_field_prefix("recordings", [&] { host_.folder().check_free_recording(name, move.world); });
  {
    const std::lock_guard lock(mutex_);
    if (!offers_.emplace(move.world, offer).second) throw taken();
  }
  forget_when_idle(offer);

  const FleetOptions& fleet = host_.options().fleet;
  protocol::OfferAcceptedT accepted;
  accepted.client_address = fleet.client_address;
  accepted.server_address =
      fleet.server_address.empty() ? fleet.client_address : fleet.server_address;
  call.answer(accepted);
}

std::shared_ptr<MoveOffers::Offer> MoveOffers::find(const protocol::MoveIdT& move) {
  const std::lock_guard lock(mutex_);
  const auto found = offers_.find(move.world);
  if (found == offers_.end() || found->second->move.match != move.match ||
      found->second->move.number != move.number) {
    throw no_such_offer();
  }
  found->second->last_heard = host_.executor().now();
  return found->second;
}

void MoveOffers::forget(const protocol::MoveIdT& move, std::uint64_t last_number) {
  std::unique_lock lock(mutex_);
  const auto found = offers_.find(move.world);
  if (found == offers_.end()) return;
  const std::shared_ptr<Offer> offer = found->second;
  if (offer->move.match != move.match || offer->move.number > last_number) return;
  lock.unlock();

  const std::lock_guard offer_lock(offer->mutex);
  if (!std::exchange(offer->place, nullptr)) return;
  offer->output.reset();
  for (const auto& [name, copied] : offer->copies) remove_copy(copied.path);
  lock.lock();
  offers_.erase(move.world);
}

void MoveOffers::remove_copy(const std::filesystem::path& path) {
  if (host_.folder().remove_if_possible(path)) return;
  host_.executor().post_at(host_.executor().now() + copy_removal_retry_time,
                           [this, path] { remove_copy(path); });
}

void MoveOffers::forget_when_idle(const std::shared_ptr<Offer>& offer) {
  host_.executor().post_at(offer->last_heard.load() + offer_idle_time,
                           [this, weak = std::weak_ptr(offer)] {
                             const std::shared_ptr<Offer> kept = weak.lock();
                             if (!kept) return;
                             if (host_.executor().now() < kept->last_heard.load() + offer_idle_time)
                               return forget_when_idle(kept);
                             forget(kept->move, kept->move.number);
                           });
}

void MoveOffers::continue_offer(const protocol::Request& request, const protocol::MoveIdT& move) {
  const std::shared_ptr<Offer> offer = find(move);
  try {
    const std::lock_guard lock(offer->mutex);
    if (!offer->place) throw no_such_offer();
    if (const auto* part = request.operation_as_CopyRecording()) return copy(*part, *offer);
    prepare(*request.operation_as_PrepareMove(), *offer);
  } catch (...) {
    forget(move, move.number);
    throw;
  }
  forget(move, move.number);
}

void MoveOffers::copy(const protocol::CopyRecording& request, Offer& offer) {
  const std::string name(flatbuffers::GetStringView(request.name()));
  with_field_prefix("name", [&] { check_hosted_name(name); });
  const auto bytes = span_of(request.bytes());
  check_per_request("bytes", bytes.size(), limits::max_recording_part_bytes);
  if (!offer.copies.contains(name)) {
    check_per_request("name", offer.copies.size() + 1, limits::max_run_segments);
    const std::filesystem::path path = host_.folder().new_arrival_path();
    offer.copies[name].path = path;
    offer.open_name = name;
    offer.output = host_.folder().disk().open_output(path, WriteMode::Overwrite);
  }
  Offer::Copy& copied = offer.copies[name];
  if (name != offer.open_name || request.offset() != copied.bytes)
    throw Error(ErrorCode::InvalidValue, "offset", "does not follow the part before it");
  offer.output->write(bytes);
  // Syncing each part keeps short the last sync, for which the match stands still.
  offer.output->sync();
  copied.bytes += bytes.size();
}

void MoveOffers::prepare(const protocol::PrepareMove& request, Offer& offer) {
  bool is_stored = false;
  host_.add(offer.move.world, "move.world", [&] {
    std::shared_ptr<WorldActor> world = make_world(request, offer);
    is_stored = !world->store.has_unwritten_file();
    return world;
  });
  // The other server must not give the match up for a file that a power cut could take. Its abort
  // removes the world.
  if (!is_stored) throw Error(ErrorCode::Io, "", "the world's file cannot be written");
}

std::shared_ptr<WorldActor> MoveOffers::make_world(const protocol::PrepareMove& request,
                                                   Offer& offer) {
  protocol::WorldFileT file =
      with_field_prefix("world_file", [&] { return arriving_file(request, offer.move); });
  World state = with_field_prefix("snapshot", [&] {
    return world_from_snapshot(span_of(request.snapshot()), host_.options());
  });
  auto world =
      std::make_shared<WorldActor>(host_, offer.move.world, std::move(file), std::move(state));
  world->match.check_resumable();
  if (request.follows() != nullptr) take_recordings(*world, *request.follows(), offer);

  std::set<Id> connected;
  if (const auto* players = request.connected_players())
    connected = {players->begin(), players->end()};
  world->arrival.await_commit(
      std::unique_ptr<protocol::UnconfirmedTicksT>(
          request.unconfirmed() != nullptr ? request.unconfirmed()->UnPack() : nullptr),
      std::move(connected));
  return world;
}

void MoveOffers::take_recordings(WorldActor& world, const protocol::PreviousRecording& follows,
                                 Offer& offer) {
  const DataFolder& folder = host_.folder();
  const std::string& name = offer.move.world;
  const std::string last = world.store.file().recording;
  if (!offer.output || offer.open_name != last ||
      follows.last_tick() != world.hosted.world().tick() || follows.checksum() == 0 ||
      follows.checksum() !=
          claimed_end_checksum(*folder.disk().open_input(offer.copies[last].path))) {
    throw Error(ErrorCode::InvalidValue, "follows", "is not the last recording that was copied");
  }
  offer.output.reset();
  std::set<std::string> to_make = {world.store.next_recording()};
  for (const auto& [recording, copied] : offer.copies) {
    folder.check_free_recording(recording, name);
    to_make.insert(recording);
  }
  host_.move_notes().note_copies(offer.move, {to_make.begin(), to_make.end()});
  try {
    for (auto copy = offer.copies.begin(); copy != offer.copies.end();
         copy = offer.copies.erase(copy)) {
      folder.install_recording(copy->second.path, copy->first, name);
      to_make.erase(copy->first);
    }
    world.store.continue_run(world.hosted.world(),
                             {last + std::string(recording_extension), follows.last_tick(),
                              follows.checksum(), protocol::LinkReason::Rollover});
  } catch (const Error& error) {
    // Another world may have taken one of the names meanwhile.
    if (error.code() != ErrorCode::AlreadyExists) to_make.clear();
    host_.move_notes().remove_unowned_recordings(name, to_make);
    throw;
  }
}

void MoveOffers::settle(const Call& call, const protocol::MoveIdT& move, WorldActor* world) {
  const bool is_pending = world != nullptr && world->arrival.is_pending_by(move);
  if (!call.request().operation_as_SettleMove()->commit()) {
    if (is_pending) world->arrival.discard();
  } else if (is_pending && world->store.file().move->number == move.number) {
    world->arrival.commit();
  } else if (host_.move_notes().arrived_by(move.world, move.match) < move.number) {
    throw Error(ErrorCode::NotFound, "move", "it has not been sent that match, or has lost it");
  }
  call.answer(protocol::DoneT());
}

}  // namespace reprise
