// Both sides of a match.
#include <deque>

#include "c_api/boundary.hpp"
#include "reprise/c_rules.hpp"
#include "reprise/predicting_session.hpp"
#include "rollback/verified_message.hpp"

using namespace reprise;
using namespace reprise::c_api;

namespace reprise::c_api {

/// What a handle has lent to its caller.
struct ResultBuffers {
  void return_update(const MatchUpdate& latest, reprise_update* out, std::size_t item_size) {
    update = &latest;
    if (out == nullptr) return;
    write_item(reprise_update{latest.ticks, latest.rollback_ticks, latest.events.size(),
                              latest.refused.size()},
               out, item_size);
  }

  void write_events(reprise_event* items, std::size_t item_size, std::size_t capacity,
                    std::size_t* count) const {
    const auto convert = [](const MatchEvent& own) {
      reprise_event event = to_c(own.event);
      event.key = own.key;
      event.status = std::uint32_t(own.status);
      return event;
    };
    write_list(update->events, convert, items, item_size, capacity, count);
  }

  void return_refused(std::size_t index, reprise_bytes* refused) {
    if (index >= update->refused.size())
      refuse("index", "is not below the update's refused_count", ErrorCode::NotFound);
    required("refused", refused) = to_c(bytes = pack_message(update->refused[index]));
  }

  void return_messages(std::vector<Bytes> latest, const reprise_bytes** out, std::size_t* count) {
    messages = std::move(latest);
    spans.clear();
    for (const Bytes& message : messages) spans.push_back(to_c(message));
    required("messages", out) = spans.data();
    required("count", count) = spans.size();
  }

  MatchUpdate no_update;
  const MatchUpdate* update = &no_update;
  Bytes bytes;
  std::vector<Bytes> messages;
  std::vector<reprise_bytes> spans;
};

}  // namespace reprise::c_api

struct reprise_match {
  reprise_world* world = nullptr;
  std::optional<Match> match;
  ResultBuffers results;
  std::deque<DesyncReport> reports;
  DesyncReport report;
  std::string description;
};

struct reprise_session {
  SessionOptions options;
  GeometryCache geometry;
  std::optional<PredictingSession> session;
  reprise_world world;
  ResultBuffers results;
  std::vector<std::uint64_t> hashes;
};

namespace {

template <class Work>
reprise_status on_match(reprise_match* match, Work work) {
  return guarded([&] { work(*required("match", match).match); });
}

template <class Work>
reprise_status on_session(reprise_session* session, Work work) {
  return guarded([&] {
    if (!required("session", session).session) refuse("session", "has not joined a match");
    work(*session->session);
  });
}

std::optional<std::uint64_t> tick_or_now(std::uint64_t tick) {
  return tick == REPRISE_NOW ? std::nullopt : std::optional(tick);
}

void write_statistics(const MatchStatistics& own, reprise_statistics* out, std::size_t item_size) {
  write_item(reprise_statistics{own.rollbacks, own.rollback_ticks, own.deepest_rollback_ticks,
                                own.stalls, own.substituted_inputs, own.checks_compared,
                                own.desyncs, own.redo.body_ticks, own.redo.reused_body_ticks},
             out, item_size);
}

void write_result(const std::optional<GameResult>& own, reprise_result* out,
                  std::size_t item_size) {
  write_item(own ? reprise_result{own->tick, to_c(own->bytes), 1} : reprise_result{}, out,
             item_size);
}

Bytes input_from_c(std::string_view name, reprise_bytes bytes) {
  check_input_size(name, bytes.size);
  const auto span = span_of(name, bytes);
  return {span.begin(), span.end()};
}

/// For tables without unions, which the verifier leaves nothing unchecked in.
template <class Object>
Object object_from_c(std::string_view name, reprise_bytes message) {
  Object object;
  VerifiedMessage<typename Object::TableType>(name, span_of(name, message))
      .root()
      .UnPackTo(&object);
  return object;
}

}  // namespace

