/* Rules that declare their memory. $DECLARED_FAULT plants a fault: "score" in what they count, and
 * "overlap" or "null" in their declaration. */
#include <reprise.h>
#include <stdlib.h>
#include <string.h>

typedef struct Counts {
  uint32_t score[2];
  struct {
    float health;
    uint32_t unnamed;
  } players[2];
} Counts;

static int has_fault(const char* name) {
  const char* fault = getenv("DECLARED_FAULT");
  return fault != NULL && strcmp(fault, name) == 0;
}

const reprise_rules_info* reprise_rules_info_v1(void) {
  static const reprise_memory_field fields[] = {
      REPRISE_MEMORY_ARRAY(Counts, score, REPRISE_FIELD_U32),
      REPRISE_MEMORY_ARRAY_MEMBER(Counts, players, health, REPRISE_FIELD_F32),
      REPRISE_MEMORY_FIELD(Counts, score[1], REPRISE_FIELD_U8)};
  static reprise_rules_info info = {sizeof info, "counts", "1.0", 2, fields, 2};
  if (has_fault("overlap")) info.field_count = 3;
  return has_fault("null") ? NULL : &info;
}

int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void* user) {
  void* memory = NULL;
  Counts* counts = NULL;
  (void)user;
  if (api->use_memory(world, sizeof(Counts), &memory) != REPRISE_OK) return 1;
  counts = memory;
  counts->score[1] += counts->score[1] == 4 && has_fault("score") ? 2 : 1;
  counts->players[1].health = 0.1F;
  counts->players[1].unnamed = 7;
  return 0;
}
