// Resting proxies are in tries, which change one path at a time. Awake ones are in two refitted
// hierarchies: newcomers join a small one, so that adding one does not rebuild the large one.
//
// When to rebuild is the ski rental problem: count the time that putting it off has cost, and
// rebuild once that equals the price. This is never worse than twice the best schedule.
#include "collision/broad_phase.hpp"

#include <cassert>
#include <vector>

#include "collision/forest_search.hpp"
#include "collision/morton_trie.hpp"
#include "collision/moving_box_tree.hpp"
#include "collision/owned_bvh.hpp"

namespace reprise {
namespace {

// The unit of these costs is the time that a rebuild takes for each proxy. Each proxy that moved
// is expected to search once.

/// The extra cost of one search for each unit of Bvh::decay.
constexpr double cost_of_decay = 2;
/// The extra cost of one search for having to look among the newcomers too.
constexpr double cost_of_newcomers = 0.25;

}  // namespace

struct BroadPhase::Trees {
  enum class Home : std::uint8_t { none, resting, settled, newcomer };
  struct Proxy {
    Index owner = no_index;
    /// Its place in `awake`.
    Index place = no_index;
    Home home = Home::none;
    Activity activity = Activity::Awake;
  };

  explicit Trees(const std::vector<Aabb>& proxy_boxes) : boxes(proxy_boxes) {}

  const std::vector<Aabb>& boxes;
  std::vector<Proxy> proxies;
  /// The categories are kept apart from the proxies, because searches read nothing else.
  std::vector<std::uint64_t> categories;
  /// The leaf of each settled proxy in `settled`.
  std::vector<Index> leaves;

  MortonTrie sleepers, statics;
  std::size_t sleeper_count = 0;
  OwnedBvh settled, newcomers;
  /// The settled proxies, then the newcomers.
  std::vector<Index> awake;
  std::size_t settled_count = 0;
  std::vector<Bvh::Item> items;

  bool changed = false;
  bool newcomers_changed = false;
  std::size_t move_count = 0;
  /// The cost so far of not rebuilding `settled`.
  double debt = 0;

  MortonTrie& trie_of(Activity activity) {
    return activity == Activity::Static ? statics : sleepers;
  }

  void enter(Index index, Activity activity) {
    Proxy& proxy = proxies[index];
    proxy.activity = activity;
    if (activity == Activity::Asleep) ++sleeper_count;
    if (activity != Activity::Awake) {
      proxy.home = Home::resting;
      trie_of(activity).insert(index, boxes[index], categories[index]);
      return;
    }
    proxy.home = Home::newcomer;
    proxy.place = Index(awake.size());
    awake.push_back(index);
    changed = newcomers_changed = true;
  }

  void leave(Index index) {
    Proxy& proxy = proxies[index];
    assert(proxy.home != Home::none);
    if (proxy.activity == Activity::Asleep) --sleeper_count;
    if (proxy.home == Home::resting) {
      trie_of(proxy.activity).remove(index, boxes[index]);
    } else {
      if (proxy.home == Home::settled) {
        settled.remove(leaves[index]);
        swap_awake(proxy.place, --settled_count);
        // Its empty lane stays in the tree, which is due a rebuild once it is half empty.
        debt += 1;
      } else {
        newcomers_changed = true;
      }
      swap_awake(proxy.place, awake.size() - 1);
      awake.pop_back();
      changed = true;
    }
    proxy.home = Home::none;
  }

  void swap_awake(std::size_t a, std::size_t b) {
    std::swap(awake[a], awake[b]);
    proxies[awake[a]].place = Index(a);
    proxies[awake[b]].place = Index(b);
  }

  std::span<const Bvh::Item> awake_items(std::size_t first) {
    items.clear();
    for (const Index index : std::span(awake).subspan(first)) {
      items.push_back({boxes[index], index, categories[index]});
    }
    return items;
  }

