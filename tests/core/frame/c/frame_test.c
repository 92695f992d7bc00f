/* A game's frame in C: JSON, a tracker, debug drawing and a job system. The guide to the game loop
 * quotes this file. */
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
#define REFUSED(call, words) CHECK((call) != REPRISE_OK && strstr(reprise_last_error(), words))

static const reprise_bytes no_bytes = {NULL, 0};

static reprise_world* world_with_a_crate(void) {
  reprise_world* world = NULL;
  OK(
      reprise_world_create_from_json("\xEF\xBB\xBF{\"bodies\": [\r\n"
                                     "  {\"id\": 1, \"type\": \"static\", \"shapes\": [{\"box\": "
                                     "{\"half_extents\": [9, 1, 9]}}]},\r\n"
                                     "  {\"id\": 2, \"position\": [0, 5, 0], \"shapes\": "
                                     "[{\"box\": {\"half_extents\": [1, 1, 1]}}]}]}",
                                     1, &world));
  return world;
}

static int spawning_rules(const reprise_rules_api* api, reprise_world* world, void* tracker) {
  (void)api;
  CHECK(reprise_tracker_update(tracker, world) == REPRISE_IN_USE);
  REFUSED(reprise_apply_json(world,
                             "[{\"create_body\": {\"id\": 4}},\n{\"wake_body\": {\"body\": 9}}]"),
          "line 2");
  return 0;
}

static void json_reaches_a_world_its_rules_and_its_match(void) {
  reprise_world *world = world_with_a_crate(), *none = world;
  reprise_match* match = NULL;
  reprise_tracker* tracker = NULL;
  const char* result = NULL;
  size_t count = 0;
  OK(reprise_tracker_create(&tracker));
  OK(reprise_apply_json(world, "{\"create_body\": {\"id\": 3, \"user_value\": 77}}"));
  OK(reprise_query_json(world, "{\"read_body\": {\"body\": 3}}", &result));
  CHECK(strstr(result, "\"user_value\": 77") != NULL);
  OK(reprise_run_rules(world, spawning_rules, tracker));
  OK(reprise_match_create(world, no_bytes, NULL, NULL, &match));
  OK(reprise_apply_json(world, "{\"commands\": [{\"create_body\": {\"id\": 5}}]}"));
  OK(reprise_read_bodies(world, NULL, 0, 0, &count));
  CHECK(count == 5);

  CHECK(reprise_apply_json(world, "{\"create_body\": {\"id\": 5}}") == REPRISE_ALREADY_EXISTS);
  REFUSED(reprise_apply_json(world, NULL), "commands: is NULL");
  REFUSED(reprise_query_json(world, "{\"read_bdy\": {}}", &result), "read_body");
  REFUSED(reprise_query_json(world, "{}", NULL), "result: is NULL");
  REFUSED(reprise_world_create_from_json("{\n\"bodies\": 1}", 1, &none), "line 2");
  CHECK(none == NULL);
  reprise_match_destroy(match);
  reprise_world_destroy(world);
  reprise_tracker_destroy(tracker);
}

static void a_tracker_reports_what_moved_and_what_went(void) {
  reprise_world* world = world_with_a_crate();
  reprise_tracker* tracker = NULL;
  reprise_moved_body moved[8];
  const uint64_t* removed = NULL;
  size_t moved_count = 0, removed_count = 0;
  OK(reprise_tracker_create(&tracker));
  OK(reprise_tracker_update(tracker, world));
  OK(reprise_tracker_moved(tracker, moved, sizeof moved[0], 1, &moved_count));
  CHECK(moved_count == 2 && moved[0].id == 1 && moved[0].added);
  OK(reprise_destroy_body(world, 1));
  OK(reprise_step(world));

  OK(reprise_tracker_update(tracker, world));
  OK(reprise_tracker_removed(tracker, &removed, &removed_count));
  OK(reprise_tracker_moved(tracker, moved, sizeof moved[0], 8, &moved_count));

  CHECK(removed_count == 1 && removed[0] == 1);
  CHECK(moved_count == 1 && moved[0].id == 2 && !moved[0].added);
  CHECK(moved[0].previous_position.y == 5 && moved[0].position.y < 5);
  CHECK(moved[0].previous_rotation.w == 1 && moved[0].rotation.w == 1);
  REFUSED(reprise_tracker_update(NULL, world), "tracker: is NULL");
  reprise_tracker_destroy(tracker);
  reprise_world_destroy(world);
}

