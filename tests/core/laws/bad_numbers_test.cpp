// Law 1: a bad number is refused, wherever in a command it stands.
#include <gmock/gmock.h>

#include <cstring>
#include <limits>

#include "core/laws/scenarios.hpp"
#include "support/field_locations.hpp"

namespace reprise::support {
namespace {

/// What to write over a location, or nothing to leave it out.
using Corruptor = std::function<std::vector<double>(const FieldLocation&)>;

struct CorruptionResult {
  /// By the locations' names.
  std::set<std::string> tried, not_refused_by_name;
};

void corrupt_command(World& world, const protocol::CommandT& command, const Corruptor& corruptor,
                     CorruptionResult& result) {
  const Bytes sound = packed(batch_of(command));
  for (const FieldLocation& location : field_locations<protocol::Batch>(sound)) {
    const std::vector<double> values = corruptor(location);
    if (values.empty()) continue;
    Bytes bytes = sound;
    if (location.type->size == sizeof(float)) {
      const auto value = float(values[0]);
      std::memcpy(&bytes[location.offset], &value, sizeof value);
    } else {
      std::memcpy(&bytes[location.offset], values.data(), values.size() * sizeof(double));
    }
    const auto error = refusal_of([&] { world.apply(root_of<protocol::Batch>(bytes)); });
    // This world never steps, so it may have lost a joint that the scenario's world still has.
    if (error && error->code() == ErrorCode::NotFound) return;
    result.tried.insert(location.name);
    if (!error || error->field() != location.path || error->code() != ErrorCode::InvalidValue) {
      result.not_refused_by_name.insert(location.name);
    }
    if (!error) return;
  }
}

/// The scenarios are always the same, since they must have every field between them.
CorruptionResult corrupt_scenarios(const Corruptor& corruptor, std::uint64_t scenarios = 8) {
  CorruptionResult result;
  for (std::uint64_t seed = 1; seed <= scenarios; ++seed) {
    const RandomScenario scenario = random_scenario(seed);
    World world = world_of(scenario.scene);
    for (const auto& batches : scenario.ticks) {
      for (const ScenarioBatch& sent : batches) {
        if (!sent.valid) continue;
        for (const auto& command : sent.batch.commands) {
          const std::uint64_t digest = world.digest();
          corrupt_command(world, *command, corruptor, result);
          if (!result.not_refused_by_name.empty()) return result;
          EXPECT_EQ(world.digest(), digest);
          // This world never steps, so a figure may be in a mode that refuses its order.
          refusal_of([&] { world.apply(batch_of(*command)); });
        }
      }
    }
  }
  return result;
}

Corruptor every_real(double value) {
  return [value](const FieldLocation& location) {
    return std::vector<double>(location.type->kind == detail::Kind::Real ? 1 : 0, value);
  };
}

TEST(BadNumbers, NaNInAnyNumberOfAnyCommandIsRefusedByName) {
  const CorruptionResult result =
      corrupt_scenarios(every_real(std::numeric_limits<double>::quiet_NaN()), 16);
  EXPECT_THAT(result.not_refused_by_name, testing::IsEmpty());
  auto possible = possible_locations(detail::table_type<protocol::Batch>());
  // It belongs to a mesh's file, which the scene loader reads and no command may name.
  possible.erase("Mesh.scale");
  for (const detail::TableType& table : detail::all_table_types()) {
    for (const detail::Field& field : table.fields) {
      std::string name = table.name.substr(table.name.rfind('.') + 1) + "." + field.name;
      const detail::Field* number = &field;
      if (field.type.kind == detail::Kind::Struct) {
        number = &field.type.object->fields[0];
        name += "." + number->name;
      }
      if (number->type.kind != detail::Kind::Real || !possible.contains(name)) continue;
      EXPECT_TRUE(result.tried.contains(name)) << "no scenario has " << name;
    }
  }
}

TEST(BadNumbers, InfinityInAnyNumberOfAnyCommandIsRefusedByName) {
  for (const double sign : {-1.0, 1.0}) {
    const CorruptionResult result =
        corrupt_scenarios(every_real(sign * std::numeric_limits<double>::infinity()));
    EXPECT_THAT(result.not_refused_by_name, testing::IsEmpty());
  }
}

TEST(BadNumbers, AZeroQuaternionIsRefusedByName) {
  const CorruptionResult result = corrupt_scenarios([](const FieldLocation& location) {
    return std::vector<double>(location.type->object == &detail::table_type<protocol::Quat>() ? 4
                                                                                              : 0);
  });
  EXPECT_THAT(result.not_refused_by_name, testing::IsEmpty());
  EXPECT_THAT(result.tried, testing::IsSupersetOf({"BodyDef.rotation", "ShapeDef.rotation",
                                                   "Frame.rotation", "SetPose.rotation"}));
}

TEST(BadNumbers, ANegativeSizeOrMaterialIsRefusedByName) {
  const std::set<std::string> sizes{
      "Sphere.radius",      "Capsule.radius",      "Capsule.half_height", "Box.half_extents.x",
      "Box.half_extents.y", "Box.half_extents.z",  "Distance.length",     "ShapeDef.density",
      "ShapeDef.friction",  "ShapeDef.restitution"};
  const CorruptionResult result = corrupt_scenarios([&](const FieldLocation& location) {
    return std::vector<double>(sizes.count(location.name), -0.5);
  });
  EXPECT_THAT(result.not_refused_by_name, testing::IsEmpty());
  EXPECT_EQ(result.tried, sizes);
}

TEST(BadNumbers, ControlAGoodNumberIsNotRefused) {
  EXPECT_THAT(corrupt_scenarios(every_real(0.5)).not_refused_by_name,
              testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace reprise::support
