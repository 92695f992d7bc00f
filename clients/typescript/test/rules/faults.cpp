// Rules that count their calls in the memory, and then commit the fault of the present tick.
#include <reprise.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

int recurse(const volatile char* outer, std::uintptr_t depth) {
  volatile char frame[1000] = {*outer};
  return depth == 0 ? 0 : recurse(frame, depth - 1) + frame[1];
}

}  // namespace

int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void*) {
  void* memory = nullptr;
  uint64_t tick = 0;
  api->use_memory(world, 1, &memory);
  ++*static_cast<uint8_t*>(memory);
  api->read_tick(world, &tick);

  const reprise_vec3 point{};
  reprise_hull_t hull = REPRISE_HULL_INIT;
  hull.points = &point;
  hull.points_count = SIZE_MAX / 2;
  reprise_geometry_def_t geometry = REPRISE_GEOMETRY_DEF_INIT;
  geometry.kind = REPRISE_GEOMETRY_KIND_HULL;
  geometry.kind_as.hull = &hull;
  const char start = 0;
  switch (tick) {
    case 0:
      return 7;
    case 1:
      std::abort();
    case 2:
      throw 1;
    case 3:
      return recurse(&start, 2000);
    case 4:
      return api->commands->create_geometry(world, &geometry);
    case 5:
      return api->read_tick(world, reinterpret_cast<uint64_t*>(~std::uintptr_t{7}));
    case 6:
      return api->read_tick(static_cast<reprise_world*>(memory), &tick);
    case 7:
      return int(std::time(nullptr));
    case 8:
      std::exit(3);
    default:
      return std::printf("tick %d\n", int(tick)) < 0;
  }
}
