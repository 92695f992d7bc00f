// Law 1: a bad number is stopped at the door, wherever in a command it stands.
#include <gmock/gmock.h>

#include <cstring>
#include <limits>

#include "core/laws/stories.hpp"
#include "support/sites.hpp"

namespace reprise::support {
namespace {

/// What to write over a site, or nothing to leave it out.
using Spoiler = std::function<std::vector<double>(const Site&)>;

struct Spoilt {
  /// By the sites' names.
  std::set<std::string> tried, not_refused_by_name;
};

void spoil_command(World& world, const protocol::CommandT& command, const Spoiler& spoiler,
                   Spoilt& result) {
  const Bytes sound = packed(batch_of(command));
  for (const Site& site : sites_of<protocol::Batch>(sound)) {
    const std::vector<double> values = spoiler(site);
    if (values.empty()) continue;
    Bytes bytes = sound;
    if (site.type->size == sizeof(float)) {
      const auto value = float(values[0]);
      std::memcpy(&bytes[site.offset], &value, sizeof value);
    } else {
      std::memcpy(&bytes[site.offset], values.data(), values.size() * sizeof(double));
    }
    const auto error = refusal_of([&] { world.apply(root_of<protocol::Batch>(bytes)); });
    result.tried.insert(site.name);
    if (!error || error->field() != site.path || error->code() != ErrorCode::InvalidValue) {
      result.not_refused_by_name.insert(site.name);
    }
    if (!error) return;
  }
}

/// The stories are always the same, since they must have every field between them.
Spoilt spoil_stories(const Spoiler& spoiler, std::uint64_t stories = 8) {
  Spoilt result;
  for (std::uint64_t seed = 1; seed <= stories; ++seed) {
    const Story story = random_story(seed);
    World world = world_of(story.scene);
    for (const auto& batches : story.ticks) {
      for (const StoryBatch& sent : batches) {
        if (!sent.valid) continue;
        for (const auto& command : sent.batch.commands) {
          const std::uint64_t digest = world.digest();
          spoil_command(world, *command, spoiler, result);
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

Spoiler every_real(double value) {
  return [value](const Site& site) {
    return std::vector<double>(site.type->kind == detail::Kind::Real ? 1 : 0, value);
  };
}

TEST(BadNumbers, NaNInAnyNumberOfAnyCommandIsRefusedByName) {
  const Spoilt result = spoil_stories(every_real(std::numeric_limits<double>::quiet_NaN()), 16);
  EXPECT_THAT(result.not_refused_by_name, testing::IsEmpty());
  auto possible = possible_sites(detail::table_type<protocol::Batch>());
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
      EXPECT_TRUE(result.tried.contains(name)) << "no story has " << name;
    }
  }
}

TEST(BadNumbers, InfinityInAnyNumberOfAnyCommandIsRefusedByName) {
  for (const double sign : {-1.0, 1.0}) {
    const Spoilt result = spoil_stories(every_real(sign * std::numeric_limits<double>::infinity()));
    EXPECT_THAT(result.not_refused_by_name, testing::IsEmpty());
  }
}

TEST(BadNumbers, AZeroQuaternionIsRefusedByName) {
  const Spoilt result = spoil_stories([](const Site& site) {
    return std::vector<double>(site.type->object == &detail::table_type<protocol::Quat>() ? 4 : 0);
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
  const Spoilt result = spoil_stories(
      [&](const Site& site) { return std::vector<double>(sizes.count(site.name), -0.5); });
  EXPECT_THAT(result.not_refused_by_name, testing::IsEmpty());
  EXPECT_EQ(result.tried, sizes);
}

TEST(BadNumbers, ControlAGoodNumberIsNotRefused) {
  EXPECT_THAT(spoil_stories(every_real(0.5)).not_refused_by_name, testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace reprise::support
