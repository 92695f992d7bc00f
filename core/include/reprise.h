/* This header declares the C interface of Reprise, which the shared library libreprise exports, and
 * the function that a library of rules defines.
 *
 * Each call that can fail returns a reprise_status, and no exception escapes from it. Use a handle
 * from one thread at a time. A "message" is a size-prefixed FlatBuffer of the table that is named.
 * The library verifies it, and it needs no alignment. Bytes and lists that a call returns belong to
 * the handle, and are valid until the next call on that handle. A struct that may grow in a later
 * release either starts with its size, or is read by a call that takes its size as `item_size`. */
#ifndef REPRISE_H
#define REPRISE_H

#include <stddef.h>
#include <stdint.h>

#include "reprise/base.h"
#include "reprise/rules_info.h"
#include "reprise/types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the place and cause of this thread's last failure. The text is valid until the thread's
 * next failure. */
const char* reprise_last_error(void);
/* Returns the release of the library, such as "0.1.0". */
const char* reprise_version(void);
/* Reads the newest simulation revision, which a world has by default. The library also computes
 * every earlier one. */
reprise_status reprise_newest_revision(uint32_t* revision);

/* These are the types of body. */
enum { REPRISE_STATIC = 0, REPRISE_KINEMATIC = 1, REPRISE_DYNAMIC = 2 };
/* These are the kinds of shape that a reprise_body_def can have. */
enum {
  REPRISE_SPHERE = 0,
  REPRISE_CAPSULE = 1,
  REPRISE_BOX = 2,
  REPRISE_GEOMETRY = 3,
  REPRISE_CYLINDER = 4
};

/* The definition of a body with one shape. Initialise it with REPRISE_BODY_DEF_DEFAULTS. To make
 * any other body, use reprise_command_create_body. */
typedef struct reprise_body_def {
  size_t size;
  uint64_t id;
  uint32_t type;
  uint32_t shape;
  /* The radius of a sphere, a capsule or a cylinder. */
  double radius;
  /* The half extents of a box. For a capsule or a cylinder, y is the half height. */
  reprise_vec3 half_extents;
  /* The id of the geometry, if the shape is REPRISE_GEOMETRY. */
  uint64_t geometry;
  reprise_vec3 position;
  reprise_quat rotation;
  reprise_vec3 linear_velocity, angular_velocity;
  double density, friction, restitution;
  /* Each of these flags is 0 or 1. */
  uint8_t sensor, bullet, hit_events;
  /* The body's name in UTF-8, or NULL for none. */
  const char* name;
} reprise_body_def;

/* The initialiser that gives a reprise_body_def its size and its default values. */
#define REPRISE_BODY_DEF_DEFAULTS \
  {sizeof(reprise_body_def),      \
   0,                             \
   REPRISE_DYNAMIC,               \
   REPRISE_SPHERE,                \
   0,                             \
   {0, 0, 0},                     \
   0,                             \
   {0, 0, 0},                     \
   {0, 0, 0, 1},                  \
   {0, 0, 0},                     \
   {0, 0, 0},                     \
   1000,                          \
   0.6,                           \
   0,                             \
   0,                             \
   0,                             \
   0,                             \
   NULL}

/* The state of one body, as BodyState in the schemas describes it. */
typedef struct reprise_body {
  uint64_t id;
  reprise_vec3 position;
  reprise_quat rotation;
  reprise_vec3 linear_velocity, angular_velocity;
  uint32_t type;
  uint32_t awake;
} reprise_body;

/* These are the kinds of event, numbered as EventKind in the schemas. */
enum {
  REPRISE_CONTACT_BEGIN = 0,
  REPRISE_CONTACT_END = 1,
  REPRISE_SENSOR_BEGIN = 2,
  REPRISE_SENSOR_END = 3,
  REPRISE_HIT = 4,
  REPRISE_WAKE = 5,
  REPRISE_SLEEP = 6,
  REPRISE_JOINT_BREAK = 7,
  REPRISE_JOINT_OVERLOAD = 8,
  REPRISE_GAME = 9,
  REPRISE_CHARACTER_CRUSH = 10
};
/* These are the statuses of a match's event, numbered as EventStatus in the schemas. */
enum { REPRISE_PREDICTED = 0, REPRISE_CONFIRMED = 1, REPRISE_CANCELLED = 2, REPRISE_UNKNOWN = 3 };

