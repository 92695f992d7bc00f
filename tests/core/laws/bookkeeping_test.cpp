// What a world says about itself agrees with its bodies: the hash, the changed list, the
// invariants.
#include <array>
#include <bit>
#include <map>

#include "core/laws/scenarios.hpp"
#include "world/facade/world_access.hpp"

namespace reprise::support {
namespace {

/// From the description by Fowler, Noll and Vo, and independent of the core's.
struct PlainFnv {
  void byte(std::uint8_t value) { state = (state ^ value) * 0x100000001b3; }
  void little_endian(std::uint64_t bits, int bytes) {
    for (int i = 0; i < bytes; ++i) byte(std::uint8_t(bits >> (8 * i)));
  }

  std::uint64_t state = 0xcbf29ce484222325;
};

TEST(Bookkeeping, TheTestsOwnFnvGivesThePublishedValues) {
  const auto of = [](std::string_view text) {
    PlainFnv fnv;
    for (const char letter : text) fnv.byte(std::uint8_t(letter));
    return fnv.state;
  };
  EXPECT_EQ(of(""), 0xcbf29ce484222325);
  EXPECT_EQ(of("a"), 0xaf63dc4c8601ec8c);
  EXPECT_EQ(of("foobar"), 0x85944171f73967e8);
}

std::uint64_t plain_hash(const std::vector<protocol::BodyState>& bodies) {
  PlainFnv fnv;
  const auto add = [&](bool wide, std::initializer_list<double> reals) {
    for (const double real : reals) {
      wide ? fnv.little_endian(std::bit_cast<std::uint64_t>(real), 8)
           : fnv.little_endian(std::bit_cast<std::uint32_t>(float(real)), 4);
    }
  };
  const bool wide = precision() == protocol::Precision::Double;
  for (const protocol::BodyState& body : bodies) {
    const protocol::Vec3 &p = body.position(), &v = body.linear_velocity();
    const protocol::Vec3& w = body.angular_velocity();
    const protocol::Quat& q = body.rotation();
    add(true, {p.x(), p.y(), p.z()});
    add(wide, {q.x(), q.y(), q.z(), q.w()});
    if (body.awake()) add(wide, {v.x(), v.y(), v.z(), w.x(), w.y(), w.z()});
  }
  return fnv.state;
}

/// Makes a change and says what is wrong afterwards, if anything.
std::string audit(World& world, const std::function<void()>& change) {
  const auto bits_of = [](const protocol::BodyState& body) {
    return std::string(reinterpret_cast<const char*>(&body), sizeof body);
  };
  std::map<Id, std::array<std::string, 2>> states;
  for (const protocol::BodyState& body : world.bodies()) states[body.id()][0] = bits_of(body);
  change();
  const auto bodies = world.bodies();
  for (const protocol::BodyState& body : bodies) states[body.id()][1] = bits_of(body);

  if (!std::ranges::is_sorted(bodies, {}, &protocol::BodyState::id)) return "bodies out of order";
  if (world.hash() != plain_hash(bodies)) return "wrong hash";
  const std::vector<Id> changed = world.changed_bodies();
  for (const auto& [id, bits] : states) {
    if (bits[0] != bits[1] && !std::ranges::binary_search(changed, id)) return "unlisted change";
  }
  // From the first digest on, `validate` compares it with one taken afresh.
  world.digest();
  const auto error = refusal_of([&] { world.validate(); });
  return error ? error->what() : "";
}

void play_audited(const RandomScenario& scenario) {
  World world = world_of(scenario.scene);
  ASSERT_EQ(audit(world, [] {}), "");
  for (const auto& batches : scenario.ticks) {
    for (const ScenarioBatch& sent : batches) {
      if (!sent.valid) continue;
      ASSERT_EQ(audit(world, [&] { world.apply(sent.batch); }), "") << "at " << world.tick();
    }
    ASSERT_EQ(audit(world, [&] { world.step(); }), "") << "at " << world.tick();
  }
}

TEST(Bookkeeping, TheHashTheChangedListAndTheInvariantsHoldAfterEveryBatchAndStep) {
  for_each_scenario([](const RandomScenario& scenario, Random&) { play_audited(scenario); });
}

/// Hundreds of lone bodies that are mostly static or asleep, so that the hash uses its tables.
RandomScenario sleepers_scenario(Random& random) {
  RandomScenario scenario;
  scenario.scene.settings = boxed(protocol::SettingsT{});
  scenario.scene.settings->tick_rate = 10;
  scenario.scene.settings->gravity = boxed(protocol::Vec3{});
  std::vector<Id> ids;
  const auto new_body = [&] {
    Id id = 0;
    while (id == 0 || std::ranges::count(ids, id) > 0) {
      id = random.bits() >> random.pick({11, 30, 54, 54});
    }
    const auto type = protocol::BodyType(random.below(3));
    auto body = body_with(ids.emplace_back(id), type, random.vector(1000), sphere_shape(0.5));
    body.rotation = boxed(random.rotation());
    body.linear_damping = 10;
    return body;
  };
  for (int i = 0; i < 400; ++i) scenario.scene.bodies.push_back(boxed(new_body()));
  scenario.ticks.resize(200);
  for (auto& batches : scenario.ticks) {
    while (random.one_in(3)) {
      const Id id = random.pick(ids);
      protocol::CommandT command;
      switch (random.below(4)) {
        case 0:
          command = command_of(new_body());
          break;
        case 1:
          command = destroy_body(id);
          std::erase(ids, id);
          break;
        case 2:
          command = set_position(id, random.vector(1000));
          break;
        default:
          command = set_linear_velocity(id, random.vector(random.pick({0.0, 1.0})));
      }
      batches.push_back({batch_of(std::move(command))});
    }
  }
  return scenario;
}

TEST(Bookkeeping, TheHashHoldsAmongHundredsOfSleepersThatAreWokenMovedMadeAndDestroyed) {
  for (const std::uint64_t seed : seeds()) {
    SCOPED_TRACE("REPRISE_FIRST_SEED=" + std::to_string(seed));
    Random random(seed);
    play_audited(sleepers_scenario(random));
  }
}

TEST(Bookkeeping, ControlAWriteThatSkipsTheBookkeepingIsNoticed) {
  Random random(1);
  const RandomScenario scenario = sleepers_scenario(random);
  const auto audit_write = [&](void (*write)(Body&)) {
    World world = world_of(scenario.scene);
    // Long enough for the hash to have made its tables of the sleepers.
    for (int i = 0; i < 70; ++i) world.step();
    EXPECT_EQ(world.awake_count(), 0U);
    return audit(world, [&] {
      for (Body& body : WorldAccess::state(world).bodies.slots()) write(body);
      world.step();
    });
  };
  // Only a hash that skips sleepers can miss the first.
  EXPECT_EQ(audit_write([](Body& body) { body.position.x += 1; }), "wrong hash");
  EXPECT_EQ(audit_write([](Body& body) { body.linear_velocity.x = 1; }), "unlisted change");
  EXPECT_NE(audit_write([](Body& body) { body.centre_offset.x = 1; }), "");
}

}  // namespace
}  // namespace reprise::support
