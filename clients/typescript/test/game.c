/* The rules of game.js, for the server and for WebAssembly. */
#include <reprise.h>

int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void* user) {
  (void)user;
  reprise_player players[2];
  size_t count = 0;
  void* memory = NULL;
  if (api->read_players(world, players, sizeof *players, 2, &count) != REPRISE_OK) return 1;
  if (count > 2 || api->use_memory(world, sizeof(uint32_t), &memory) != REPRISE_OK) return 1;
  for (size_t i = 0; i < count; ++i) {
    const reprise_player* player = &players[i];
    const double push = player->held.size > 0 ? *(const uint8_t*)player->held.data : 0;
    const reprise_vec3 impulse = {push * 0.1, 0, -0.0};
    api->apply_impulse(world, 10 + player->id, impulse, NULL);
    if (player->once.size > 0) api->raise_event(world, ++*(uint32_t*)memory, player->id);
  }
  return 0;
}