/* Something that happened in a step, as Event in the schemas describes it. */
typedef struct reprise_event {
  uint64_t tick;
  uint32_t kind, triangle;
  uint64_t body_a, body_b, shape_a, shape_b, joint, code, subject;
  reprise_vec3 point, normal;
  double speed;
  /* The key that identifies the event across rollbacks. It and `status` are set only in the events
   * of a match or a session. */
  uint64_t key;
  uint32_t status;
} reprise_event;

/* A player and its input, as Player in the schemas describes it. */
typedef struct reprise_player {
  uint64_t id, joined;
  reprise_bytes held, once;
  uint32_t leaving;
} reprise_player;

/* The nearest hit of a ray, as Hit in the schemas describes it. */
typedef struct reprise_hit {
  /* The body and the shape that were hit. Both are 0 if nothing was hit. */
  uint64_t body, shape;
  double fraction;
  reprise_vec3 point, normal;
  uint32_t triangle;
} reprise_hit;

/* Worlds. The number of `threads` is at least 1, and changes no result. */

/* Creates a world from a Scene message that has no script. With no bytes, it creates an empty world
 * with the default settings. */
reprise_status reprise_world_create(reprise_bytes scene, uint32_t threads, reprise_world** world);
/* Creates a world as reprise_world_create does, in this simulation revision whichever the scene
 * states. */
reprise_status reprise_world_create_in_revision(reprise_bytes scene, uint32_t revision,
                                                uint32_t threads, reprise_world** world);
/* Creates an empty world with some settings. */
reprise_status reprise_world_create_with(const reprise_settings_t* settings, uint32_t threads,
                                         reprise_world** world);
/* Creates a world from a snapshot, in the snapshot's simulation revision. */
reprise_status reprise_world_load(reprise_bytes snapshot, uint32_t threads, reprise_world** world);
/* Destroys a world, and does nothing for NULL. Destroy the world's match first. */
void reprise_world_destroy(reprise_world* world);
/* Advances the world by one tick. */
reprise_status reprise_step(reprise_world* world);

/* Commands. Each call is one batch. If a match holds the world, the commands count as those of the
 * match's owner. reprise/types.h has a call for every command, and these are short forms. */

/* Applies the command whose number is `action`, one of REPRISE_ACTION_*, from its struct. Every
 * reprise_command_* call goes through this one. */
reprise_status reprise_give(reprise_world* world, uint32_t action, const void* command);
/* Applies `count` such commands, all or none. Rules may not call it. */
reprise_status reprise_give_batch(reprise_world* world, const uint32_t* actions,
                                  const void* const* commands, size_t count);
/* Applies a Batch message, all or none. Inside rules, its commands instead apply one by one, up to
 * the first that is refused. */
reprise_status reprise_apply(reprise_world* world, reprise_bytes batch);
/* Creates a body with one shape. */
reprise_status reprise_create_body(reprise_world* world, const reprise_body_def* body);
/* Destroys a body and its joints. */
reprise_status reprise_destroy_body(reprise_world* world, uint64_t body);
/* Applies an impulse to a dynamic body at a point in the world. If `point` is NULL, it acts at the
 * centre of mass. */
reprise_status reprise_apply_impulse(reprise_world* world, uint64_t body, reprise_vec3 impulse,
                                     const reprise_vec3* point);
/* Applies a force to a dynamic body through the next tick, at a point in the world. If `point` is
 * NULL, it acts at the centre of mass. */
reprise_status reprise_apply_force(reprise_world* world, uint64_t body, reprise_vec3 force,
                                   const reprise_vec3* point);
/* Sets a body's velocities. One that is NULL stays as it is. */
reprise_status reprise_set_velocity(reprise_world* world, uint64_t body, const reprise_vec3* linear,
                                    const reprise_vec3* angular);
/* Teleports a body. A position or rotation that is NULL stays as it is. */
reprise_status reprise_set_pose(reprise_world* world, uint64_t body, const reprise_vec3* position,
                                const reprise_quat* rotation);
/* Sets a character's walking velocity. A `jump` above 0 is an upward speed that the next step adds
 * if the character is on the ground. */
reprise_status reprise_move_character(reprise_world* world, uint64_t body, reprise_vec3 velocity,
                                      double jump);
