// Law 5: the list of state is complete. It names every field of a snapshot's records, and every
// member of the engine's types that is not declared here to be derived.
#include <gmock/gmock.h>

#include "core/laws/scenarios.hpp"
#include "support/field_locations.hpp"
#include "world/facade/world_access.hpp"
#include "world/snapshots/digester.hpp"

namespace reprise::support {
namespace {

/// Notes the bytes of the engine and the fields of the records that the list names.
struct ListCoverage : FieldVisitor<ListCoverage> {
  template <class Value>
  void operator()(std::string_view name, const Value& value, const auto&, Bounds = bounds::any) {
    for (const std::byte& byte : std::as_bytes(std::span(&value, 1)))
      bytes.insert(reinterpret_cast<const char*>(&byte));
    names.emplace_back(name);
  }
  template <class Item>
  void table(std::string_view name, std::unique_ptr<Item>& item, auto each) {
    list(name, 1, item, {}, [&](std::size_t, Item& record) { each(record); });
  }
  template <class Count, class Items>
  void list(std::string_view name, const Count& count, Items& items, Bounds, auto each) {
    (*this)(name, count, items);
    auto outer = std::exchange(names, {});
    for (std::size_t i = 0; i < length_of(count); ++i) {
      auto record = record_in(items);
      each(i, record);
      finish({}, record);
    }
    names = std::move(outer);
  }
  template <class... Record>
  void finish(Section, const Record&...) {
    (strike<typename Record::TableType>(), ...);
    names.clear();
  }

  template <class Item>
  static Item record_in(const std::unique_ptr<Item>&) {
    return {};
  }
  template <class Item>
  static Item record_in(const std::vector<std::unique_ptr<Item>>&) {
    return {};
  }
  template <class Table>
  void strike() {
    const detail::TableType& type = detail::table_type<Table>();
    for (const auto& field : type.fields) {
      const std::string name = type.name.substr(type.name.rfind('.') + 1) + "." + field.name;
      listed_fields[name] |= std::ranges::count(names, field.name) > 0;
    }
  }

  /// Takes the bytes of an object that are listed, or are in the given members, to be covered in
  /// all objects of its type.
  template <class T>
  void look_at(const std::string& type, const T& object, auto... derived) {
    ((*this)("", object.*derived, 0), ...);
    auto [entry, is_new] = unlisted_bytes.try_emplace(type);
    if (is_new) entry->second = member_bytes<T>();
    const char* first = reinterpret_cast<const char*>(&object);
    std::erase_if(entry->second, [&](std::size_t at) { return bytes.contains(first + at); });
  }

  /// The offsets of the bytes that are not padding. Only g++ can tell.
  template <class T>
  static std::set<std::size_t> member_bytes() {
    std::set<std::size_t> offsets;
#if __has_builtin(__builtin_clear_padding)
    T object{};
    auto* raw = reinterpret_cast<unsigned char*>(&object);
    const std::vector<unsigned char> saved(raw, raw + sizeof object);
    std::fill_n(raw, sizeof object, 0xFF);
    // g++ 12 misplaces the padding that follows a long array, but a constructor writes no padding.
    constexpr bool has_long_arrays = std::is_same_v<T, Figure>;
    if constexpr (has_long_arrays) {
      new (&object) T;
    } else {
      __builtin_clear_padding(&object);
    }
    for (std::size_t i = 0; i < sizeof object; ++i) {
      if (has_long_arrays ? raw[i] != 0xFF : raw[i] != 0) offsets.insert(i);
    }
    std::ranges::copy(saved, raw);
#endif
    return offsets;
  }

