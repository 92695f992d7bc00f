// Law 5: loading takes any bytes, and reads every field.
#include <gmock/gmock.h>

#include <cstring>
#include <map>

#include "core/laws/scenarios.hpp"
#include "reprise/protocol/json.hpp"
#include "support/field_locations.hpp"
#include "world/facade/world_access.hpp"
#include "world/snapshots/digest.hpp"
#include "world/snapshots/snapshot.hpp"

namespace reprise::support {
namespace {

/// Taken between commands and their step, when a snapshot has the most kinds of record.
Bytes busy_snapshot(const RandomScenario& scenario) {
  World world = world_of(scenario.scene);
  add_rare_state(world);
  for (int i = 0; i < 10; ++i) world.step();
  const Bytes before = world.snapshot();
  const auto* contact = root_of<protocol::Snapshot>(before).contacts()->Get(0);
  world.apply(batch_of(destroy_body(std::max(contact->body_a(), contact->body_b()))));
  world.apply(parse_json<protocol::BatchT>(R"({"commands": [
    {"add_player": {"player": 3}}, {"set_input": {"player": 3, "held": [1], "once": [2]}},
    {"write_memory": {"size": 2}}, {"raise_event": {"code": 4}}]})"));
  return world.snapshot();
}

template <class Value>
void overwrite(Bytes& bytes, std::size_t offset, Value value) {
  std::memcpy(&bytes[offset], &value, sizeof value);
}

std::size_t offset_of(const std::vector<FieldLocation>& locations, std::string_view path) {
  return std::ranges::find(locations, path, &FieldLocation::path)->offset;
}

std::optional<Error> load_refusal(std::span<const std::uint8_t> bytes) {
  return refusal_of([&] { World::from_snapshot(bytes); });
}

TEST(DamagedSnapshot, EveryTruncationAndOneByteTooManyAreRefused) {
  Bytes bytes = busy_snapshot(control_scenario());
  ASSERT_FALSE(load_refusal(bytes));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_TRUE(load_refusal(std::span(bytes).first(size))) << size;
  }
  bytes.push_back(0);
  EXPECT_TRUE(load_refusal(bytes));
}

TEST(DamagedSnapshot, ATruncationWhoseSizePrefixAgreesIsRefused) {
  const Bytes whole = busy_snapshot(control_scenario());
  // The last few bytes may be padding.
  for (std::size_t size = 4; size + 8 < whole.size(); size += 1 + size / 200) {
    Bytes bytes(whole.begin(), whole.begin() + std::ptrdiff_t(size));
    overwrite(bytes, 0, std::uint32_t(size - 4));
    ASSERT_TRUE(load_refusal(bytes)) << size;
  }
}

TEST(DamagedSnapshot, BytesAtAnyAlignmentLoad) {
  const Bytes whole = busy_snapshot(control_scenario());
  for (std::size_t shift = 1; shift < 8; ++shift) {
    Bytes shifted(shift);
    shifted.insert(shifted.end(), whole.begin(), whole.end());
    EXPECT_EQ(World::from_snapshot(std::span(shifted).subspan(shift)).snapshot(), whole);
  }
}

TEST(DamagedSnapshot, AnotherMagicVersionOrPrecisionIsRefusedAsSuch) {
  const Bytes whole = busy_snapshot(control_scenario());
  const auto locations = field_locations<protocol::Snapshot>(whole);
  const auto refusal_with_flip = [&](std::size_t offset) {
    Bytes bytes = whole;
    bytes[offset] ^= 1;
    return load_refusal(bytes).value();
  };
  EXPECT_EQ(refusal_with_flip(8).code(), ErrorCode::Malformed);
  for (const char* field :
       {"format_version", "simulation_revision", "precision", "solver.simulation_revision"}) {
    const Error error = refusal_with_flip(offset_of(locations, field));
    EXPECT_EQ(error.code(), ErrorCode::VersionMismatch);
    EXPECT_EQ(error.field(), field);
  }
}

bool is_double(const FieldLocation& location) {
  return location.type->kind == detail::Kind::Real && location.type->size == sizeof(double);
}

/// By little enough to stay in range, where it can, and by enough to show in a float.
Bytes with_changed_value(Bytes bytes, const FieldLocation& location) {
  if (is_double(location)) {
    const auto value = detail::load<double>(&bytes[location.offset]);
    overwrite(bytes, location.offset, value == 0 ? 1e-6 : value * (1 - 1e-6));
  } else {
    bytes[location.offset] ^= 1;
  }
  return bytes;
}

bool holds_a_value(const FieldLocation& location) {
  return location.type->is_scalar() ||
         (location.type->kind == detail::Kind::String && !location.is_default);
}

