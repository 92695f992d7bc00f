/* The C interface as a game in C would use it. */
#include <reprise.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: %s (last error: %s)\n", line, text, reprise_last_error());
  exit(1);
}
#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == REPRISE_OK)

static const reprise_bytes no_bytes = {NULL, 0};

static reprise_world* world_with_a_ball(void) {
  reprise_world* world = NULL;
  reprise_body_def ground = REPRISE_BODY_DEF_DEFAULTS, ball = REPRISE_BODY_DEF_DEFAULTS;
  ground.id = 1;
  ground.type = REPRISE_STATIC;
  ground.shape = REPRISE_BOX;
  ground.half_extents = (reprise_vec3){50, 0.5, 50};
  ball.id = 2;
  ball.radius = 0.5;
  ball.position.y = 3;
  OK(reprise_world_create(no_bytes, 1, &world));
  OK(reprise_create_body(world, &ground));
  OK(reprise_create_body(world, &ball));
  return world;
}

static uint64_t digest_of(reprise_world* world) {
  uint64_t digest = 0;
  OK(reprise_read_digest(world, &digest));
  return digest;
}

static double top_of(reprise_world* world) {
  reprise_hit hit;
  OK(reprise_cast_ray(world, (reprise_vec3){0, 9, 0}, (reprise_vec3){0, -9, 0}, UINT64_MAX, &hit,
                      sizeof hit));
  return hit.point.y;
}

static void a_rewind_undoes_a_removal_and_the_past_can_be_queried(void) {
  reprise_world *world = world_with_a_ball(), *past = NULL, *copy = NULL;
  reprise_bytes snapshot;
  uint64_t oldest = 0, confirmed = 0;
  OK(reprise_set_history(world, 8, 1));
  const uint64_t start = digest_of(world);
  OK(reprise_save_state(world, "start"));
  OK(reprise_destroy_body(world, 2));
  for (int i = 0; i < 5; ++i) OK(reprise_step(world));
  OK(reprise_world_at(world, 0, &past));
  CHECK(top_of(past) > 3.49 && top_of(world) < 0.51 && top_of(past) > 3.49);
  CHECK(reprise_step(past) == REPRISE_IN_USE);
  OK(reprise_read_snapshot(past, &snapshot));
  OK(reprise_world_load(snapshot, 2, &copy));
  OK(reprise_rewind(world, 0));
  CHECK(digest_of(world) == start && digest_of(copy) == start);

  for (int i = 0; i < 10; ++i) OK(reprise_step(world));
  OK(reprise_confirm(world, 4));
  OK(reprise_read_history(world, &oldest, &confirmed));
  CHECK(oldest == 2 && confirmed == 4);
  CHECK(reprise_rewind(world, 3) == REPRISE_INVALID_VALUE);
  CHECK(strstr(reprise_last_error(), "below the confirmed tick") != NULL);
  CHECK(reprise_read_tick(past, &oldest) == REPRISE_NOT_FOUND);
  OK(reprise_load_state(world, "start"));
  CHECK(digest_of(world) == start);
  OK(reprise_drop_state(world, "start"));
  reprise_world_destroy(copy);
  reprise_world_destroy(world);
}

static void bad_arguments_give_a_status_and_change_nothing(void) {
  reprise_world *world = world_with_a_ball(), *other = world;
  const reprise_bytes junk = {"not a message", 13};
  reprise_bytes result;
  reprise_body_def body = REPRISE_BODY_DEF_DEFAULTS;
  const uint64_t before = digest_of(world);
  CHECK(reprise_step(NULL) == REPRISE_INVALID_VALUE);
  CHECK(reprise_read_hash(world, NULL) == REPRISE_INVALID_VALUE);
  CHECK(reprise_apply(world, junk) == REPRISE_MALFORMED);
  CHECK(reprise_query(world, junk, &result) == REPRISE_MALFORMED);
  CHECK(reprise_world_load(junk, 1, &other) == REPRISE_MALFORMED && other == NULL);
  CHECK(reprise_world_create(no_bytes, 0, &other) == REPRISE_INVALID_VALUE);
  CHECK(reprise_destroy_body(world, 7) == REPRISE_NOT_FOUND);
  body.id = 3;
  CHECK(reprise_create_body(world, &body) == REPRISE_INVALID_VALUE);
  CHECK(strstr(reprise_last_error(), "radius") != NULL);
  CHECK(digest_of(world) == before);
  reprise_world_destroy(world);
  reprise_world_destroy(NULL);
}