/* Has a character crouch or rise to a height in metres. It rises as soon as there is room. */
reprise_status reprise_set_character_height(reprise_world* world, uint64_t body, double height);
/* Makes the next step report an event of the kind REPRISE_GAME. */
reprise_status reprise_raise_event(reprise_world* world, uint64_t code, uint64_t subject);

/* Reads. A call that reads a list fills up to `capacity` items of `item_size` bytes each, and sets
 * `count` to the length of the whole list. */

/* Reads the world's tick. */
reprise_status reprise_read_tick(reprise_world* world, uint64_t* tick);
/* Reads the simulation revision that the world computes. */
reprise_status reprise_read_revision(reprise_world* world, uint32_t* revision);
/* Reads the world hash, which covers the poses and velocities of the bodies. */
reprise_status reprise_read_hash(reprise_world* world, uint64_t* hash);
/* Reads the digest, which covers the whole state. */
reprise_status reprise_read_digest(reprise_world* world, uint64_t* digest);
/* Reads one body's state. It returns REPRISE_NOT_FOUND if there is no such body. */
reprise_status reprise_read_body(reprise_world* world, uint64_t id, reprise_body* body,
                                 size_t item_size);
/* Reads the states of all bodies, in ascending id order. */
reprise_status reprise_read_bodies(reprise_world* world, reprise_body* items, size_t item_size,
                                   size_t capacity, size_t* count);
/* Reads the events of the last step. */
reprise_status reprise_read_events(reprise_world* world, reprise_event* items, size_t item_size,
                                   size_t capacity, size_t* count);
/* Reads the players, in ascending id order. Their input bytes are valid until the world changes. */
reprise_status reprise_read_players(reprise_world* world, reprise_player* items, size_t item_size,
                                    size_t capacity, size_t* count);
/* Reads a copy of the rules' memory. */
reprise_status reprise_read_memory(reprise_world* world, reprise_bytes* memory);
/* Reads the whole state as a snapshot, which reprise_world_load accepts. */
reprise_status reprise_read_snapshot(reprise_world* world, reprise_bytes* snapshot);
/* Finds the nearest hit of a ray among the shapes whose category shares a bit with `mask`. */
reprise_status reprise_cast_ray(reprise_world* world, reprise_vec3 origin, reprise_vec3 translation,
                                uint64_t mask, reprise_hit* hit, size_t item_size);
/* Answers the query whose number is `kind`, one of REPRISE_QUERY_KIND_*, from its struct. Every
 * reprise_query_* call goes through this one. The result belongs to the handle, and is valid until
 * the next such query on that handle. */
reprise_status reprise_ask(reprise_world* world, uint32_t kind, const void* query,
                           const reprise_query_result_t** result);
/* Answers a Query message with a QueryResult message. */
reprise_status reprise_query(reprise_world* world, reprise_bytes query, reprise_bytes* result);

/* History. */

/* Makes the world keep checkpoints of the last `ticks` ticks. If `confirm_on_request` is 0, those
 * ticks can be read but not rewound to. */
reprise_status reprise_set_history(reprise_world* world, uint32_t ticks, int confirm_on_request);
/* Returns the world to a tick of its history, as it was before that tick's commands. The tick must
 * not be below the confirmed one. */
reprise_status reprise_rewind(reprise_world* world, uint64_t tick);
/* Makes everything that led to `tick` final. */
reprise_status reprise_confirm(reprise_world* world, uint64_t tick);
/* Reads the oldest tick in the world's history, and the last confirmed tick. */
reprise_status reprise_read_history(reprise_world* world, uint64_t* oldest, uint64_t* confirmed);
/* Returns a read-only handle to a tick in the world's history. The handle belongs to `world`, and
 * the next call of this function points it at another tick. */
reprise_status reprise_world_at(reprise_world* world, uint64_t tick, reprise_world** past);
/* Keeps the present state in memory under a name, and replaces any state of that name. */
reprise_status reprise_save_state(reprise_world* world, const char* name);
/* Returns the world to a saved state, and restarts its history from there. */
reprise_status reprise_load_state(reprise_world* world, const char* name);
/* Discards a saved state. */
reprise_status reprise_drop_state(reprise_world* world, const char* name);
/* Moves the world to a later simulation revision, and restarts its history from the present. It
 * does nothing if the world has that revision, and refuses an earlier one. */
reprise_status reprise_move_to_revision(reprise_world* world, uint32_t revision);

/* Rules. */

/* Grows the rules' memory to at least `size` bytes, filling it with zeros, and returns it to be
 * changed in place. The memory is aligned for any type. Only rules may call this. */