  void refresh() {
    const auto owner_of = [&](Index index) { return proxies[index].owner; };
    const std::size_t newcomer_count = awake.size() - settled_count;
    debt += double(move_count) * (newcomer_count > 0 ? cost_of_newcomers : 0);
    debt += newcomers_changed ? double(newcomer_count) : 0;
    if (debt < double(settled_count)) {
      settled.refit();
      debt += double(move_count) * cost_of_decay * settled.decay();
    }
    if (debt >= double(settled_count)) {
      for (; settled_count < awake.size(); ++settled_count) {
        proxies[awake[settled_count]].home = Home::settled;
      }
      settled.build(awake_items(0), leaves);
      settled.label(owner_of);
      newcomers.build({});
      debt = 0;
    } else if (newcomers_changed) {
      newcomers.build(awake_items(settled_count));
      newcomers.label(owner_of);
    }
    changed = newcomers_changed = false;
    move_count = 0;
  }
};

BroadPhase::BroadPhase() : trees_(std::make_unique<Trees>(boxes_)) {}
BroadPhase::~BroadPhase() = default;

void BroadPhase::add(Index proxy, const Aabb& box, std::uint64_t category, Activity activity,
                     Index owner) {
  Trees& trees = *trees_;
  if (proxy >= trees.proxies.size()) {
    boxes_.resize(proxy + 1);
    trees.proxies.resize(proxy + 1);
    trees.categories.resize(proxy + 1);
    trees.leaves.resize(proxy + 1);
  }
  assert(trees.proxies[proxy].home == Trees::Home::none);
  boxes_[proxy] = box;
  trees.proxies[proxy].owner = owner;
  trees.categories[proxy] = category;
  trees.enter(proxy, activity);
}

void BroadPhase::remove(Index proxy) { trees_->leave(proxy); }

void BroadPhase::move(Index proxy, const Aabb& box) {
  Trees& trees = *trees_;
  const Trees::Proxy& moved = trees.proxies[proxy];
  assert(moved.home != Trees::Home::none);
  if (moved.home == Trees::Home::resting) {
    trees.trie_of(moved.activity).remove(proxy, boxes_[proxy]);
    trees.trie_of(moved.activity).insert(proxy, box, trees.categories[proxy]);
  } else {
    if (moved.home == Trees::Home::settled) {
      trees.settled.move(trees.leaves[proxy], box);
    } else {
      trees.newcomers_changed = true;
    }
    trees.changed = true;
    ++trees.move_count;
  }
  boxes_[proxy] = box;
}

void BroadPhase::set_activity(Index proxy, Activity activity) {
  if (activity == trees_->proxies[proxy].activity) return;
  trees_->leave(proxy);
  trees_->enter(proxy, activity);
}

bool BroadPhase::has(Index proxy) const {
  return proxy < trees_->proxies.size() && trees_->proxies[proxy].home != Trees::Home::none;
}

bool BroadPhase::has_sleepers() const { return trees_->sleeper_count > 0; }

void BroadPhase::refresh() {
  if (trees_->changed) trees_->refresh();
}

void BroadPhase::warm(CacheWarmer& warmer) const {
  trees_->settled.warm(warmer);
  trees_->newcomers.warm(warmer);
  warmer.read(boxes_, trees_->proxies, trees_->categories, trees_->leaves);
  trees_->statics.warm(warmer);
  trees_->sleepers.warm(warmer);
}

void BroadPhase::search(const Aabb& box, std::uint64_t mask, FunctionRef<void(Index)> visit,
                        WorkMeter meter) const {
  for (const Activity activity : {Activity::Awake, Activity::Asleep, Activity::Static}) {
    search_among(activity, box, mask, visit, meter);
  }
}

void BroadPhase::search_among(Activity activity, const Aabb& box, std::uint64_t mask,
                              FunctionRef<void(Index)> visit, WorkMeter meter) const {
  const std::uint64_t* const categories = trees_->categories.data();
  const auto filter = [&](Index proxy) {
    if (categories[proxy] & mask) visit(proxy);
  };
  if (activity != Activity::Awake) {
    trees_->trie_of(activity).search(box, filter, mask, meter);
    return;
  }
  assert(!trees_->changed);
  trees_->settled.search(box, filter, mask, meter);
  trees_->newcomers.search(box, filter, mask, meter);
}

void BroadPhase::search_others(const Aabb& box, Index owner, std::uint64_t mask,
                               FunctionRef<void(Index)> visit) const {
  assert(!trees_->changed);
  const auto filter = [&](Index proxy) {
    if (trees_->categories[proxy] & mask) visit(proxy);
  };
  trees_->settled.search_others(box, owner, filter, mask);
  trees_->newcomers.search_others(box, owner, filter, mask);
  search_among(Activity::Asleep, box, mask, visit);
  search_among(Activity::Static, box, mask, visit);
}

void BroadPhase::search_moving(Activity activity, const MovingBox& box, std::uint64_t mask,
                               FunctionRef<void(Index)> visit) const {
  const Position first_low = convert<double>(box.first.low), low = convert<double>(box.last.low);
  const Position first_size = convert<double>(box.first.high) - first_low;
  const Position size = convert<double>(box.last.high) - low;
  const Position origin = first_low + 0.5 * first_size;
  const auto filter = [&](Index proxy) {
    if (trees_->categories[proxy] & mask) visit(proxy);
    return 1.0;
  };
  const auto search_tree = [&](const AabbTree& tree) {
    tree.search_segment(origin, low + 0.5 * size - origin, filter, mask, 1,
                        0.5 * max_each(first_size, size));
  };
  if (activity != Activity::Awake) {
    search_tree(trees_->trie_of(activity));
    return;
  }
  assert(!trees_->changed);
  search_tree(trees_->settled);
  search_tree(trees_->newcomers);
}

void BroadPhase::search_ray(Position origin, Position translation, std::uint64_t mask,
                            FunctionRef<double(Index)> visit, Position half_extents,
                            WorkMeter meter) const {
  assert(!trees_->changed);
  double limit = 1;
  const auto filter = [&](Index proxy) {
    if (trees_->categories[proxy] & mask) limit = visit(proxy);
    return limit;
  };
  search_forest<4>({&trees_->statics, &trees_->sleepers, &trees_->settled, &trees_->newcomers},
                   {origin, translation, half_extents}, mask, limit, filter, meter);
}

}  // namespace reprise
