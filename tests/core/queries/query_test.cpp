#include "core/queries/json_world.hpp"
#include "reprise/limits.hpp"

namespace reprise::mechanics {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// One query of each kind that finds what is on the x axis from 0 to 20, nearest first. An overlap
/// sorts by id.
std::vector<std::string> along_x(const std::string& more) {
  return {fill(R"("cast_ray": {"translation": [20, 0, 0], $})", more),
          fill(R"("cast_shape": {"shape": $, "translation": [20, 0, 0], $})", ball(0.1), more),
          fill(R"("closest_point": {"point": [0, 0, 0], "max_distance": 20, $})", more),
          fill(R"("overlap": {"shape": $, $})", box({20, 0.1, 0.1}), more)};
}

void expect_found(const World& world, const std::string& more, const std::vector<Id>& ids) {
  for (const std::string& query : along_x(more)) EXPECT_EQ(bodies_hit(world, query), ids) << query;
}

World falling_heap(WorldOptions options = {}) {
  Dice dice(3);
  std::string bodies = fixed_body(1, {0, -2, 0}, box({30, 1, 30}));
  for (int id = 2; id < 40; ++id) {
    bodies +=
        fill(R"({"id": $, "position": $, "shapes": [$]},)", id, dice.in_cube(-1, 2) + V{4, 1, 0},
             id % 2 == 0 ? ball(0.3) : box({0.3, 0.2, 0.3}));
  }
  return world_with(fill(R"("bodies": [$])", bodies), std::move(options));
}

std::string result_text(const protocol::QueryResultT& result) {
  flatbuffers::FlatBufferBuilder builder;
  return to_json(
      *flatbuffers::GetTemporaryPointer(builder, protocol::QueryResult::Pack(builder, &result)));
}

TEST(Queries, AFilterChoosesByMaskIdTypeAndSensor) {
  const World world = world_with(R"("bodies": [
      {"id": 1, "type": "static", "position": [2, 0, 0], "shapes": [{"sphere": {"radius": 0.5}}]},
      {"id": 2, "type": "kinematic", "position": [4, 0, 0],
       "shapes": [{"sphere": {"radius": 0.5}, "category": 4294967296}]},
      {"id": 3, "position": [6, 0, 0], "shapes": [{"sphere": {"radius": 0.5}}]},
      {"id": 4, "position": [8, 0, 0], "shapes": [{"sphere": {"radius": 0.5}, "sensor": true}]}],
      "characters": [{"id": 5, "position": [10, -1, 0]}])");
  const auto expect = [&](const std::string& filter, const std::vector<Id>& ids) {
    expect_found(world, fill(R"("max_hits": 9, "filter": {$})", filter), ids);
  };
  expect("", {1, 2, 3, 5});
  expect(R"("mask": 1)", {1, 3, 5});
  expect(R"("ignore": [77, 3, 1])", {2, 5});
  expect(R"("static_bodies": false)", {2, 3, 5});
  expect(R"("kinematic_bodies": false)", {1, 3, 5});
  expect(R"("dynamic_bodies": false)", {1, 2, 5});
  expect(R"("characters": false)", {1, 2, 3});
  expect(R"("sensors": true)", {1, 2, 3, 4, 5});
}

TEST(Queries, AreRightAfterACreateATeleportARestoreAndADestroyWithoutAStep) {
  World world;
  const auto expect_at = [](const World& asked, double x) {
    expect_found(asked, "", {7});
    EXPECT_NEAR(ask(asked, along_x("")[0]).hits.at(0)->point.x(), x - 0.5, 1e-9);
  };
  send(world, fill(R"("create_body": {"id": 7, "position": [5, 0, 0], "shapes": [$]})", box()));
  expect_at(world, 5);
  const Bytes saved = world.snapshot();
  send(world, R"("set_pose": {"body": 7, "position": [15, 0, 0]})");
  expect_at(world, 15);
  expect_at(World::from_snapshot(saved), 5);
  send(world, R"("destroy_body": {"body": 7})");
  expect_found(world, "", {});
}