TEST(DamagedSnapshot, AChangeToAnyFieldOfAnyRecordIsRefused) {
  std::set<std::string> unseen = possible_locations(detail::table_type<protocol::Snapshot>());
  std::erase_if(unseen, [](const std::string& name) { return name.find('=') != name.npos; });
  std::set<std::string> accepted;
  for (std::uint64_t seed = 1; seed <= 32 && !unseen.empty(); ++seed) {
    const Bytes whole = busy_snapshot(random_scenario(seed, {.ticks = 0}));
    std::map<std::string, int> tries;
    for (const FieldLocation& location : field_locations<protocol::Snapshot>(whole)) {
      if (location.type->kind == detail::Kind::String && location.is_default) continue;
      unseen.erase(location.name);
      if (!holds_a_value(location) || ++tries[location.name] > 2) continue;
      if (!load_refusal(with_changed_value(whole, location))) accepted.insert(location.name);
    }
  }
  EXPECT_THAT(unseen, testing::IsEmpty());
  // This one can change no result, so the digest leaves it out. It serves as the negative control.
  EXPECT_THAT(accepted, testing::ElementsAre("Snapshot.after_commands"));
}

TEST(DamagedSnapshot, ChangedBytesAreRefusedOrHarmless) {
  for (const std::uint64_t seed : seeds()) {
    const Bytes whole = busy_snapshot(random_scenario(seed, {.ticks = 0}));
    World expected = World::from_snapshot(whole);
    expected.step();
    Random random(seed);
    int refused = 0;
    for (int i = 0; i < 500; ++i) {
      Bytes bytes = whole;
      for (int changes = random.pick({1, 1, 2, 8}); changes > 0; --changes) {
        // The tables that lead to all others are at the front.
        const auto place = random.below(random.one_in(4) ? 1000 : bytes.size());
        bytes[place] ^= std::uint8_t(random.one_in(2) ? 1U << random.below(8) : random.bits());
      }
      std::optional<World> world;
      if (refusal_of([&] { world = World::from_snapshot(bytes); })) {
        ++refused;
        continue;
      }
      world->step();
      ASSERT_EQ(snapshot_difference(world->snapshot(), expected.snapshot()), "") << "seed " << seed;
    }
    EXPECT_GT(refused, 250);
  }
}

/// Makes the hash and the digest agree with the rest, as a program that writes snapshots would.
void reseal(Bytes& bytes, std::size_t hash_offset, std::size_t digest_offset) {
  World scratch;
  WorldState& state = WorldAccess::state(scratch);
  const auto error = refusal_of([&] { load_snapshot(state, bytes, {}); });
  if (!error || (error->field() != "hash" && error->field() != "digest")) return;
  overwrite(bytes, hash_offset, state.hash.value());
  overwrite(bytes, digest_offset, digest(state));
}

TEST(DamagedSnapshot, AnEditWithMatchingChecksumsIsRefusedOrGivesASoundWorld) {
  for (const std::uint64_t seed : seeds()) {
    const Bytes whole = busy_snapshot(random_scenario(seed, {.ticks = 0}));
    const auto locations = field_locations<protocol::Snapshot>(whole);
    std::map<std::string, std::vector<const FieldLocation*>> by_name;
    for (const FieldLocation& location : locations) {
      if (location.type->is_scalar()) by_name[location.name].push_back(&location);
    }
    Random random(seed);
    int loaded = 0;
    for (const auto& [name, places] : by_name) {
      const FieldLocation& location = *random.pick(places);
      const double real = random.pick({0.0, -1.0, 0.5, 1e-30, 900.0, -9e4, 1e12, 1e29, -1e29});
      const auto low_byte = random.pick<std::uint8_t>({0, 1, 2, 3, 200});
      SCOPED_TRACE(testing::Message() << "REPRISE_FIRST_SEED=" << seed << ": " << location.path
                                      << " (" << name << ") = " << real << " or " << int(low_byte));
      Bytes bytes = whole;
      is_double(location) ? overwrite(bytes, location.offset, real)
                          : overwrite(bytes, location.offset, low_byte);
      reseal(bytes, offset_of(locations, "hash"), offset_of(locations, "digest"));
      std::optional<World> world;
      if (refusal_of([&] { world = World::from_snapshot(bytes); })) continue;
      ++loaded;
      const auto error = refusal_of([&] {
        for (int i = 0; i < 3; ++i) world->step();
        world->validate();
      });
      if (error && error->code() != ErrorCode::LimitExceeded) ADD_FAILURE() << error->what();
    }
    EXPECT_GT(loaded, 30);
  }
}

}  // namespace
}  // namespace reprise::support
