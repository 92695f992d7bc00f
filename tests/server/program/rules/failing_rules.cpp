// Rules that fail at tick 5 of any world that has a body 1, in the way that $FAILURE names.

#include <reprise.h>

#include <csignal>
#include <cstdlib>
#include <string_view>
#include <thread>

namespace {

int recurse(int depth) {
  volatile char frame[1024] = {};
  return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

}  // namespace

extern "C" int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void*) {
  uint64_t tick = 0;
  reprise_body body;
  api->read_tick(world, &tick);
  const char* chosen = std::getenv("FAILURE");
  if (tick != 5 || !chosen || !*chosen ||
      api->read_body(world, 1, &body, sizeof body) != REPRISE_OK)
    return 0;

  const std::string_view failure = chosen;
  if (failure == "abort") std::abort();
  if (failure == "exit") std::exit(0);
  if (failure == "overflow") return recurse(0);
  if (failure == "hang") std::this_thread::sleep_for(std::chrono::minutes(10));
  return std::raise(failure == "division" ? SIGFPE : SIGSEGV);
}
