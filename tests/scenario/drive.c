/* The scenario that every client drives, through the C interface. */
#include <inttypes.h>
#include <reprise.h>
#include <stdio.h>
#include <stdlib.h>

static const uint64_t ball = 9007199254740991;

static void check(reprise_status status) {
  if (status == REPRISE_OK) return;
  fprintf(stderr, "%s\n", reprise_last_error());
  abort();
}

static void print_line(reprise_world* world) {
  uint64_t tick = 0, hash = 0, digest = 0;
  check(reprise_read_tick(world, &tick));
  check(reprise_read_hash(world, &hash));
  check(reprise_read_digest(world, &digest));
  printf("%" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n", tick, hash, digest);
}

static reprise_body_def body_at(uint64_t id, uint32_t type, reprise_vec3 position) {
  reprise_body_def body = REPRISE_BODY_DEF_DEFAULTS;
  body.id = id;
  body.type = type;
  body.position = position;
  return body;
}

static void create_bodies(reprise_world* world) {
  reprise_body_def body = body_at(1, REPRISE_STATIC, (reprise_vec3){0, -0.5, 0});
  body.name = "floor";
  body.shape = REPRISE_BOX;
  body.half_extents = (reprise_vec3){10, 0.5, 10};
  check(reprise_create_body(world, &body));

  body = body_at(ball, REPRISE_DYNAMIC, (reprise_vec3){-0.0, 2, 0.1});
  body.name = "ball";
  body.linear_velocity = (reprise_vec3){1, 0, -0.0};
  body.radius = 0.5;
  body.restitution = 0.5;
  check(reprise_create_body(world, &body));

  body = body_at(3, REPRISE_STATIC, (reprise_vec3){-0.0, 5, -0.0});
  body.radius = 0.25;
  body.restitution = -0.0;
  check(reprise_create_body(world, &body));

  body = body_at(2, REPRISE_DYNAMIC, (reprise_vec3){0.3, 4, 0});
  body.shape = REPRISE_CAPSULE;
  body.radius = 0.25;
  body.half_extents.y = 0.5;
  check(reprise_create_body(world, &body));
}

int main(void) {
  reprise_world* world = NULL;
  check(reprise_world_create((reprise_bytes){NULL, 0}, 1, &world));
  print_line(world);
  create_bodies(world);
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 20) check(reprise_apply_impulse(world, ball, (reprise_vec3){0, 900, -0.0}, NULL));
    if (tick == 40) check(reprise_destroy_body(world, 2));
    check(reprise_step(world));
    print_line(world);
  }
  reprise_world_destroy(world);
  return 0;
}