static void a_list_is_written_only_as_far_as_the_caller_has_room(void) {
  reprise_world* world = world_with_a_ball();
  /* As if an older header's struct held only the id. */
  union {
    uint64_t ids[3];
    reprise_body body;
  } room = {{7, 7, 7}};
  size_t count = 0;
  OK(reprise_read_bodies(world, &room.body, sizeof(uint64_t), 1, &count));
  CHECK(count == 2 && room.ids[0] == 1 && room.ids[1] == 7);
  OK(reprise_read_bodies(world, &room.body, sizeof(uint64_t), 3, &count));
  CHECK(room.ids[1] == 2 && room.ids[2] == 7);
  reprise_world_destroy(world);
}

/* A held byte pushes the ball, and a one-off input scores `*user` points. */
static int scoring_rules(const reprise_rules_api* api, reprise_world* world, void* user) {
  reprise_player players[4];
  size_t count = 0;
  void* score = NULL;
  if (api->use_memory(world, sizeof(uint32_t), &score) != REPRISE_OK) return 1;
  if (api->read_players(world, players, sizeof *players, 4, &count) != REPRISE_OK) return 1;
  for (size_t i = 0; i < count; ++i) {
    if (players[i].held.size > 0) api->apply_force(world, 2, (reprise_vec3){500, 0, 0}, NULL);
    if (players[i].once.size == 0) continue;
    *(uint32_t*)score += *(const uint32_t*)user;
    api->raise_event(world, 42, players[i].id);
  }
  return 0;
}

static void join(reprise_match* match, reprise_session* session, uint64_t* peer) {
  const uint64_t* known = NULL;
  size_t count = 0;
  reprise_bytes welcome;
  OK(reprise_session_known_geometry(session, &known, &count));
  OK(reprise_match_connect(match, 1, known, count, peer, &welcome));
  OK(reprise_session_join(session, welcome));
}

/* Gives how many of the game's events the client saw confirmed. */
static int play_frames(reprise_match* match, reprise_session* session, uint64_t peer, int frames) {
  int scored = 0;
  for (; frames > 0; --frames) {
    const reprise_bytes* messages = NULL;
    reprise_event events[16];
    size_t count = 0;
    OK(reprise_session_advance(session, REPRISE_TICKS_DUE, NULL, 0));
    OK(reprise_session_events(session, events, sizeof *events, 16, &count));
    for (size_t i = 0; i < count; ++i)
      scored += events[i].code == 42 && events[i].status == REPRISE_CONFIRMED;
    OK(reprise_session_messages(session, &messages, &count));
    for (size_t i = 0; i < count; ++i) OK(reprise_match_receive(match, peer, messages[i]));
    OK(reprise_match_advance(match, 1, NULL, 0));
    OK(reprise_match_messages(match, peer, &messages, &count));
    for (size_t i = 0; i < count; ++i) OK(reprise_session_receive(session, messages[i]));
  }
  return scored;
}