TEST(Queries, AmongEqualDistancesTheLowerIdWinsWhateverTheOrderOfCreation) {
  std::vector<int> ids{3, 5, 8, 9};
  do {
    std::string bodies;
    const std::string twins = box({1, 1, 1}, R"("id": 6)") + "," + box({1, 1, 1}, R"("id": 2)");
    for (const int id : ids) bodies += fixed_body(id, {5, 0, 0}, twins);
    const World world = world_with(fill(R"("bodies": [$])", bodies));
    for (const std::string& query : along_x(R"("max_hits": 1)")) {
      const auto result = ask(world, query);
      EXPECT_EQ(result.hits.at(0)->body, 3U);
      EXPECT_EQ(result.hits.at(0)->shape, 2U);
    }
  } while (std::ranges::next_permutation(ids).found);
}

TEST(Queries, AHundredBetweenTicksWithSnapshotsChangeNoBit) {
  World asked = falling_heap(), left_alone = falling_heap();
  std::vector<protocol::QueryT> queries;
  for (const std::string& query : along_x(R"("max_hits": 50)"))
    queries.push_back(parse_json<protocol::QueryT>("{" + query + "}"));
  std::size_t hits = 0;
  for (int tick = 0; tick < 60; ++tick) {
    for (std::size_t i = 0; i < 100; ++i) hits += asked.query(queries[i % 4]).hits.size();
    EXPECT_EQ(asked.snapshot(), left_alone.snapshot());
    asked.step();
    left_alone.step();
  }
  EXPECT_GT(hits, 6000U);
}

TEST(Queries, ABatchGivesWhatSingleQueriesGiveOnAnyNumberOfThreads) {
  Dice dice(9);
  std::vector<Bytes> buffers;
  std::vector<const protocol::Query*> queries;
  for (int i = 0; i < 200; ++i) {
    buffers.push_back(from_json<protocol::Query>(
        fill(R"({"cast_shape": {"shape": $, "translation": $, "max_hits": 4}})", box(),
             dice.in_cube(-2, 2) + V{8, 0, 0})));
    queries.push_back(flatbuffers::GetSizePrefixedRoot<protocol::Query>(buffers.back().data()));
  }
  World single = falling_heap();
  run_ticks(single, 20);
  for (const unsigned threads : {1U, 4U}) {
    World world = falling_heap({std::make_shared<ThreadPool>(threads)});
    run_ticks(world, 20);
    const auto results = world.query(queries);
    ASSERT_EQ(results.size(), queries.size());
    for (std::size_t i = 0; i < queries.size(); ++i)
      EXPECT_EQ(result_text(results[i]), result_text(single.query(*queries[i])));
  }
  queries[3] = nullptr;
  EXPECT_EQ(refused_field([&] { single.query(queries); }), "queries[3]");
}

