// A game's worth of features through the real server.

#include "reprise/client.hpp"
#include "server/support/child_process.hpp"

namespace reprise {
namespace {

TEST(Games, SendTerrainARagdollACharacterAndEveryQueryAndTheRecordingVerifies) {
  ServerProgram server({"--threads", "02"});
  Client client(server.address);
  client.call("w", parse_json<protocol::CreateWorldT>(R"({"recording": "game"})"));
  const auto request = parse_json<protocol::StepT>(R"({
    "commands": [
      {"create_geometry": {"id": 1, "height_field": {"columns": 3, "rows": 3,
        "cell_size_x": 10, "cell_size_z": 10, "heights": [0, 0, 0, 0, 0, 0, 0, 0, 1]}}},
      {"create_body": {"id": 1, "type": "static", "shapes": [{"geometry": 1, "hit_events": true}]}},
      {"create_body": {"id": 2, "position": [8, 0.5, 2], "shapes": [{"sphere": {"radius": 0.5}}]}},
      {"create_body": {"id": 3, "type": "static", "position": [8, 0.5, 2],
                       "shapes": [{"sphere": {"radius": 1}, "sensor": true}]}},
      {"start_game": {"seed": 7}}, {"write_memory": {"size": 2, "bytes": [8, 9]}},
      {"create_character": {"id": 4, "position": [2, 0, 2], "pose_history_ticks": 10}},
      {"move_character": {"body": 4, "velocity": [1, 0, 0]}},
      {"create_ragdoll": {"first_body": 100, "position": [5, 0.5, 7]}},
      {"create_figure": {"id": 1, "first_body": 200, "position": [2, 0, 5]}},
      {"create_body": {"id": 5, "position": [15, 0.7, 4], "mass": 200,
                       "shapes": [{"box": {"half_extents": [0.6, 0.1, 1]}}]}},
      {"create_vehicle": {"id": 1, "body": 5, "wheels": [
        {"position": [0, -0.3, 0.9], "radius": 0.4}, {"position": [0.6, -0.3, -0.9], "radius": 0.4},
        {"position": [-0.6, -0.3, -0.9], "radius": 0.4}]}}],
    "ticks": 25,
    "queries": [
      {"cast_ray": {"origin": [1, 4, 9], "translation": [0, -8, 0]}},
      {"cast_shape": {"shape": {"sphere": {"radius": 0.5}, "position": [1, 4, 9]},
                      "translation": [0, -8, 0]}},
      {"overlap": {"shape": {"sphere": {"radius": 0.1}, "position": [8, 0.5, 2]}}},
      {"closest_point": {"point": [1, 0.25, 9]}},
      {"read_character": {"body": 4}},
      {"read_body": {"body": 2}},
      {"read_contacts": {"body": 2}},
      {"read_overlaps": {"body": 3}},
      {"read_joint": {"joint": 101}},
      {"read_figure": {"figure": 1}},
      {"seat_spot": {"figure": 1, "seat": [50, 9, 50], "facing": [1, 0, 0]}},
      {"bedroll_spot": {"figure": 1, "bedroll": [2, 0, 5], "head": [1, 0, 0]}},
      {"farthest_flesh": {"figure": 1, "direction": [0, -1, 0], "point": [2, 1, 5]}},
      {"read_vehicle": {"vehicle": 1}},
      {"read_past_pose": {"body": 4, "tick": 15}},
      {"read_game": {}},
      {"read_memory": {"offset": 1}}]})");
  ASSERT_EQ(request.queries.size(), std::size_t(protocol::QueryKind::MAX));

  const protocol::StepResultT result = client.call("w", request);
  const auto& answers = result.query_results;
  EXPECT_NEAR(answers.at(0)->hits.at(0)->distance, 4, 1e-3);
  EXPECT_NEAR(answers.at(1)->hits.at(0)->distance, 3.5, 1e-2);
  EXPECT_EQ(answers.at(2)->hits.at(0)->body, 2U);
  EXPECT_NEAR(answers.at(3)->hits.at(0)->distance, 0.25, 1e-3);
  ASSERT_TRUE(answers.at(4)->character && answers.at(5)->body && answers.at(8)->joint);
  EXPECT_EQ(answers[4]->character->ground_body, 1U);
  EXPECT_NEAR(answers[4]->character->position.x(), 2 + 25 / 60.0, 0.05);
  EXPECT_EQ(answers[5]->body->body, 2U);
  EXPECT_EQ(answers[6]->contacts.at(0)->body_a, 1U);
  EXPECT_EQ(answers[7]->overlaps.at(0)->body_b, 2U);
  EXPECT_GE(answers[8]->joint->body_b, 100U);
  ASSERT_TRUE(answers.at(9)->figure && answers.at(10)->spot && answers.at(11)->spot);
  EXPECT_EQ(answers[9]->figure->id, 1U);
  EXPECT_NE(answers[10]->spot->failure, protocol::FigureFailure{});
  EXPECT_FALSE(answers.at(12)->not_found);
  ASSERT_TRUE(answers.at(13)->vehicle);
  EXPECT_EQ(answers[13]->vehicle->wheels.at(0)->ground_body, 1U);
  ASSERT_TRUE(answers.at(14)->past_pose);
  EXPECT_NEAR(answers[14]->past_pose->position.x(), 2 + 15 / 60.0, 0.05);
  EXPECT_EQ(answers.at(15)->game->seed, 7U);
  EXPECT_EQ(answers.at(16)->memory, Bytes{9});
  EXPECT_TRUE(std::ranges::any_of(result.events, [](const auto& event) {
    return event->kind == protocol::EventKind::Hit && event->body_b >= 100 && event->speed > 1;
  }));

  ASSERT_EQ(server.process.stop(), 0) << server.process.errors;
  EXPECT_EQ(verify_status(server.recording("game")), 0);
}

}  // namespace
}  // namespace reprise
