// The broad phase: which boxes overlap. It yields candidates only, in no particular order, so the
// shape of its trees changes no result.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/work_meter.hpp"
#include "math/aabb.hpp"
#include "math/cache_warmer.hpp"
#include "math/function_ref.hpp"

namespace reprise {

struct MovingBox;

/// Each activity has a tree of its own, so that a search need not visit the others.
enum class Activity : std::uint8_t { Awake, Asleep, Static };

/// Proxies are numbered densely by the caller. A resting proxy, of a static or sleeping body,
/// costs nothing while it stays so.
class BroadPhase {
 public:
  BroadPhase();
  ~BroadPhase();

  /// The owner matters only to `search_others`.
  void add(Index proxy, const Aabb& box, std::uint64_t category, Activity activity,
           Index owner = no_index);
  void remove(Index proxy);
  void move(Index proxy, const Aabb& box);
  void set_activity(Index proxy, Activity activity);
  bool has(Index proxy) const;
  bool has_sleepers() const;
  const Aabb& box(Index proxy) const { return boxes_[proxy]; }

  /// Must come between any change and the next search. Costs nothing if nothing changed.
  /// Searches may then run on many threads at once.
  void refresh();

  /// Visits each proxy whose box overlaps `box` and whose category meets `mask`, once.
  void search(const Aabb& box, std::uint64_t mask, FunctionRef<void(Index)> visit,
              WorkMeter meter = {}) const;
  /// The same among those of one activity. Only the awake need a `refresh`.
  void search_among(Activity activity, const Aabb& box, std::uint64_t mask,
                    FunctionRef<void(Index)> visit, WorkMeter meter = {}) const;
  /// The same as `search` without the awake proxies of `owner`, whose number then costs nothing.
  void search_others(const Aabb& box, Index owner, std::uint64_t mask,
                     FunctionRef<void(Index)> visit) const;
  /// Visits at least each proxy of one activity that a moving box overlaps on its way, once.
  void search_moving(Activity activity, const MovingBox& box, std::uint64_t mask,
                     FunctionRef<void(Index)> visit) const;
  /// Visits at least each proxy whose box the segment meets at a fraction up to and including the
  /// limit. The limit starts at 1, and `visit` returns the new one. With `half_extents`, the
  /// segment is the path of a box.
  void search_ray(Position origin, Position translation, std::uint64_t mask,
                  FunctionRef<double(Index)> visit, Position half_extents = {},
                  WorkMeter meter = {}) const;

  /// Brings the memory that the searches for moving proxies read into the cache.
  void warm(CacheWarmer& warmer) const;

 private:
  struct Trees;
  std::vector<Aabb> boxes_;
  std::unique_ptr<Trees> trees_;
};

}  // namespace reprise