reprise_status reprise_match_create(reprise_world* world, reprise_bytes settings,
                                    reprise_rules rules, void* user, reprise_match** match) {
  return reprise_match_create_declared(world, settings, rules, nullptr, user, match);
}

reprise_status reprise_match_create_declared(reprise_world* world, reprise_bytes settings,
                                             reprise_rules rules, const reprise_rules_info* info,
                                             void* user, reprise_match** match) {
  return guarded([&] {
    required("match", match) = nullptr;
    auto handle = std::make_unique<reprise_match>();
    using Settings = protocol::MatchSettingsT;
    handle->match.emplace(
        required("world", world).own(),
        settings.size == 0 ? Settings{} : object_from_c<Settings>("settings", settings),
        rules_from_c(rules, info, user));
    handle->world = world;
    world->match = &*handle->match;
    *match = handle.release();
  });
}

void reprise_match_destroy(reprise_match* match) {
  if (match != nullptr && match->world->match == &*match->match) match->world->match = nullptr;
  delete match;
}

reprise_status reprise_match_join(reprise_match* match, uint64_t player, uint64_t tick) {
  return on_match(match, [&](Match& own) { own.join(player, tick_or_now(tick)); });
}

reprise_status reprise_match_leave(reprise_match* match, uint64_t player, uint64_t tick) {
  return on_match(match, [&](Match& own) { own.leave(player, tick_or_now(tick)); });
}

reprise_status reprise_match_add_input(reprise_match* match, uint64_t player, uint64_t tick,
                                       reprise_bytes held, reprise_bytes once) {
  return on_match(match, [&](Match& own) {
    own.add_input(player, tick_or_now(tick).value_or(own.world().tick()),
                  {input_from_c("held", held), input_from_c("once", once)});
  });
}

reprise_status reprise_match_ticks_ahead(reprise_match* match, uint64_t player, int64_t* ticks) {
  return on_match(match, [&](Match& own) { required("ticks", ticks) = own.ticks_ahead(player); });
}

reprise_status reprise_match_schedule(reprise_match* match, uint64_t tick, uint64_t sender,
                                      uint64_t sequence, reprise_bytes batch) {
  return on_match(match, [&](Match& own) {
    own.schedule(tick_or_now(tick).value_or(own.world().tick()), sender, sequence,
                 span_of("batch", batch));
  });
}

reprise_status reprise_match_advance(reprise_match* match, uint32_t ticks, reprise_update* update,
                                     size_t item_size) {
  return on_match(match, [&](Match& own) {
    match->results.return_update(own.advance(ticks), update, item_size);
  });
}

reprise_status reprise_match_finish(reprise_match* match, reprise_update* update,
                                    size_t item_size) {
  return on_match(match, [&](Match& own) {
    const MatchUpdate& last = own.finish();
    match->world->match = nullptr;
    match->results.return_update(last, update, item_size);
  });
}

reprise_status reprise_match_events(reprise_match* match, reprise_event* items, size_t item_size,
                                    size_t capacity, size_t* count) {
  return on_match(match,
                  [&](Match&) { match->results.write_events(items, item_size, capacity, count); });
}

reprise_status reprise_match_refused(reprise_match* match, size_t index, reprise_bytes* refused) {
  return on_match(match, [&](Match&) { match->results.return_refused(index, refused); });
}

reprise_status reprise_match_statistics(reprise_match* match, reprise_statistics* statistics,
                                        size_t item_size) {
  return on_match(match,
                  [&](Match& own) { write_statistics(own.statistics(), statistics, item_size); });
}

reprise_status reprise_match_result(reprise_match* match, reprise_result* result,
                                    size_t item_size) {
  return on_match(match, [&](Match& own) { write_result(own.result(), result, item_size); });
}

reprise_status reprise_match_peers_have_result(reprise_match* match, int* have_result) {
  return on_match(match, [&](Match& own) {
    required("have_result", have_result) = own.peers_have_result() ? 1 : 0;
  });
}

