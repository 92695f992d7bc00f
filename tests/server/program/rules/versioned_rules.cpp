// Rules that the tests build in several ways. They declare the VERSION that they are built with, if
// any, and on each tick they keep NUMBER, or what a library beside them gives, in their memory.

#include <reprise.h>
#include <reprise/rules_info.h>

extern "C" unsigned char number_from_library();

/// g++ makes this variable a unique symbol, which the loader would share between two versions.
inline unsigned char& number() {
  static unsigned char value = NUMBER;
  return value;
}

#ifdef VERSION
extern "C" const reprise_rules_info* reprise_rules_info_v1() {
  static const reprise_rules_info info = {sizeof info, "game", VERSION, 0, nullptr, 0};
  return &info;
}
#endif

extern "C" int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void*) {
  void* memory = nullptr;
  if (api->use_memory(world, 1, &memory) != REPRISE_OK) return 1;
  *static_cast<unsigned char*>(memory) = number();
  return 0;
}