reprise_status reprise_use_memory(reprise_world* world, size_t size, void** memory);

/* The table of calls that rules may make, so that a library of rules need not link Reprise. Each
 * member is the function of the same name with the prefix `reprise_`. Later releases add members at
 * the end. */
typedef struct reprise_rules_api {
  size_t size;
  const char* (*last_error)(void);
  reprise_status (*use_memory)(reprise_world*, size_t, void**);
  reprise_status (*apply)(reprise_world*, reprise_bytes);
  reprise_status (*create_body)(reprise_world*, const reprise_body_def*);
  reprise_status (*destroy_body)(reprise_world*, uint64_t);
  reprise_status (*apply_impulse)(reprise_world*, uint64_t, reprise_vec3, const reprise_vec3*);
  reprise_status (*apply_force)(reprise_world*, uint64_t, reprise_vec3, const reprise_vec3*);
  reprise_status (*set_velocity)(reprise_world*, uint64_t, const reprise_vec3*,
                                 const reprise_vec3*);
  reprise_status (*set_pose)(reprise_world*, uint64_t, const reprise_vec3*, const reprise_quat*);
  reprise_status (*move_character)(reprise_world*, uint64_t, reprise_vec3, double);
  reprise_status (*raise_event)(reprise_world*, uint64_t, uint64_t);
  reprise_status (*read_tick)(reprise_world*, uint64_t*);
  reprise_status (*read_body)(reprise_world*, uint64_t, reprise_body*, size_t);
  reprise_status (*read_bodies)(reprise_world*, reprise_body*, size_t, size_t, size_t*);
  reprise_status (*read_events)(reprise_world*, reprise_event*, size_t, size_t, size_t*);
  reprise_status (*read_players)(reprise_world*, reprise_player*, size_t, size_t, size_t*);
  reprise_status (*cast_ray)(reprise_world*, reprise_vec3, reprise_vec3, uint64_t, reprise_hit*,
                             size_t);
  reprise_status (*query)(reprise_world*, reprise_bytes, reprise_bytes*);
  /* Release 0.1.0 ends here. */
  reprise_status (*give)(reprise_world*, uint32_t, const void*);
  reprise_status (*ask)(reprise_world*, uint32_t, const void*, const reprise_query_result_t**);
  const reprise_commands_api* commands;
  const reprise_queries_api* queries;
} reprise_rules_api;

/* A game's rules. The function runs just before each step, including re-simulated ones, and may run
 * for several worlds at once. It must depend only on what `api` shows of `world`. Any result but 0
 * fails the tick. */
typedef int (*reprise_rules)(const reprise_rules_api* api, reprise_world* world, void* user);

/* The entry point of a library of rules. That library defines it, and libreprise does not. Its
 * `user` is always NULL. */
REPRISE_EXPORT int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void* user);

/* Runs the rules once. Call it before each step of a world that has no match. */
reprise_status reprise_run_rules(reprise_world* world, reprise_rules rules, void* user);
/* Runs rules that have a declaration, which the world first takes if its own differs. Like the
 * other calls that take one, it copies `info`, and takes NULL to mean none. */
reprise_status reprise_run_rules_declared(reprise_world* world, reprise_rules rules,
                                          const reprise_rules_info* info, void* user);

/* Matches. Each call wraps a method of reprise::Match, which reprise/match.hpp describes in
 * full. */

/* Pass this as a tick to mean the present tick. */
#define REPRISE_NOW UINT64_MAX

/* A summary of what one advance did, as reprise::MatchUpdate describes it. */
typedef struct reprise_update {
  uint32_t ticks, rollback_ticks;
  size_t event_count, refused_count;
} reprise_update;

/* The counters of a match or a session, as reprise::MatchStatistics describes them. */
typedef struct reprise_statistics {
  uint64_t rollbacks, rollback_ticks, deepest_rollback_ticks, stalls;
  uint64_t substituted_inputs, checks_compared, desyncs;
  /* The two counts of reprise::RedoStatistics. */
  uint64_t rollback_body_ticks, reused_body_ticks;
} reprise_statistics;

/* A report that a peer's state differed from the host's, as reprise::DesyncReport describes it. */
typedef struct reprise_desync {
  /* The peer whose state differed, or 0 if there is no report. */
  uint64_t peer;
  uint64_t player, tick, state_tick;
  reprise_bytes host_state, peer_state;
  const char* description;
} reprise_desync;