  std::set<const char*> bytes;
  std::vector<std::string> names;
  std::map<std::string, bool> listed_fields;
  std::map<std::string, std::set<std::size_t>> unlisted_bytes;
};

/// A member that is named here is derived, lasts only within a tick, or holds others that are
/// looked at themselves.
void look_at_members(ListCoverage& io, const WorldState& world) {
  io.look_at("TickState", static_cast<const TickState&>(world), &TickState::tick,
             &TickState::after_commands, &TickState::settings, &TickState::players,
             &TickState::events, &TickState::pending_events, &TickState::hash, &TickState::awake,
             &TickState::active_pairs, &TickState::pairs_summarised, &TickState::active_joints,
             &TickState::joints_removed, &TickState::search_queue, &TickState::sensor_queue,
             &TickState::last_moves, &TickState::game, &TickState::pose_history_ticks);
  using Journaled = JournaledState;
  io.look_at("JournaledState", static_cast<const Journaled&>(world), &Journaled::geometry,
             &Journaled::bodies, &Journaled::body_extras, &Journaled::shapes, &Journaled::joints,
             &Journaled::characters, &Journaled::figures, &Journaled::pairs, &Journaled::overlaps,
             &Journaled::memory, &Journaled::vehicles, &Journaled::pose_histories);
  io.look_at("Settings", world.settings, &Settings::revision);
  // The list gives copies, so the bytes that the walk has named are gone.
  world.events.for_each([&](const Event& event) {
    protocol::EventT record;
    event_fields(io, event, record);
    io.look_at("Event", event);
  });
  for (const auto& [id, character] : world.characters.by_id) io.look_at("Character", character);
  for (const auto& [id, figure] : world.figures.by_id) io.look_at("Figure", figure, &Figure::rig);
  for (const auto& [id, vehicle] : world.vehicles.by_body) {
    io.look_at("Vehicle", vehicle);
    io.look_at("Wheel", vehicle.wheels[0]);
  }
  for (const PoseHistory& history : world.pose_histories.all()) io.look_at("KeptPose", history[0]);
  world.order.for_each([&](Index slot) {
    io.look_at("MassOverride", world.body_extras[slot].given_mass);
    io.look_at("Body", world.bodies[slot], &Body::centre_offset, &Body::deep_in_mesh,
               &Body::deflected, &Body::character, &Body::pelvis, &Body::powered,
               &Body::inner_radius, &Body::reach, &Body::first_shape, &Body::first_pair,
               &Body::first_joint, &Body::awake_place, &Body::overlap_count, &Body::figure,
               &Body::vehicle);
    for_each_shape(world, world.bodies[slot], [&](Index shape) {
      io.look_at("Shape", world.shapes[shape], &Shape::bounds, &Shape::body, &Shape::next,
                 &Shape::needs_pair_search, &Shape::on_long_path, &Shape::collider, &Shape::extent,
                 &Shape::instance, &Shape::scaled_parts);
    });
  });
  for (const Index slot : sorted_joints(world)) {
    const Joint& joint = world.joints[slot].joint;
    io.look_at("Joint", joint, &Joint::point_locked, &Joint::swing_locked, &Joint::twist_locked,
               &Joint::solved_whole, &Joint::counts_turns, &Joint::running, &Joint::turned,
               &Joint::extras);
    io.look_at("JointSlot", world.joints[slot], &JointSlot::joint, &JointSlot::edge,
               &JointSlot::active);
    io.look_at("JointExtras", joint.extras.get(), &JointExtras::terms, &JointExtras::overloaded);
    for (const JointTerm& term : joint.extras.get().terms) io.look_at("JointTerm", term);
  }
  for (const Index slot : sorted_contacts(world)) {
    const Pair& pair = world.pairs[slot];
    io.look_at("CollisionCache", pair.cache, &CollisionCache::axis);
    io.look_at("Pair", pair, &Pair::slack, &Pair::touching, &Pair::active, &Pair::removed,
               &Pair::edge, &Pair::shape, &Pair::reach, &Pair::patches);
    io.look_at("Patch", *patches_of(world, slot), &Patch::friction, &Patch::restitution,
               &Patch::offset, &Patch::rolling_lever, &Patch::conveyor, &Patch::shedding);
  }
}

ListCoverage coverage_of_random_worlds() {
  ListCoverage coverage;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const auto look = [&](World& world) {
      if (world.tick() % 25 != 10) return;
      coverage.bytes.clear();
      walk_state(WorldAccess::state(world), coverage);
      look_at_members(coverage, WorldAccess::state(world));
      coverage.names.clear();
    };
    play(random_scenario(seed, {.ticks = 40}), {.before_commands = look});
  }
  return coverage;
}

TEST(StateList, NamesEveryFieldOfTheRecordsAndEveryMemberThatIsNotDerived) {
  const ListCoverage coverage = coverage_of_random_worlds();
  EXPECT_TRUE(coverage.listed_fields.at("PointCache.impulse"));
  for (const auto& [field, listed] : coverage.listed_fields) {
    // An event's tick follows from the world's.
    EXPECT_TRUE(listed || field == "Event.tick") << field << " is not in the list of state";
  }
  if (ListCoverage::member_bytes<int>().empty()) GTEST_SKIP() << "the members need g++";
  EXPECT_EQ(coverage.unlisted_bytes.size(), 19U) << "some type never occurred";
  for (const auto& [type, offsets] : coverage.unlisted_bytes) {
    EXPECT_THAT(offsets, testing::IsEmpty())
        << type << " has a member at these bytes that is neither in the list of state "
        << "(core/world/state/fields.hpp) nor named as derived in this file";
  }
}

TEST(StateList, ControlAForgottenMemberOrFieldIsNoticed) {
  struct LargerSettings : Settings {
    bool forgotten = false;
  } const settings{};
  ListCoverage coverage;
  protocol::SettingsRecordT record;
  settings_fields(coverage, settings, record);
  coverage.names.pop_back();
  coverage.finish(Section::Settings, record);
  EXPECT_FALSE(coverage.listed_fields.at("SettingsRecord.max_geometry_bytes"));
  coverage.look_at("", settings, &Settings::revision);
  if (ListCoverage::member_bytes<int>().empty()) GTEST_SKIP() << "the members need g++";
  EXPECT_THAT(coverage.unlisted_bytes.at(""), testing::ElementsAre(sizeof(Settings)));
}

TEST(StateList, AnAddedFieldChangesTheDigestOnlyWhileItIsNotZero) {
  const auto digest_with = [](std::optional<float> added) {
    Digester digester;
    digester("released", 3.0F, 0.0);
    if (added) digester("added", *added, flatbuffers::Optional<double>());
    digester.finish(Section::Bodies);
    return digester.take_sum();
  };
  EXPECT_EQ(digest_with(0), digest_with({}));
  EXPECT_NE(digest_with(1), digest_with({}));
  EXPECT_NE(digest_with(1), digest_with(2));
}

}  // namespace
}  // namespace reprise::support