static void a_client_predicts_a_match_and_its_wrong_score_is_reported(void) {
  reprise_world *world = world_with_a_ball(), *predicted = NULL, *past = NULL;
  reprise_match* match = NULL;
  reprise_session* session = NULL;
  uint32_t points = 1, client_points = 1;
  uint64_t peer = 0, oldest = 0, tick = 0;
  reprise_bytes state, memory;
  reprise_desync desync;
  reprise_session_state pace;
  reprise_body ball;
  OK(reprise_match_create(world, no_bytes, scoring_rules, &points, &match));
  OK(reprise_session_create(scoring_rules, &client_points, 1, &session));
  CHECK(reprise_session_hold(session, no_bytes) == REPRISE_INVALID_VALUE);
  CHECK(reprise_step(world) == REPRISE_IN_USE);
  OK(reprise_session_set_input_delay(session, 1));
  join(match, session, &peer);
  OK(reprise_session_world(session, &predicted));
  OK(reprise_session_hold(session, (reprise_bytes){"x", 1}));
  OK(reprise_session_send_once(session, (reprise_bytes){"y", 1}));
  OK(reprise_set_pose(world, 2, &(reprise_vec3){0, 2, 5}, NULL));
  CHECK(play_frames(match, session, peer, 30) == 1);
  OK(reprise_read_history(predicted, &oldest, &tick));
  OK(reprise_world_at(predicted, tick, &past));
  const uint64_t clients = digest_of(past);
  OK(reprise_read_body(past, 2, &ball, sizeof ball));
  OK(reprise_world_at(world, tick, &past));
  CHECK(tick > 25 && clients == digest_of(past) && ball.position.x > 0 && ball.position.z == 5);

  client_points = 3;
  OK(reprise_session_send_once(session, (reprise_bytes){"y", 1}));
  play_frames(match, session, peer, 10);
  OK(reprise_session_take_wanted_state(session, &tick, &state));
  OK(reprise_match_receive_state(match, peer, tick, state));
  OK(reprise_match_take_desync(match, &desync, sizeof desync));
  CHECK(desync.player == 1 && strstr(desync.description, "memory[0]: 2 and 4") != NULL);
  play_frames(match, session, peer, 1);
  OK(reprise_session_read_state(session, &pace, sizeof pace));
  CHECK(pace.desync_tick == desync.tick && pace.should_resynchronise);
  const uint64_t old_peer = peer;
  int connected = 1;
  reprise_statistics statistics;
  join(match, session, &peer);
  OK(reprise_match_is_connected(match, old_peer, &connected));
  OK(reprise_match_statistics(match, &statistics, sizeof statistics));
  CHECK(!connected && statistics.desyncs == 1);
  OK(reprise_session_statistics(session, &statistics, sizeof statistics));
  CHECK(statistics.desyncs == 0);
  CHECK(reprise_session_refused(session, 0, &state) == REPRISE_NOT_FOUND);
  OK(reprise_read_memory(predicted, &memory));
  CHECK(memory.size == 4 && *(const uint8_t*)memory.data == 2);

  OK(reprise_match_finish(match, NULL, 0));
  OK(reprise_step(world));
  reprise_session_destroy(session);
  reprise_match_destroy(match);
  reprise_world_destroy(world);
}

static void late_inputs_and_plain_rules_work_without_a_peer(void) {
  reprise_world* world = world_with_a_ball();
  reprise_match* match = NULL;
  reprise_update update;
  reprise_bytes memory;
  uint32_t points = 5;
  int64_t ahead = 0;
  OK(reprise_run_rules(world, scoring_rules, &points));
  OK(reprise_read_memory(world, &memory));
  CHECK(memory.size == 4);
  OK(reprise_match_create(world, no_bytes, scoring_rules, &points, &match));
  OK(reprise_match_join(match, 1, REPRISE_NOW));
  OK(reprise_match_advance(match, 6, NULL, 0));
  OK(reprise_match_add_input(match, 1, 0, no_bytes, (reprise_bytes){"y", 1}));
  OK(reprise_match_advance(match, 1, &update, sizeof update));
  OK(reprise_match_ticks_ahead(match, 1, &ahead));
  OK(reprise_read_memory(world, &memory));
  CHECK(update.rollback_ticks == 6 && ahead == -6 && *(const uint8_t*)memory.data == 5);
  OK(reprise_match_leave(match, 1, REPRISE_NOW));
  reprise_match_destroy(match);
  reprise_world_destroy(world);
}

static void a_world_keeps_its_revision_until_it_is_moved_to_a_later_one(void) {
  reprise_world *world = NULL, *copy = NULL;
  reprise_bytes snapshot;
  uint32_t newest = 0, revision = 0;
  OK(reprise_newest_revision(&newest));
  CHECK(reprise_world_create_in_revision(no_bytes, newest + 1, 1, &world) ==
        REPRISE_VERSION_MISMATCH);
  OK(reprise_world_create_in_revision(no_bytes, 1, 1, &world));
  OK(reprise_read_snapshot(world, &snapshot));
  OK(reprise_world_load(snapshot, 1, &copy));
  OK(reprise_read_revision(copy, &revision));
  CHECK(revision == 1);
  OK(reprise_move_to_revision(copy, newest));
  CHECK(reprise_move_to_revision(copy, 1) == REPRISE_INVALID_VALUE);
  OK(reprise_read_revision(copy, &revision));
  CHECK(revision == newest);
  reprise_world_destroy(world);
  OK(reprise_world_create(no_bytes, 1, &world));
  CHECK(digest_of(world) == digest_of(copy));
  reprise_world_destroy(copy);
  reprise_world_destroy(world);
}