/* The confirmed result of a match or a session, as reprise::GameResult describes it. */
typedef struct reprise_result {
  uint64_t tick;
  reprise_bytes bytes;
  /* This is 1 once the game's finish is confirmed. Until then, every member is 0. */
  uint32_t finished;
} reprise_result;

/* Starts a match in a world. `settings` is a MatchSettings message, or no bytes for the defaults.
 * `rules` may be NULL. */
reprise_status reprise_match_create(reprise_world* world, reprise_bytes settings,
                                    reprise_rules rules, void* user, reprise_match** match);
/* Starts a match whose rules have a declaration, which the world takes. To set the game's
 * parameters and seed, first give the world the command `start_game`. */
reprise_status reprise_match_create_declared(reprise_world* world, reprise_bytes settings,
                                             reprise_rules rules, const reprise_rules_info* info,
                                             void* user, reprise_match** match);
/* Destroys a match, and releases its world. */
void reprise_match_destroy(reprise_match* match);
/* Adds a player at a tick, and awaits its inputs from then on. */
reprise_status reprise_match_join(reprise_match* match, uint64_t player, uint64_t tick);
/* Removes a player at a tick. */
reprise_status reprise_match_leave(reprise_match* match, uint64_t player, uint64_t tick);
/* Adds a player's input for one tick. An input that is already known is ignored, and is not a
 * failure. */
reprise_status reprise_match_add_input(reprise_match* match, uint64_t player, uint64_t tick,
                                       reprise_bytes held, reprise_bytes once);
/* Reads by how many ticks a player's inputs are early. Below 0, they are late. */
reprise_status reprise_match_ticks_ahead(reprise_match* match, uint64_t player, int64_t* ticks);
/* Schedules a Batch message for a tick. A repeat of the same tick, sender and sequence is
 * ignored. */
reprise_status reprise_match_schedule(reprise_match* match, uint64_t tick, uint64_t sender,
                                      uint64_t sequence, reprise_bytes batch);
/* Rolls back for late inputs, takes up to `ticks` steps, and confirms the ticks that it can.
 * `update` may be NULL. */
reprise_status reprise_match_advance(reprise_match* match, uint32_t ticks, reprise_update* update,
                                     size_t item_size);
/* Ends the match: it substitutes every missing input, confirms the present, and releases the
 * world. */
reprise_status reprise_match_finish(reprise_match* match, reprise_update* update, size_t item_size);
/* Reads the events of the match's last update. */
reprise_status reprise_match_events(reprise_match* match, reprise_event* items, size_t item_size,
                                    size_t capacity, size_t* count);
/* Reads one refused batch of the match's last update, as a RefusedBatch message. */
reprise_status reprise_match_refused(reprise_match* match, size_t index, reprise_bytes* refused);
/* Reads the match's counters. */
reprise_status reprise_match_statistics(reprise_match* match, reprise_statistics* statistics,
                                        size_t item_size);
/* Reads the game's result. Once there is one, the match takes no more ticks. */
reprise_status reprise_match_result(reprise_match* match, reprise_result* result, size_t item_size);
/* Reads whether the match is over and every peer has confirmed its last tick. */
reprise_status reprise_match_peers_have_result(reprise_match* match, int* have_result);
/* Admits a predicting client, or a spectator if `player` is 0. It returns the peer's number and a
 * MatchWelcome message to send to the client. */
reprise_status reprise_match_connect(reprise_match* match, uint64_t player,
                                     const uint64_t* known_geometry, size_t known_count,
                                     uint64_t* peer, reprise_bytes* welcome);
/* Disconnects a peer. Its player stays in the match. */
reprise_status reprise_match_disconnect(reprise_match* match, uint64_t peer);
/* Reads whether a peer is still connected. */
reprise_status reprise_match_is_connected(reprise_match* match, uint64_t peer, int* connected);
/* Takes one message from a peer. */
reprise_status reprise_match_receive(reprise_match* match, uint64_t peer, reprise_bytes message);
/* Returns the messages to send to a peer after each advance. */
reprise_status reprise_match_messages(reprise_match* match, uint64_t peer,
                                      const reprise_bytes** messages, size_t* count);
/* Takes the state that a peer's reprise_session_take_wanted_state returned. */
reprise_status reprise_match_receive_state(reprise_match* match, uint64_t peer, uint64_t tick,
                                           reprise_bytes state);
