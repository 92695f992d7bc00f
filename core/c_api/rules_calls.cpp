#include "c_api/boundary.hpp"
#include "reprise/c_rules.hpp"

using namespace reprise;
using namespace reprise::c_api;

Rules reprise::rules_from_c(reprise_rules rules, void* user) {
#define REPRISE_LIST_COMMAND(name, type, number) reprise_command_##name,
#define REPRISE_LIST_QUERY(name, type, number) reprise_query_##name,
  static constexpr reprise_commands_api commands{sizeof(reprise_commands_api),
                                                 REPRISE_EACH_COMMAND(REPRISE_LIST_COMMAND)};
  static constexpr reprise_queries_api queries{sizeof(reprise_queries_api),
                                               REPRISE_EACH_QUERY(REPRISE_LIST_QUERY)};
  static constexpr reprise_rules_api api{.size = sizeof(reprise_rules_api),
                                         .last_error = reprise_last_error,
                                         .use_memory = reprise_use_memory,
                                         .apply = reprise_apply,
                                         .create_body = reprise_create_body,
                                         .destroy_body = reprise_destroy_body,
                                         .apply_impulse = reprise_apply_impulse,
                                         .apply_force = reprise_apply_force,
                                         .set_velocity = reprise_set_velocity,
                                         .set_pose = reprise_set_pose,
                                         .move_character = reprise_move_character,
                                         .raise_event = reprise_raise_event,
                                         .read_tick = reprise_read_tick,
                                         .read_body = reprise_read_body,
                                         .read_bodies = reprise_read_bodies,
                                         .read_events = reprise_read_events,
                                         .read_players = reprise_read_players,
                                         .cast_ray = reprise_cast_ray,
                                         .query = reprise_query,
                                         .give = reprise_give,
                                         .ask = reprise_ask,
                                         .commands = &commands,
                                         .queries = &queries};
  if (rules == nullptr) return {};
  return [rules, user](RulesTick& tick) {
    reprise_world handle{.borrowed = &tick.world(), .rules = &tick};
    if (const int result = rules(&api, &handle, user); result != 0) {
      refuse("rules", "failed with " + std::to_string(result) + " at tick " +
                          std::to_string(tick.world().tick()));
    }
  };
}

reprise_status reprise_use_memory(reprise_world* world, size_t size, void** memory) {
  return guarded([&] {
    RulesTick* tick = required("world", world).rules;
    if (tick == nullptr) refuse("world", "is not the handle that rules were given");
    if (tick->memory().size() < size) tick->resize_memory(size);
    required("memory", memory) = tick->memory().data();
  });
}

reprise_status reprise_run_rules(reprise_world* world, reprise_rules rules, void* user) {
  return guarded([&] { run_rules(required("world", world).own(), rules_from_c(rules, user)); });
}
