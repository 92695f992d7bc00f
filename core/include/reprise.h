/* The C interface of Reprise, which the shared library libreprise exports, and the interface that a
 * library of rules implements.
 *
 * Each call that can fail gives a reprise_status, and no exception crosses it. Use a handle from
 * one thread at a time. A "message" is a size-prefixed FlatBuffer of the table that is named; it is
 * verified, and needs no alignment. Bytes and lists that a call gives belong to the handle, and
 * last until the next call on it. A struct that may grow in a later release starts with its size,
 * or is read with its size given.
 */
#ifndef REPRISE_H
#define REPRISE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32)
#define REPRISE_EXPORT __declspec(dllexport)
#else
#define REPRISE_EXPORT __attribute__((visibility("default")))
#endif

/* REPRISE_OK, or one more than the ErrorCode of the schemas. */
typedef int32_t reprise_status;
enum {
  REPRISE_OK = 0,
  REPRISE_INTERNAL = 1,
  REPRISE_MALFORMED = 2,
  REPRISE_INVALID_VALUE = 3,
  REPRISE_NOT_FOUND = 4,
  REPRISE_ALREADY_EXISTS = 5,
  REPRISE_IN_USE = 6,
  REPRISE_LIMIT_EXCEEDED = 7,
  REPRISE_VERSION_MISMATCH = 8,
  REPRISE_IO = 9,
  REPRISE_DAMAGED = 10
};

/* The place and cause of this thread's last failure, until its next. */
const char* reprise_last_error(void);
/* Such as "0.1.0". */
const char* reprise_version(void);

typedef struct reprise_world reprise_world;
typedef struct reprise_match reprise_match;
typedef struct reprise_session reprise_session;

typedef struct reprise_bytes {
  const void* data;
  size_t size;
} reprise_bytes;

typedef struct reprise_vec3 {
  double x, y, z;
} reprise_vec3;

typedef struct reprise_quat {
  double x, y, z, w;
} reprise_quat;

enum { REPRISE_STATIC = 0, REPRISE_KINEMATIC = 1, REPRISE_DYNAMIC = 2 };
enum { REPRISE_SPHERE = 0, REPRISE_CAPSULE = 1, REPRISE_BOX = 2, REPRISE_GEOMETRY = 3 };

/* A body of one shape. Start from REPRISE_BODY_DEF_DEFAULTS. Any other is made by a message. */
typedef struct reprise_body_def {
  size_t size;
  uint64_t id;
  uint32_t type;
  uint32_t shape;
  /* Of a sphere or a capsule. */
  double radius;
  /* Of a box. A capsule's half height is y. */
  reprise_vec3 half_extents;
  uint64_t geometry;
  reprise_vec3 position;
  reprise_quat rotation;
  reprise_vec3 linear_velocity, angular_velocity;
  double density, friction, restitution;
  /* Each is 0 or 1. */
  uint8_t sensor, bullet, hit_events;
  /* UTF-8, or NULL for none. */
  const char* name;
} reprise_body_def;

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

typedef struct reprise_body {
  uint64_t id;
  reprise_vec3 position;
  reprise_quat rotation;
  reprise_vec3 linear_velocity, angular_velocity;
  uint32_t type;
  uint32_t awake;
} reprise_body;

/* Numbered as EventKind and EventStatus in the schemas. */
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
  REPRISE_GAME = 9
};
enum { REPRISE_PREDICTED = 0, REPRISE_CONFIRMED = 1, REPRISE_CANCELLED = 2, REPRISE_UNKNOWN = 3 };

typedef struct reprise_event {
  uint64_t tick;
  uint32_t kind, triangle;
  uint64_t body_a, body_b, shape_a, shape_b, joint, code, subject;
  reprise_vec3 point, normal;
  double speed;
  /* Only of a match's or a session's events. */
  uint64_t key;
  uint32_t status;
} reprise_event;

typedef struct reprise_player {
  uint64_t id, joined;
  reprise_bytes held, once;
  uint32_t leaving;
} reprise_player;

typedef struct reprise_hit {
  /* 0 if nothing was hit. */
  uint64_t body, shape;
  double fraction;
  reprise_vec3 point, normal;
  uint32_t triangle;
} reprise_hit;

/* Worlds. `threads` is at least 1, and changes no result. */

/* Takes a Scene message, or no bytes for an empty world with the default settings. */
reprise_status reprise_world_create(reprise_bytes scene, uint32_t threads, reprise_world** world);
reprise_status reprise_world_load(reprise_bytes snapshot, uint32_t threads, reprise_world** world);
/* Takes NULL too. A match of the world must be destroyed first. */
void reprise_world_destroy(reprise_world* world);
reprise_status reprise_step(reprise_world* world);

/* Commands. Each call is one batch. If a match holds the world, they are its owner's. */

