/* Rules that must not link as WebAssembly. */
#include <math.h>
#include <reprise.h>

int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void* user) {
  (void)user;
  uint64_t tick = 0;
  api->read_tick(world, &tick);
  return sin((double)tick) > floor(sqrt((double)tick));
}
