// The world's containers, against the standard ones under random edits.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "reprise/limits.hpp"
#include "reprise/world.hpp"
#include "world/state/active_list.hpp"
#include "world/state/body_order.hpp"
#include "world/state/event_list.hpp"
#include "world/state/pair_set.hpp"
#include "world/state/patch_store.hpp"

namespace reprise {
namespace {

TEST(PairSet, AgreesWithAStandardMapInEitherOrderOfAPair) {
  std::mt19937_64 bits(1);
  for (const Index slots : {9U, 12U, 90U}) {
    PairSet set;
    std::map<std::pair<Index, Index>, Index> model;
    for (int edit = 0; edit < 20'000; ++edit) {
      const auto a = Index(bits() % slots), b = Index(bits() % slots);
      if (a == b) continue;
      const auto entry = model.extract(std::minmax(a, b));
      const bool held = !entry.empty();
      ASSERT_EQ(set.slot_of(a, b), held ? entry.mapped() : no_index);
      ASSERT_EQ(set.contains(a, b), held);
      if (held) {
        set.erase(b, a);
      } else {
        set.insert(b, a, Index(edit));
        model.emplace(std::minmax(a, b), Index(edit));
      }
      ASSERT_EQ(set.size(), model.size());
    }
  }
}

TEST(PatchStore, GivesRoomsThatDoNotOverlapAndUsesThemAgain) {
  std::mt19937_64 bits(2);
  PatchStore store;
  std::array<PatchRoom, 100> rooms;
  std::array<std::size_t, 100> counts{};
  std::set<const Patch*> used;
  for (int edit = 0; edit < 20'000; ++edit) {
    const auto owner = std::uint32_t(bits() % rooms.size());
    for (const Patch& patch : std::span(rooms[owner].data(), counts[owner]))
      ASSERT_TRUE(patch.normal.x == Real(owner) && patch.triangle == owner);
    counts[owner] = bits() % 2 == 0 ? 0 : 1 + bits() % max_manifolds;
    if (counts[owner] == 0) store.release(rooms[owner]);
    for (Patch& patch : std::span(store.reserve(rooms[owner], counts[owner]), counts[owner])) {
      patch = {.normal = {Real(owner), 0, 0}, .triangle = owner};
      used.insert(&patch);
    }
  }
  EXPECT_LE(used.size(), rooms.size() * (1 + 2 + 4 + 8));
}

TEST(EventList, KeepsAndSortsEventsAsAVectorDoes) {
  std::mt19937_64 bits(3);
  std::vector<Event> model;
  EventList list;
  for (int i = 0; i < 500; ++i) {
    Event event{EventKind(bits() % (unsigned(EventKind::MAX) + 1)), {1 + bits() % 3, bits() % 3}};
    event.triangle = std::uint32_t(bits() % 2);
    if (is_joint_event(event.kind)) event.joint = 1 + bits() % 3;
    if (event.kind == EventKind::Game) event.subject = bits() % 3;
    if (event.kind == EventKind::Hit) event.point.y = event.triangle == 0 ? -0.0 : 1;
    model.push_back(event);
    list.push_back(event);
  }
  std::sort(model.begin(), model.end());
  EXPECT_FALSE(list.is_sorted());
  list.sort();
  EXPECT_TRUE(list.is_sorted());
  const auto fields = [](const Event& event) {
    return std::tuple(event.kind, event.key, event.triangle, event.joint, event.subject,
                      std::bit_cast<std::uint64_t>(event.point.y));
  };
  ASSERT_EQ(list.size(), model.size());
  for (std::size_t i = 0; i < model.size(); ++i) EXPECT_TRUE(fields(list[i]) == fields(model[i]));
}

std::uint64_t plain_hash(const std::map<Id, Index>& slots, const std::vector<Body>& bodies) {
  std::uint64_t hash = 0xCBF29CE484222325;
  const auto add = [&](const auto& value) {
    for (const auto byte : std::bit_cast<std::array<std::uint8_t, sizeof value>>(value)) {
      hash = (hash ^ byte) * 0x100000001B3;
    }
  };
  for (const auto& [id, slot] : slots) {
    add(bodies[slot].position);
    add(bodies[slot].rotation);
    if (!bodies[slot].awake) continue;
    add(bodies[slot].linear_velocity);
    add(bodies[slot].angular_velocity);
  }
  return hash;
}

TEST(BodyOrder, FindsListsAndHashesAsAStandardMapDoes) {
  std::mt19937_64 bits(2);
  for (const Id id_range : {Id{400}, limits::max_id}) {
    BodyOrder order;
    std::map<Id, Index> model;
    std::vector<Body> bodies(300);
    for (int edit = 0; edit < 2500; ++edit) {
      const auto slot = Index(bits() % bodies.size());
      Body& body = bodies[slot];
      if (body.id == 0) {
        const Id id = 1 + bits() % id_range;
        if (!model.emplace(id, slot).second) continue;
        ASSERT_EQ(order.find(id), no_index);
        body.id = id;
        order.insert(id, slot);
      } else if (!body.awake && bits() % 4 == 0) {
        order.erase(slot);
        model.erase(std::exchange(body.id, 0));
      } else {
        // Few are awake, so that long runs of sleepers keep tables.
        body.position.x += 0.37;
        body.awake = bits() % 40 == 0;
        order.update(slot, body.awake);
      }
      for (Body& each : bodies) {
        if (each.awake) each.angular_velocity.z += 1;
      }
      ASSERT_EQ(order.hash(bodies), plain_hash(model, bodies)) << "edit " << edit;
      if (edit % 50 != 0) continue;
      std::vector<Index> listed, expected;
      order.for_each([&](Index each) { listed.push_back(each); });
      for (const auto& [id, each] : model) {
        ASSERT_EQ(order.find(id), each);
        expected.push_back(each);
      }
      ASSERT_EQ(listed, expected);
    }
  }
}

TEST(BodyOrder, KeepsTablesOfRestingBodiesThroughChangesAndThenReadsOnlyTheAwake) {
  std::mt19937_64 bits(8);
  for (const std::size_t awake_one_in : {30U, 500U}) {
    BodyOrder order;
    order.hash_with(fnv_function(simd_available(Simd::Avx2)));
    std::map<Id, Index> model;
    std::vector<Body> bodies(1200);
    const auto change = [&](Index slot) {
      bodies[slot].position = {double(bits()), double(bits()), double(bits())};
      bodies[slot].awake = slot == 0 || bits() % awake_one_in == 0;
      order.update(slot, bodies[slot].awake);
    };
    for (Index slot = 0; slot < bodies.size(); ++slot) {
      model.emplace(Id{slot} + 1, slot);
      order.insert(Id{slot} + 1, slot);
      change(slot);
    }
    for (int tick = 0; tick < 300; ++tick) {
      bodies[0].linear_velocity.x += 1;
      if (tick < 250 && tick % 12 == 0) change(Index(bits() % bodies.size()));
      if (tick == 100) {
        bodies[700].awake = true;
        order.update(700, true);
      }
      const std::uint64_t hash = order.hash(bodies);
      if (tick % 3 != 0) continue;
      ASSERT_EQ(hash, plain_hash(model, bodies)) << "tick " << tick;
    }
    // A change that the order is not told of shows whether it reads the body.
    for (int tick = 0; tick < 16; ++tick) {
      bodies[0].linear_velocity.x += 1;
      std::vector<Body> spoiled = bodies;
      for (std::size_t slot = 8; slot < bodies.size(); ++slot) {
        if (std::ranges::none_of(std::span(bodies).subspan(slot - 7, 8), &Body::awake))
          spoiled[slot].position.x = 0;
      }
      ASSERT_EQ(order.hash(spoiled), plain_hash(model, bodies));
    }
  }
}

TEST(ActiveList, SortsIntoTheOrderOfAStandardSet) {
  struct Entry {
    Index slot;
  };
  std::mt19937_64 bits(3);
  ActiveList<Entry> list;
  std::set<Index> model;
  for (int round = 0; round < 1000; ++round) {
    for (std::uint64_t edits = bits() % 12; edits > 0; --edits) {
      const auto slot = Index(bits() % 60);
      if (model.erase(slot) == 0) {
        model.insert(slot);
        list.entries.push_back({slot});
      } else {
        std::ranges::find(list.entries, slot, &Entry::slot)->slot = no_index;
        list.note_gap();
      }
    }
    list.sort_in([](Entry a, Entry b) { return a.slot < b.slot; });
    ASSERT_TRUE(std::ranges::equal(list.entries, model, {}, &Entry::slot)) << "round " << round;
  }
}

}  // namespace
}  // namespace reprise