/* Takes a Batch message. In rules, its commands apply one by one, up to the first refusal. */
reprise_status reprise_apply(reprise_world* world, reprise_bytes batch);
reprise_status reprise_create_body(reprise_world* world, const reprise_body_def* body);
reprise_status reprise_destroy_body(reprise_world* world, uint64_t body);
/* In these four, a NULL is left out of the command. */
reprise_status reprise_apply_impulse(reprise_world* world, uint64_t body, reprise_vec3 impulse,
                                     const reprise_vec3* point);
reprise_status reprise_apply_force(reprise_world* world, uint64_t body, reprise_vec3 force,
                                   const reprise_vec3* point);
reprise_status reprise_set_velocity(reprise_world* world, uint64_t body, const reprise_vec3* linear,
                                    const reprise_vec3* angular);
reprise_status reprise_set_pose(reprise_world* world, uint64_t body, const reprise_vec3* position,
                                const reprise_quat* rotation);
reprise_status reprise_move_character(reprise_world* world, uint64_t body, reprise_vec3 velocity,
                                      double jump);
reprise_status reprise_raise_event(reprise_world* world, uint64_t code, uint64_t subject);

/* Reads. Those of lists fill up to `capacity` items of `item_size` bytes, and give in `count` how
 * many there are. */

reprise_status reprise_read_tick(reprise_world* world, uint64_t* tick);
reprise_status reprise_read_hash(reprise_world* world, uint64_t* hash);
reprise_status reprise_read_digest(reprise_world* world, uint64_t* digest);
reprise_status reprise_read_body(reprise_world* world, uint64_t id, reprise_body* body,
                                 size_t item_size);
reprise_status reprise_read_bodies(reprise_world* world, reprise_body* items, size_t item_size,
                                   size_t capacity, size_t* count);
reprise_status reprise_read_events(reprise_world* world, reprise_event* items, size_t item_size,
                                   size_t capacity, size_t* count);
/* Their inputs last until the world changes. */
reprise_status reprise_read_players(reprise_world* world, reprise_player* items, size_t item_size,
                                    size_t capacity, size_t* count);
reprise_status reprise_read_memory(reprise_world* world, reprise_bytes* memory);
reprise_status reprise_read_snapshot(reprise_world* world, reprise_bytes* snapshot);
reprise_status reprise_cast_ray(reprise_world* world, reprise_vec3 origin, reprise_vec3 translation,
                                uint64_t mask, reprise_hit* hit, size_t item_size);
/* Takes a Query message, and gives a QueryResult message. */
reprise_status reprise_query(reprise_world* world, reprise_bytes query, reprise_bytes* result);

/* History. */

/* Keeps that many checkpoints. With `confirm_on_request` 0 they can be read but not rewound to. */
reprise_status reprise_set_history(reprise_world* world, uint32_t ticks, int confirm_on_request);
reprise_status reprise_rewind(reprise_world* world, uint64_t tick);
reprise_status reprise_confirm(reprise_world* world, uint64_t tick);
reprise_status reprise_read_history(reprise_world* world, uint64_t* oldest, uint64_t* confirmed);
/* A handle that only reads, of a tick in the ring. It belongs to `world`, and the next such call
 * points it at another tick. */
reprise_status reprise_world_at(reprise_world* world, uint64_t tick, reprise_world** past);
reprise_status reprise_save_state(reprise_world* world, const char* name);
reprise_status reprise_load_state(reprise_world* world, const char* name);
reprise_status reprise_drop_state(reprise_world* world, const char* name);

/* Rules. */

/* Only in rules. Grows the rules' memory to at least that size, with zeros, and gives it to be
 * changed in place. It is aligned for any type. */
reprise_status reprise_use_memory(reprise_world* world, size_t size, void** memory);

/* The calls that rules may make, so that a library of rules links nothing of Reprise. Later
 * releases add members at the end. */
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
} reprise_rules_api;

/* Runs just before each step, re-simulated or not, and perhaps for several worlds at once. It must
 * be a function of what `api` shows of `world`. Anything but 0 fails the tick. */
typedef int (*reprise_rules)(const reprise_rules_api* api, reprise_world* world, void* user);

/* A library of rules defines this, and libreprise does not. Its `user` is NULL. */
REPRISE_EXPORT int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void* user);

/* For a world that is stepped without a match. */
reprise_status reprise_run_rules(reprise_world* world, reprise_rules rules, void* user);

/* Matches: reprise/match.hpp says what each call does. */

/* Stands for the present tick. */
#define REPRISE_NOW UINT64_MAX

typedef struct reprise_update {
  uint32_t ticks, rollback_ticks;
  size_t event_count, refused_count;
} reprise_update;

typedef struct reprise_statistics {
  uint64_t rollbacks, rollback_ticks, deepest_rollback_ticks, stalls;
  uint64_t substituted_inputs, checks_compared, desyncs;
} reprise_statistics;

typedef struct reprise_desync {
  /* 0 if there is none. */
  uint64_t peer;
  uint64_t player, tick, state_tick;
  reprise_bytes host_state, peer_state;
  const char* description;
} reprise_desync;