static void typed_calls_build_a_hinged_door_and_find_it(void) {
  reprise_settings_t settings = REPRISE_SETTINGS_INIT;
  reprise_box_t box = REPRISE_BOX_INIT;
  reprise_shape_def_t shapes[2] = {REPRISE_SHAPE_DEF_INIT, REPRISE_SHAPE_DEF_INIT};
  reprise_body_def_t post = REPRISE_BODY_DEF_INIT, door = REPRISE_BODY_DEF_INIT;
  reprise_angular_motor_t motor = REPRISE_ANGULAR_MOTOR_INIT;
  reprise_revolute_t hinge = REPRISE_REVOLUTE_INIT;
  reprise_joint_def_t joint = REPRISE_JOINT_DEF_INIT;
  reprise_read_joint_t read = REPRISE_READ_JOINT_INIT;
  reprise_closest_point_t closest = REPRISE_CLOSEST_POINT_INIT;
  const uint32_t actions[] = {REPRISE_ACTION_CREATE_BODY, REPRISE_ACTION_CREATE_JOINT};
  const void* commands[] = {&door, &joint};
  const reprise_query_result_t* result = NULL;
  reprise_world* world = NULL;
  settings.tick_rate = 10;
  OK(reprise_world_create_with(&settings, 1, &world));
  post.id = joint.body_a = 1;
  post.type = REPRISE_BODY_TYPE_STATIC;
  OK(reprise_command_create_body(world, &post));

  box.half_extents = (reprise_vec3){1, 1, 1};
  shapes[0].kind = shapes[1].kind = REPRISE_SHAPE_KIND_BOX;
  shapes[0].kind_as.box = shapes[1].kind_as.box = &box;
  shapes[1].position.z = 2;
  door.id = joint.body_b = 2;
  door.shapes = shapes;
  door.shapes_count = 2;
  motor.speed = &(double){0.5};
  motor.max_torque = &(double){1e8};
  hinge.motor = &motor;
  joint.id = read.joint = 1;
  joint.kind = REPRISE_JOINT_KIND_REVOLUTE;
  joint.kind_as.revolute = &hinge;
  OK(reprise_give_batch(world, actions, commands, 2));
  for (int tick = 0; tick < 10; ++tick) OK(reprise_step(world));
  OK(reprise_query_read_joint(world, &read, &result));
  CHECK(result->joint->angles.z > 0.48 && result->joint->angles.z < 0.52);
  closest.point.z = 10;
  closest.max_hits = 2;
  OK(reprise_query_closest_point(world, &closest, &result));
  CHECK(result->hits_count == 2 && result->hits[0]->shape == 2 && result->joint == NULL);
  reprise_world_destroy(world);
}

static int is_refused(reprise_world* world, const reprise_body_def_t* body, const char* text) {
  return reprise_command_create_body(world, body) != REPRISE_OK &&
         strstr(reprise_last_error(), text) != NULL;
}

static void a_struct_that_cannot_be_read_is_refused_and_an_older_one_gets_defaults(void) {
  reprise_world* world = world_with_a_ball();
  const uint64_t digest = digest_of(world);
  const reprise_query_result_t* result = NULL;
  reprise_body_def_t body = REPRISE_BODY_DEF_INIT;
  reprise_shape_def_t shape = REPRISE_SHAPE_DEF_INIT;
  reprise_body state;
  CHECK(is_refused(world, NULL, "create_body: is NULL"));
  CHECK(reprise_give(world, 0, &body) == REPRISE_INVALID_VALUE);
  CHECK(reprise_give(world, 1000, &body) == REPRISE_INVALID_VALUE);
  CHECK(reprise_ask(world, 1000, &body, &result) == REPRISE_INVALID_VALUE);
  CHECK(reprise_command_apply_impulse(world, NULL) == REPRISE_INVALID_VALUE);
  CHECK(reprise_give_batch(world, NULL, NULL, 1) == REPRISE_INVALID_VALUE);
  body.id = 3;
  body.shapes_count = 1;
  CHECK(is_refused(world, &body, "create_body.shapes: has a count, but is NULL"));
  body.shapes = &shape;
  shape.kind = REPRISE_SHAPE_KIND_BOX;
  CHECK(is_refused(world, &body, "shapes[0].box: is NULL"));
  shape.kind = 300;
  CHECK(is_refused(world, &body, "shapes[0].kind: must be from 0 to"));
  shape.struct_size = 0;
  CHECK(is_refused(world, &body, "shapes[0].struct_size: is not set"));
  body.shapes_count = SIZE_MAX;
  CHECK(is_refused(world, &body, "shapes: would take the commands past"));
  body.struct_size = sizeof body + 8;
  CHECK(is_refused(world, &body, "struct_size: is"));
  CHECK(digest_of(world) == digest);

  body.type = REPRISE_BODY_TYPE_STATIC;
  body.struct_size = REPRISE_SIZE_THROUGH(reprise_body_def_t, name);
  OK(reprise_command_create_body(world, &body));
  OK(reprise_read_body(world, 3, &state, sizeof state));
  CHECK(state.type == REPRISE_DYNAMIC);
  reprise_world_destroy(world);
}

