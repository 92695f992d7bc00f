// The typed calls on a world of the real server, beside the same calls on a world in this program.
#include "reprise/remote_world.hpp"

#include "server/support/child_process.hpp"

namespace reprise {
namespace {

template <class Target>
void drop_a_ball(Target& world) {
  world.create_body({.id = 1, .type = plain::BodyType::Static, .shapes = {box({5, 0.5, 5})}});
  plain::Batch batch;
  batch.create_body({.id = 2, .position = {0, 1.2, 0}, .shapes = {sphere(0.5)}});
  batch.apply_torque(2, {100, 0, 0});
  world.apply(batch);
}

TEST(RemoteWorlds, GiveTheStatesAnswersAndRefusalsOfAnEmbeddedWorld) {
  const ServerProgram server;
  Client client(server.address);
  RemoteWorld remote = RemoteWorld::create(client, "w", {.tick_rate = 30});
  World local({.tick_rate = 30});
  drop_a_ball(remote);
  drop_a_ball(local);
  remote.step(10);
  for (int tick = 0; tick < 10; ++tick) local.step();
  EXPECT_EQ(remote.hash(), local.hash());
  EXPECT_EQ(remote.pose(2), local.pose(2));
  EXPECT_EQ(remote.body_states().size(), 2U);
  EXPECT_EQ(remote.read_events().at(0).kind, plain::EventKind::ContactBegin);
  EXPECT_EQ(remote.read_contacts(2).at(0).impulse, local.read_contacts(2).at(0).impulse);
  EXPECT_TRUE(remote.read_contacts(9).not_found);
  EXPECT_FALSE(remote.body_state(9));
  EXPECT_THROW(RemoteWorld(client, "other").body_state(9), Error);

  plain::Batch refused;
  refused.destroy_body(2);
  refused.destroy_body(9);
  EXPECT_THROW(remote.step(1, refused), Error);
  EXPECT_EQ(remote.hash(), local.hash());
  EXPECT_EQ(remote.tick(), 10U);
}

}  // namespace
}  // namespace reprise
