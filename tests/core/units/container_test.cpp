// The world's containers, against the standard ones under random edits.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "reprise/limits.hpp"
#include "world/state/active_list.hpp"
#include "world/state/body_order.hpp"
#include "world/state/pair_set.hpp"

namespace reprise {
namespace {

TEST(PairSet, AgreesWithAStandardSetInEitherOrderOfAPair) {
  std::mt19937_64 bits(1);
  for (const Index slots : {9U, 12U, 90U}) {
    PairSet set;
    std::set<std::pair<Index, Index>> model;
    for (int edit = 0; edit < 20'000; ++edit) {
      const auto a = Index(bits() % slots), b = Index(bits() % slots);
      if (a == b) continue;
      const bool held = model.erase(std::minmax(a, b)) == 1;
      ASSERT_EQ(set.contains(a, b), held);
      if (held) {
        set.erase(b, a);
      } else {
        set.insert(b, a);
        model.insert(std::minmax(a, b));
      }
      ASSERT_EQ(set.size(), model.size());
    }
  }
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
