// What a world keeps for those who track its bodies. None of it changes a result.
#pragma once

#include <memory>
#include <vector>

#include "dynamics/rigid_body.hpp"

namespace reprise {

struct BodyPose {
  Position position;
  Quat rotation;
};

/// Where a step took an awake body.
struct BodyMove {
  Id id;
  Index slot;
  BodyPose from, to;
};

/// The news for one tracker. Awake bodies need none, since the tracker reads them all.
struct BodyFeed {
  /// The bodies that have been created, destroyed, teleported or put to rest, with repeats.
  std::vector<Id> ids;
  /// Set if any body may have changed, whatever `ids` holds.
  bool lost_track = true;
};

/// The feeds of a world's trackers. The world shares each with its tracker, so either may go first.
class BodyFeeds {
 public:
  /// Returns a new feed, which has lost track.
  std::shared_ptr<BodyFeed> open() {
    drop_abandoned();
    return feeds_.emplace_back(std::make_shared<BodyFeed>());
  }
  bool has(const std::shared_ptr<BodyFeed>& feed) const {
    for (const auto& own : feeds_) {
      if (own == feed) return true;
    }
    return false;
  }
  bool empty() const { return feeds_.empty(); }
  void drop_abandoned() {
    std::erase_if(feeds_, [](const auto& feed) { return feed.use_count() == 1; });
  }

  /// A feed that is seldom read gives up once its list would cost more than reading every body.
  void note(Id id, std::size_t body_count) {
    for (const auto& feed : feeds_) {
      if (feed->ids.size() > 2 * body_count + spare_ids) feed->lost_track = true;
      if (!feed->lost_track) feed->ids.push_back(id);
    }
  }

  /// Takes over the feeds of the state that this one's replaces.
  void inherit(BodyFeeds& replaced) {
    feeds_.swap(replaced.feeds_);
    for (const auto& feed : feeds_) feed->lost_track = true;
  }

 private:
  /// A list this short costs little, however few bodies there are.
  static constexpr std::size_t spare_ids = 256;

  std::vector<std::shared_ptr<BodyFeed>> feeds_;
};

}  // namespace reprise
