/* Rules with a planted fault: at tick 5 they push body 9 by how often they have been there in this
 * process, and by the length of $FICKLE. */
#include <reprise.h>
#include <stdlib.h>
#include <string.h>

int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void* user) {
  static double visits;
  const char* fickle = getenv("FICKLE");
  uint64_t tick = 0;
  reprise_vec3 impulse = {0, 0, 0};
  (void)user;
  if (api->read_tick(world, &tick) != REPRISE_OK) return 1;
  if (tick != 5) return 0;
  impulse.x = 100 * ++visits + (double)strlen(fickle == NULL ? "" : fickle);
  return api->apply_impulse(world, 9, impulse, NULL);
}