reprise_status reprise_match_is_connected(reprise_match* match, uint64_t peer, int* connected) {
  return on_match(match, [&](Match& own) {
    required("connected", connected) = own.is_connected(peer) ? 1 : 0;
  });
}

reprise_status reprise_match_connect(reprise_match* match, uint64_t player,
                                     const uint64_t* known_geometry, size_t known_count,
                                     uint64_t* peer, reprise_bytes* welcome) {
  return on_match(match, [&](Match& own) {
    if (known_count > 0) required("known_geometry", known_geometry);
    required("peer", peer);
    required("welcome", welcome);
    const protocol::MatchWelcomeT made = own.connect(player, {known_geometry, known_count});
    *peer = made.peer;
    *welcome = to_c(match->results.bytes = pack_message(made));
  });
}

reprise_status reprise_match_disconnect(reprise_match* match, uint64_t peer) {
  return on_match(match, [&](Match& own) { own.disconnect(peer); });
}

reprise_status reprise_match_receive(reprise_match* match, uint64_t peer, reprise_bytes message) {
  return on_match(match, [&](Match& own) { own.receive(peer, span_of("message", message)); });
}

reprise_status reprise_match_messages(reprise_match* match, uint64_t peer,
                                      const reprise_bytes** messages, size_t* count) {
  return on_match(match, [&](Match& own) {
    match->results.return_messages(own.messages_for(peer), messages, count);
  });
}

reprise_status reprise_match_receive_state(reprise_match* match, uint64_t peer, uint64_t tick,
                                           reprise_bytes state) {
  return on_match(match,
                  [&](Match& own) { own.receive_state(peer, tick, span_of("state", state)); });
}

reprise_status reprise_match_take_desync(reprise_match* match, reprise_desync* desync,
                                         size_t item_size) {
  return on_match(match, [&](Match& own) {
    write_item(reprise_desync{}, desync, item_size);
    if (match->reports.empty())
      std::ranges::move(own.take_desync_reports(), std::back_inserter(match->reports));
    if (match->reports.empty()) return;
    const DesyncReport& report = match->report = std::move(match->reports.front());
    match->reports.pop_front();
    match->description = describe(report);
    write_item(reprise_desync{report.peer, report.player, report.tick, report.state_tick,
                              to_c(report.host_state), to_c(report.peer_state),
                              match->description.c_str()},
               desync, item_size);
  });
}

reprise_status reprise_session_create(reprise_rules rules, void* user, uint32_t threads,
                                      reprise_session** session) {
  return reprise_session_create_declared(rules, nullptr, user, threads, session);
}

reprise_status reprise_session_create_declared(reprise_rules rules, const reprise_rules_info* info,
                                               void* user, uint32_t threads,
                                               reprise_session** session) {
  return guarded([&] {
    required("session", session) = nullptr;
    auto handle = std::make_unique<reprise_session>();
    handle->options = {rules_from_c(rules, info, user), options_with(threads)};
    *session = handle.release();
  });
}

void reprise_session_destroy(reprise_session* session) { delete session; }

reprise_status reprise_session_set_input_delay(reprise_session* session, uint32_t ticks) {
  return guarded([&] {
    if (required("session", session).session) refuse("session", "has joined already");
    session->options.input_delay_ticks = ticks;
  });
}

reprise_status reprise_session_set_job_system(reprise_session* session, uint32_t threads,
                                              reprise_submit_job submit, void* user) {
  return guarded([&] {
    if (required("session", session).session) refuse("session", "has joined already");
    session->options.world.threads = pool_on_jobs(threads, submit, user);
  });
}

reprise_status reprise_session_add_geometry(reprise_session* session, reprise_world* world) {
  return guarded(
      [&] { required("session", session).geometry.add(required("world", world).read()); });
}

