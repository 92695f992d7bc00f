// Comparing two snapshots sees every field, and names causes before their effects.
#include "reprise/compare.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/laws/scenarios.hpp"
#include "support/field_locations.hpp"

namespace reprise::support {
namespace {

using testing::ElementsAre;

/// A floor, and a row of balls that rest on it.
protocol::SceneT balls_on_a_floor(Id balls) {
  protocol::SceneT scene;
  scene.bodies.push_back(
      boxed(body_with(1, protocol::BodyType::Static, {0, -1, 0}, box_shape({50, 1, 50}))));
  for (Id id = 2; id < 2 + balls; ++id) {
    scene.bodies.push_back(boxed(
        body_with(id, protocol::BodyType::Dynamic, {2 * double(id), 0.5, 0}, sphere_shape(0.5))));
    scene.bodies.back()->name = "ball" + std::to_string(id);
  }
  return scene;
}

Bytes resting_balls(Id balls) {
  World world = world_of(balls_on_a_floor(balls));
  for (int i = 0; i < 3; ++i) world.step();
  return world.snapshot();
}

Bytes edited(const Bytes& snapshot, const std::function<void(protocol::SnapshotT&)>& edit) {
  protocol::SnapshotT state;
  root_of<protocol::Snapshot>(snapshot).UnPackTo(&state);
  edit(state);
  flatbuffers::FlatBufferBuilder builder;
  builder.ForceDefaults(true);
  protocol::FinishSizePrefixedSnapshotBuffer(builder, protocol::Snapshot::Pack(builder, &state));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

std::vector<std::string> lines_of(const StateComparison& comparison) {
  std::vector<std::string> lines;
  lines.reserve(comparison.differences.size());
  for (const auto& difference : comparison.differences) lines.push_back(describe(difference));
  return lines;
}

/// Whether the difference is in the field that the location's path ends in, or in a record's key.
bool points_at(const StateDifference& difference, const FieldLocation& location) {
  const std::string leaf = location.name.substr(location.name.rfind('.') + 1);
  if (!difference.field.empty()) return difference.field.find(leaf) != std::string::npos;
  return std::ranges::count(difference.key, leaf, &KeyField::name) == 1;
}

TEST(Compare, AChangeToAnyFieldOfTheSchemaIsFoundAndNamed) {
  std::set<std::string> unseen = possible_locations(detail::table_type<protocol::Snapshot>()),
                        missed;
  std::erase_if(unseen, [](const std::string& name) { return name.find('=') != name.npos; });
  for (std::uint64_t seed = 1; seed <= 32 && !unseen.empty(); ++seed) {
    World world = world_of(random_scenario(seed, {.ticks = 0}).scene);
    add_rare_state(world);
    for (int i = 0; i < 10; ++i) world.step();
    const Bytes whole = edited(world.snapshot(), [](protocol::SnapshotT& state) {
      state.pending_events.push_back(boxed(protocol::EventT{}));
      state.players.push_back(boxed(protocol::PlayerT{}));
      state.players[0]->held = state.players[0]->once = state.memory = {1};
    });
    ASSERT_EQ(compare_snapshots(whole, whole).total, 0U);
    for (const FieldLocation& location : field_locations<protocol::Snapshot>(whole)) {
      const bool is_text = location.type->kind == detail::Kind::String;
      if ((is_text && location.is_default) || unseen.erase(location.name) == 0) continue;
      if (!is_text && !location.type->is_scalar()) continue;
      Bytes changed = whole;
      changed[location.offset] ^= 1;
      const StateComparison found = compare_snapshots(whole, changed);
      if (found.total == 0 || !points_at(found.differences[0], location))
        missed.insert(location.name);
    }
  }
  EXPECT_THAT(unseen, testing::IsEmpty());
  // Data under another hash is data that one side lacks, which is allowed. It is the control.
  EXPECT_THAT(missed, ElementsAre("GeometryData.content_hash"));
}

TEST(Compare, DistancesAreInThePrecisionThatTheEngineKeepsAFieldIn) {
  const auto with = [](protocol::Precision width, double height, double damping, double push) {
    return edited(resting_balls(1), [&](protocol::SnapshotT& state) {
      state.precision = width;
      state.bodies[1]->position = {0, height, 0};
      state.bodies[1]->linear_damping = damping;
      state.bodies[1]->force = {push, 0, 0};
    });
  };
  using enum protocol::Precision;
  const double next = 1 + std::ldexp(1.0, -23);
  EXPECT_THAT(
      lines_of(compare_snapshots(with(Single, 1, 1, 0), with(Single, next, next, -0.0))),
      ElementsAre("body 2 \"ball2\": force.x: 0 and -0.0 (1 ULP)",
                  "body 2 \"ball2\": linear_damping: 1 and 1.0000001 (1 ULP)",
                  "body 2 \"ball2\": position.y: 1 and 1.0000001192092896 (536870912 ULPs)"));
  EXPECT_EQ(compare_snapshots(with(Double, 1, 1, 0), with(Double, 1, next, 0)).differences[0].ulps,
            1U << 29);
  EXPECT_THAT(lines_of(compare_snapshots(with(Single, 1, 1, 0), with(Double, 1, next, 0))),
              ElementsAre("precision: single and double",
                          "body 2 \"ball2\": linear_damping: 1 and 1.0000001192092896 (1 ULP)"));
}

TEST(Compare, ACauseComesBeforeItsEffectsHoweverManyThoseAre) {
  const Bytes before = resting_balls(10);
  const Bytes after = edited(before, [](protocol::SnapshotT& state) {
    for (auto& body : state.bodies) body->still_ticks = 7;
    state.shapes.back()->sensor = true;
    state.settings->substeps = 5;
    state.simulation_revision += 1;
  });
  const StateComparison found = compare_snapshots(before, after, 4);
  EXPECT_THAT(lines_of(found), ElementsAre(testing::StartsWith("simulation_revision: "),
                                           "settings: substeps: 4 and 5",
                                           "shape 1 of body 11 \"ball11\": sensor: false and true",
                                           "body 1: still_ticks: 0 and 7"));
  EXPECT_EQ(found.total, 14U);
  EXPECT_EQ(found.bodies.size(), 11U);
}

TEST(Compare, RecordsAndTheirCachesArePairedByKeyAndNotByPlace) {
  const Bytes before = edited(
      resting_balls(3), [](protocol::SnapshotT& state) { state.solver->contacts[2]->feature = 0; });
  const Bytes after = edited(before, [](protocol::SnapshotT& state) {
    state.solver->contacts[2]->feature = 9;
    state.solver->contacts.erase(state.solver->contacts.begin());
    state.contacts.erase(state.contacts.begin());
  });
  EXPECT_THAT(
      lines_of(compare_snapshots(before, after)),
      ElementsAre("contact between body 1 and body 2 \"ball2\", shapes 1 and 1: only in A",
                  "cache of contact between body 1 and body 4 \"ball4\", shapes 1 and 1: feature: "
                  "0 and 9"));
}

TEST(Compare, ASnapshotWithoutItsGeometryEqualsTheWholeOne) {
  const World world = world_of(control_scenario().scene);
  ASSERT_LT(world.snapshot_without_geometry().size(), world.snapshot().size());
  EXPECT_EQ(compare_snapshots(world.snapshot(), world.snapshot_without_geometry()).total, 0U);
}

TEST(Compare, AnyBytesAreComparedOrRefusedByTheirSide) {
  const Bytes whole = resting_balls(1);
  int refused = 0;
  for (std::size_t place = 0; place < whole.size(); ++place) {
    Bytes changed = whole;
    changed[place] ^= 0x84;
    const auto error = refusal_of([&] { lines_of(compare_snapshots(whole, changed)); });
    refused += error && error->field() == "b" ? 1 : 0;
  }
  EXPECT_GT(refused, 100);
  EXPECT_EQ(refusal_of([&] { compare_snapshots({}, whole); })->field(), "a");
}

}  // namespace
}  // namespace reprise::support