static int finishing_rules(const reprise_rules_api* api, reprise_world* world, void* user) {
  reprise_finish_game_t finish = REPRISE_FINISH_GAME_INIT;
  uint64_t tick = 0;
  (void)user;
  finish.result = (const uint8_t*)"won";
  finish.result_count = 3;
  OK(api->read_tick(world, &tick));
  return tick == 2 ? api->commands->finish_game(world, &finish) : 0;
}

static void declared_rules_limit_their_inputs_and_finish_a_match(void) {
  reprise_memory_field field = {"score", REPRISE_FIELD_U32, 0, 2, 0};
  reprise_rules_info info = {sizeof info, "game", NULL, 1, NULL, 1};
  reprise_world* world = world_with_a_ball();
  reprise_match* match = NULL;
  reprise_session* session = NULL;
  reprise_bytes welcome;
  reprise_result result;
  uint64_t peer = 0, digest = digest_of(world);
  int have_result = 0;
  CHECK(reprise_run_rules_declared(world, finishing_rules, &info, NULL) == REPRISE_INVALID_VALUE);
  CHECK(strcmp(reprise_last_error(), "info.fields: is NULL") == 0 && digest_of(world) == digest);
  info.fields = &field;
  for (; field.count < 4; ++field.count) {
    OK(reprise_run_rules_declared(world, finishing_rules, &info, NULL));
    CHECK(digest_of(world) != digest);
    digest = digest_of(world);
  }

  OK(reprise_match_create_declared(world, no_bytes, finishing_rules, &info, NULL, &match));
  OK(reprise_match_join(match, 1, REPRISE_NOW));
  CHECK(reprise_match_add_input(match, 1, 0, (reprise_bytes){"ab", 2}, no_bytes) ==
        REPRISE_LIMIT_EXCEEDED);
  OK(reprise_match_advance(match, 5, NULL, 0));
  OK(reprise_match_result(match, &result, sizeof result));
  CHECK(!result.finished);
  OK(reprise_match_advance(match, 30, NULL, 0));
  OK(reprise_match_result(match, &result, sizeof result));
  CHECK(result.finished && result.tick == 2);
  OK(reprise_match_connect(match, 0, NULL, 0, &peer, &welcome));
  OK(reprise_session_create_declared(finishing_rules, &info, NULL, 1, &session));
  OK(reprise_session_join(session, welcome));
  OK(reprise_session_result(session, &result, sizeof result));
  CHECK(result.bytes.size == 3 && memcmp(result.bytes.data, "won", 3) == 0);
  OK(reprise_match_peers_have_result(match, &have_result));
  CHECK(have_result);
  reprise_session_destroy(session);
  reprise_match_destroy(match);
  reprise_world_destroy(world);
}

int main(void) {
  typed_calls_build_a_hinged_door_and_find_it();
  a_struct_that_cannot_be_read_is_refused_and_an_older_one_gets_defaults();
  declared_rules_limit_their_inputs_and_finish_a_match();
  a_world_keeps_its_revision_until_it_is_moved_to_a_later_one();
  a_rewind_undoes_a_removal_and_the_past_can_be_queried();
  bad_arguments_give_a_status_and_change_nothing();
  a_list_is_written_only_as_far_as_the_caller_has_room();
  a_client_predicts_a_match_and_its_wrong_score_is_reported();
  late_inputs_and_plain_rules_work_without_a_peer();
  printf("libreprise %s is sound\n", reprise_version());
  return 0;
}