reprise_status reprise_session_known_geometry(reprise_session* session, const uint64_t** hashes,
                                              size_t* count) {
  return guarded([&] {
    reprise_session& handle = required("session", session);
    if (handle.session) handle.geometry.add(handle.session->world());
    handle.hashes = handle.geometry.hashes();
    required("hashes", hashes) = handle.hashes.data();
    required("count", count) = handle.hashes.size();
  });
}

reprise_status reprise_session_join(reprise_session* session, reprise_bytes welcome) {
  return guarded([&] {
    reprise_session& handle = required("session", session);
    const auto object = object_from_c<protocol::MatchWelcomeT>("welcome", welcome);
    if (handle.session) {
      handle.session->rejoin(object, handle.geometry);
    } else {
      handle.session.emplace(object, handle.geometry, handle.options);
    }
    handle.world.borrowed = &handle.session->world();
  });
}

reprise_status reprise_session_world(reprise_session* session, reprise_world** world) {
  return on_session(session,
                    [&](PredictingSession&) { required("world", world) = &session->world; });
}

reprise_status reprise_session_hold(reprise_session* session, reprise_bytes held) {
  return on_session(session, [&](PredictingSession& own) { own.hold(span_of("held", held)); });
}

reprise_status reprise_session_send_once(reprise_session* session, reprise_bytes once) {
  return on_session(session, [&](PredictingSession& own) { own.send_once(span_of("once", once)); });
}

reprise_status reprise_session_advance(reprise_session* session, uint32_t ticks,
                                       reprise_update* update, size_t item_size) {
  return on_session(session, [&](PredictingSession& own) {
    session->results.return_update(ticks == REPRISE_TICKS_DUE ? own.update() : own.advance(ticks),
                                   update, item_size);
  });
}

reprise_status reprise_session_events(reprise_session* session, reprise_event* items,
                                      size_t item_size, size_t capacity, size_t* count) {
  return on_session(session, [&](PredictingSession&) {
    session->results.write_events(items, item_size, capacity, count);
  });
}

reprise_status reprise_session_refused(reprise_session* session, size_t index,
                                       reprise_bytes* refused) {
  return on_session(session,
                    [&](PredictingSession&) { session->results.return_refused(index, refused); });
}

reprise_status reprise_session_statistics(reprise_session* session, reprise_statistics* statistics,
                                          size_t item_size) {
  return on_session(session, [&](PredictingSession& own) {
    write_statistics(own.statistics(), statistics, item_size);
  });
}

reprise_status reprise_session_result(reprise_session* session, reprise_result* result,
                                      size_t item_size) {
  return on_session(session,
                    [&](PredictingSession& own) { write_result(own.result(), result, item_size); });
}

reprise_status reprise_session_receive(reprise_session* session, reprise_bytes message) {
  return on_session(session,
                    [&](PredictingSession& own) { own.receive(span_of("message", message)); });
}

reprise_status reprise_session_messages(reprise_session* session, const reprise_bytes** messages,
                                        size_t* count) {
  return on_session(session, [&](PredictingSession& own) {
    session->results.return_messages(own.take_messages(), messages, count);
  });
}

reprise_status reprise_session_read_state(reprise_session* session, reprise_session_state* state,
                                          size_t item_size) {
  return on_session(session, [&](PredictingSession& own) {
    write_item(
        reprise_session_state{own.ticks_ahead(), own.desync_tick().value_or(0), own.ticks_due(),
                              own.should_resynchronise() ? 1U : 0U, own.is_playing() ? 1U : 0U},
        state, item_size);
  });
}

reprise_status reprise_session_take_wanted_state(reprise_session* session, uint64_t* tick,
                                                 reprise_bytes* state) {
  return on_session(session, [&](PredictingSession& own) {
    required("tick", tick);
    required("state", state);
    WantedState wanted = own.take_wanted_state().value_or(WantedState{});
    *tick = wanted.tick;
    *state = to_c(session->results.bytes = std::move(wanted.snapshot));
  });
}