/* Takes the oldest desync report that is ready. If there is none, the result's `peer` is 0. */
reprise_status reprise_match_take_desync(reprise_match* match, reprise_desync* desync,
                                         size_t item_size);

/* Predicting sessions. Each call wraps a method of reprise::PredictingSession, which
 * reprise/predicting_session.hpp describes in full. */

/* Pass this to reprise_session_advance to take as many ticks as keep pace with the host. */
#define REPRISE_TICKS_DUE UINT32_MAX

/* A session's pace and its desync status. */
typedef struct reprise_session_state {
  int64_t ticks_ahead;
  /* The first tick at which the host found this session's state to differ, or 0 if there is
   * none. */
  uint64_t desync_tick;
  uint32_t ticks_due, should_resynchronise, is_playing;
} reprise_session_state;

/* Creates a session, which has no world until it joins a match. `rules` may be NULL. */
reprise_status reprise_session_create(reprise_rules rules, void* user, uint32_t threads,
                                      reprise_session** session);
/* Creates a session whose rules have a declaration. It limits the session's inputs in a world that
 * has none of its own, and never replaces the host's. */
reprise_status reprise_session_create_declared(reprise_rules rules, const reprise_rules_info* info,
                                               void* user, uint32_t threads,
                                               reprise_session** session);
/* Destroys a session and its world. */
void reprise_session_destroy(reprise_session* session);
/* Overrides the match's input delay for this session. Call it only before the session first
 * joins. */
reprise_status reprise_session_set_input_delay(reprise_session* session, uint32_t ticks);
/* Adds a world's geometry to the session's cache, so that the host need not send it. */
reprise_status reprise_session_add_geometry(reprise_session* session, reprise_world* world);
/* Returns the content hashes of the geometry that the session has, for reprise_match_connect. */
reprise_status reprise_session_known_geometry(reprise_session* session, const uint64_t** hashes,
                                              size_t* count);
/* Joins a match from a MatchWelcome message. Call it again with a new welcome to reconnect or to
 * resynchronise. */
reprise_status reprise_session_join(reprise_session* session, reprise_bytes welcome);
/* Returns a read-only handle to the predicted world. The handle belongs to the session, and is
 * valid as long as the session is. */
reprise_status reprise_session_world(reprise_session* session, reprise_world** world);
/* Sets the held input for the ticks to come. */
reprise_status reprise_session_hold(reprise_session* session, reprise_bytes held);
/* Queues a one-off input for the next tick that has none. */
reprise_status reprise_session_send_once(reprise_session* session, reprise_bytes once);
/* Rolls back for what has arrived, takes up to `ticks` steps, and confirms the ticks that it can.
 * `update` may be NULL. */
reprise_status reprise_session_advance(reprise_session* session, uint32_t ticks,
                                       reprise_update* update, size_t item_size);
/* Reads the events of the session's last update. */
reprise_status reprise_session_events(reprise_session* session, reprise_event* items,
                                      size_t item_size, size_t capacity, size_t* count);
/* Reads one refused batch of the session's last update, as a RefusedBatch message. */
reprise_status reprise_session_refused(reprise_session* session, size_t index,
                                       reprise_bytes* refused);
/* Reads the session's counters. */
reprise_status reprise_session_statistics(reprise_session* session, reprise_statistics* statistics,
                                          size_t item_size);
/* Reads the game's result. Once there is one, the session takes no more ticks. */
reprise_status reprise_session_result(reprise_session* session, reprise_result* result,
                                      size_t item_size);
/* Takes one message from the host. */
reprise_status reprise_session_receive(reprise_session* session, reprise_bytes message);
/* Returns the messages to send to the host. Call it once on each tick of the client's clock. */
reprise_status reprise_session_messages(reprise_session* session, const reprise_bytes** messages,
                                        size_t* count);
/* Reads the session's pace and its desync status. */
reprise_status reprise_session_read_state(reprise_session* session, reprise_session_state* state,
                                          size_t item_size);
/* Returns the state that the host has asked for after a desync, or no bytes if it has not asked. */
reprise_status reprise_session_take_wanted_state(reprise_session* session, uint64_t* tick,
                                                 reprise_bytes* state);

#ifdef __cplusplus
}
#endif

#include "reprise/frame.h"
#include "reprise/json.h"

#endif