TEST(Queries, AHullIsCastByItsIdAndAnythingAbsentIsNotFound) {
  const World world = world_with(fill(R"("bodies": [$], "geometry": [
      {"id": 1, "cone": {"radius": 1, "half_height": 2}},
      {"id": 2, "mesh": {"vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]}}])",
                                      fixed_body(1, {0, 10, 0}, box())));
  const auto cast = [&](int id) {
    return ask(world,
               fill(R"("cast_shape": {"shape": {"geometry": $}, "translation": [0, 10, 0]})", id));
  };
  EXPECT_FALSE(cast(1).not_found);
  EXPECT_NEAR(cast(1).hits.at(0)->distance, 7.5, 1e-4);
  EXPECT_TRUE(cast(2).not_found);
  EXPECT_TRUE(cast(3).not_found);
  EXPECT_TRUE(ask(world, R"("read_character": {"body": 1})").not_found);
}

TEST(Queries, ACastThatStartsTouchingHitsOnlyIfItHeadsIn) {
  const World world =
      world_with(fill(R"("bodies": [$])", fixed_body(1, {0, -1, 0}, box({9, 1, 9}))));
  const auto cast = [&](double height, V path) {
    return bodies_hit(world, fill(R"("cast_shape": {"shape": $, "translation": $})",
                                  ball(0.5, fill(R"("position": [0, $, 0])", height)), path));
  };
  EXPECT_THAT(cast(0.5, {5, 0, 0}), IsEmpty());
  EXPECT_THAT(cast(0.5, {0, 1, 0}), IsEmpty());
  EXPECT_THAT(cast(0.5, {5, -0.1, 0}), ElementsAre(1));
  EXPECT_THAT(cast(0.4, {0, 1, 0}), ElementsAre(1));
  EXPECT_THAT(cast(0.4, {}), ElementsAre(1));
}

TEST(Queries, ACastFromAcrossTheWorldIsRightToAMillimetre) {
  const World world =
      world_with(fill(R"("bodies": [$, ], "geometry": [{"id": 1, "height_field":
      {"columns": 2, "rows": 2, "cell_size_x": 9, "cell_size_z": 9, "heights": [0, 0, 0, 0]}}])",
                      R"({"id": 1, "type": "static", "shapes": [{"geometry": 1}]})"));
  for (const std::string& kind : {std::string(R"("sphere": {"radius": 0.5})"),
                                  std::string(R"("box": {"half_extents": [0.5, 0.5, 0.5]})")}) {
    const auto result = ask(world, fill(R"("cast_shape": {"translation": [-2e7, -2e7, 0],
        "shape": {$, "position": [10000004, 10000000, 3]}})",
                                        kind));
    EXPECT_NEAR(1e7 - 2e7 * result.hits.at(0)->fraction, 0.5, 1e-3);
    EXPECT_NEAR(result.hits.at(0)->normal.y(), 1, 1e-6);
  }
}

TEST(Queries, ABadValueIsRefusedByNameWithoutAWorld) {
  std::string many;
  for (std::size_t i = 0; i <= limits::max_ignored_bodies; ++i) many += "1,";
  const std::pair<std::string, std::string> cases[] = {
      {R"("cast_ray": {})", "cast_ray.translation"},
      {along_x(R"("max_hits": 0)")[0], "cast_ray.max_hits"},
      {along_x(R"("max_hits": 4097)")[3], "overlap.max_hits"},
      {along_x(R"("filter": {"ignore": [1, 0]})")[1], "cast_shape.filter.ignore[1]"},
      {along_x(fill(R"("filter": {"ignore": [$]})", many))[1], "cast_shape.filter.ignore"},
      {R"("overlap": {})", "overlap.shape"},
      {R"("overlap": {"shape": {}})", "overlap.shape"},
      {R"("overlap": {"shape": {"sphere": {"radius": -1}}})", "overlap.shape.sphere.radius"},
      {R"("overlap": {"shape": {"geometry": 1, "rotation": [0, 0, 0, 0]}})",
       "overlap.shape.rotation"},
      {R"("overlap": {"shape": {"geometry": 1, "sphere": {"radius": 1}}})",
       "overlap.shape.geometry"},
      {R"("overlap": {"shape": {"hull": {"points": [[0, 0, 0]]}}})", "overlap.shape.hull.points"},
      {R"("closest_point": {"point": [1e10, 0, 0]})", "closest_point.point"},
      {R"("closest_point": {"point": [0, 0, 0], "max_distance": -1})",
       "closest_point.max_distance"},
      {R"("read_character": {})", "read_character.body"}};
  for (const auto& [query, field] : cases) {
    const Bytes buffer = from_json<protocol::Query>("{" + query + "}");
    const auto& root = *flatbuffers::GetSizePrefixedRoot<protocol::Query>(buffer.data());
    EXPECT_EQ(refused_field([&] { World::check_query(root); }), field);
  }
}

}  // namespace
}  // namespace reprise::mechanics