/* Takes a MatchSettings message, or no bytes for the defaults. `rules` may be NULL. */
reprise_status reprise_match_create(reprise_world* world, reprise_bytes settings,
                                    reprise_rules rules, void* user, reprise_match** match);
void reprise_match_destroy(reprise_match* match);
reprise_status reprise_match_join(reprise_match* match, uint64_t player, uint64_t tick);
reprise_status reprise_match_leave(reprise_match* match, uint64_t player, uint64_t tick);
/* An input that is known already is no failure. */
reprise_status reprise_match_add_input(reprise_match* match, uint64_t player, uint64_t tick,
                                       reprise_bytes held, reprise_bytes once);
reprise_status reprise_match_ticks_ahead(reprise_match* match, uint64_t player, int64_t* ticks);
reprise_status reprise_match_schedule(reprise_match* match, uint64_t tick, uint64_t sender,
                                      uint64_t sequence, reprise_bytes batch);
/* `update` may be NULL. */
reprise_status reprise_match_advance(reprise_match* match, uint32_t ticks, reprise_update* update,
                                     size_t item_size);
reprise_status reprise_match_finish(reprise_match* match, reprise_update* update, size_t item_size);
/* These two are of the last update. The second gives a RefusedBatch message. */
reprise_status reprise_match_events(reprise_match* match, reprise_event* items, size_t item_size,
                                    size_t capacity, size_t* count);
reprise_status reprise_match_refused(reprise_match* match, size_t index, reprise_bytes* refused);
reprise_status reprise_match_statistics(reprise_match* match, reprise_statistics* statistics,
                                        size_t item_size);
/* Gives a MatchWelcome message for the client. */
reprise_status reprise_match_connect(reprise_match* match, uint64_t player,
                                     const uint64_t* known_geometry, size_t known_count,
                                     uint64_t* peer, reprise_bytes* welcome);
reprise_status reprise_match_disconnect(reprise_match* match, uint64_t peer);
reprise_status reprise_match_is_connected(reprise_match* match, uint64_t peer, int* connected);
reprise_status reprise_match_receive(reprise_match* match, uint64_t peer, reprise_bytes message);
reprise_status reprise_match_messages(reprise_match* match, uint64_t peer,
                                      const reprise_bytes** messages, size_t* count);
reprise_status reprise_match_receive_state(reprise_match* match, uint64_t peer, uint64_t tick,
                                           reprise_bytes state);
/* One report at a time. */
reprise_status reprise_match_take_desync(reprise_match* match, reprise_desync* desync,
                                         size_t item_size);

/* Predicting sessions: reprise/predicting_session.hpp says what each call does. */

/* Asks for as many ticks as keep pace with the host. */
#define REPRISE_TICKS_DUE UINT32_MAX

typedef struct reprise_session_state {
  int64_t ticks_ahead;
  /* 0 if there is none. */
  uint64_t desync_tick;
  uint32_t ticks_due, should_resynchronise, is_playing;
} reprise_session_state;

/* It has no world until it joins. `rules` may be NULL. */
reprise_status reprise_session_create(reprise_rules rules, void* user, uint32_t threads,
                                      reprise_session** session);
void reprise_session_destroy(reprise_session* session);
/* In place of the match's own. Only before the session first joins. */
reprise_status reprise_session_set_input_delay(reprise_session* session, uint32_t ticks);
/* Has the session keep a world's geometry, so that the host need not send it. */
reprise_status reprise_session_add_geometry(reprise_session* session, reprise_world* world);
reprise_status reprise_session_known_geometry(reprise_session* session, const uint64_t** hashes,
                                              size_t* count);
/* Takes a MatchWelcome message: the first, or another to reconnect or resynchronise. */
reprise_status reprise_session_join(reprise_session* session, reprise_bytes welcome);
/* A handle that only reads. It belongs to the session, and lasts as long. */
reprise_status reprise_session_world(reprise_session* session, reprise_world** world);
reprise_status reprise_session_hold(reprise_session* session, reprise_bytes held);
reprise_status reprise_session_send_once(reprise_session* session, reprise_bytes once);
reprise_status reprise_session_advance(reprise_session* session, uint32_t ticks,
                                       reprise_update* update, size_t item_size);
reprise_status reprise_session_events(reprise_session* session, reprise_event* items,
                                      size_t item_size, size_t capacity, size_t* count);
reprise_status reprise_session_refused(reprise_session* session, size_t index,
                                       reprise_bytes* refused);
reprise_status reprise_session_statistics(reprise_session* session, reprise_statistics* statistics,
                                          size_t item_size);
reprise_status reprise_session_receive(reprise_session* session, reprise_bytes message);
reprise_status reprise_session_messages(reprise_session* session, const reprise_bytes** messages,
                                        size_t* count);
reprise_status reprise_session_read_state(reprise_session* session, reprise_session_state* state,
                                          size_t item_size);
/* Gives no bytes unless the host has asked. */
reprise_status reprise_session_take_wanted_state(reprise_session* session, uint64_t* tick,
                                                 reprise_bytes* state);

#ifdef __cplusplus
}
#endif

#endif
