#include "world/state/pose_history.hpp"

namespace reprise {

PoseWrite PoseHistories::write(const PoseWrite& change) {
  if (change.slot >= places_.size()) places_.resize(std::size_t{change.slot} + 1, no_index);
  Index& place = places_[change.slot];
  if (place == no_index) {
    place = Index(histories_.size());
    histories_.push_back({.body = change.body, .slot = change.slot});
  }
  PoseHistory& history = histories_[place];
  std::vector<KeptPose>& poses = history.poses;
  const PoseWrite undo{.body = change.body,
                       .slot = change.slot,
                       .count = Index(poses.size()),
                       .oldest = history.oldest,
                       .place = change.place,
                       .pose = change.place < poses.size() ? poses[change.place] : KeptPose{}};
  if (change.count == 0) {
    places_[histories_.back().slot] = place;
    std::swap(history, histories_.back());
    histories_.pop_back();
    place = no_index;
    return undo;
  }
  poses.resize(change.count);
  if (change.place < change.count) poses[change.place] = change.pose;
  history.oldest = change.oldest;
  history.last_tick = history[poses.size() - 1].tick;
  return undo;
}

}  // namespace reprise