static void a_drawing_stays_within_its_arrays(void) {
  reprise_world* world = world_with_a_crate();
  const reprise_debug_region high_up = {{-9, 3, -9}, {9, 9, 9}};
  reprise_debug_triangle triangles[5];

  static reprise_debug_line lines[4096];
  reprise_debug_drawing drawing = REPRISE_DEBUG_DRAWING_INIT;
  drawing.flags = REPRISE_DRAW_WIRE_SHAPES | REPRISE_DRAW_CONTACTS;
  drawing.lines = lines;
  drawing.max_lines = 4096;
  OK(reprise_debug_draw(world, &drawing));

  CHECK(drawing.line_count == 24 && !drawing.truncated);
  CHECK(lines[0].from.y == 4 && lines[0].colour.alpha == 255);
  drawing.flags |= REPRISE_DRAW_SOLID_SHAPES;
  drawing.region = &high_up;
  drawing.max_triangles = 5;
  REFUSED(reprise_debug_draw(world, &drawing), "drawing.triangles: is NULL");
  drawing.triangles = triangles;
  OK(reprise_debug_draw(world, &drawing));
  CHECK(drawing.line_count == 12 && drawing.triangle_count == 5 && drawing.truncated);
  CHECK(triangles[4].c.y >= 4);
  drawing.flags = 1 << 20;
  REFUSED(reprise_debug_draw(world, &drawing), "drawing.flags");
  drawing.size = 0;
  REFUSED(reprise_debug_draw(world, &drawing), "drawing.size");
  reprise_world_destroy(world);
}

static void submit(void* user, void (*job)(void*), void* argument) {
  ++*(int*)user;
  job(argument); /* A real job system would queue it. */
}

static reprise_world* world_with_a_crowd(void) {
  reprise_world* world = world_with_a_crate();
  reprise_body_def ball = REPRISE_BODY_DEF_DEFAULTS;
  ball.radius = 0.4;
  for (ball.id = 3; ball.id < 300; ++ball.id) {
    ball.position.x = (double)ball.id;
    OK(reprise_create_body(world, &ball));
  }
  return world;
}

static void a_world_and_a_session_step_on_the_hosts_jobs(void) {
  reprise_world *world = world_with_a_crowd(), *alone = world_with_a_crowd();
  reprise_match* match = NULL;
  reprise_session* session = NULL;
  reprise_bytes welcome;
  uint64_t digest = 0, expected = 0, peer = 0;
  int jobs = 0, session_jobs = 0;
  OK(reprise_step(world));

  OK(reprise_world_set_job_system(world, 4, submit, &jobs));

  OK(reprise_step(world));
  for (int tick = 0; tick < 2; ++tick) OK(reprise_step(alone));
  OK(reprise_read_digest(world, &digest));
  OK(reprise_read_digest(alone, &expected));
  CHECK(jobs > 0 && digest == expected);
  REFUSED(reprise_world_set_job_system(world, 4, NULL, NULL), "submit: is NULL");
  REFUSED(reprise_world_set_job_system(world, 0, submit, NULL), "threads");

  OK(reprise_match_create(alone, no_bytes, NULL, NULL, &match));
  OK(reprise_match_connect(match, 1, NULL, 0, &peer, &welcome));
  OK(reprise_session_create(NULL, NULL, 1, &session));
  OK(reprise_session_set_job_system(session, 2, submit, &session_jobs));
  OK(reprise_session_join(session, welcome));
  OK(reprise_session_advance(session, 1, NULL, 0));
  CHECK(session_jobs > 0);
  REFUSED(reprise_session_set_job_system(session, 2, submit, NULL), "has joined already");
  reprise_session_destroy(session);
  reprise_match_destroy(match);
  reprise_world_destroy(alone);
  reprise_world_destroy(world);
}

int main(void) {
  json_reaches_a_world_its_rules_and_its_match();
  a_tracker_reports_what_moved_and_what_went();
  a_drawing_stays_within_its_arrays();
  a_world_and_a_session_step_on_the_hosts_jobs();
  return 0;
}
