#include "program/occupancy.hpp"

#include <utility>

namespace reprise {

Occupancy OccupancyWatch::read() {
  // The order of reading errs on the side of a busy server. A match is counted as created only
  // after it has taken its place, and as ended or departed before it gives that up.
  const HostMetrics& metrics = host_.metrics();
  const bool is_ready = host_.is_ready();
  Occupancy occupancy;
  occupancy.created_matches = metrics.created_matches;
  occupancy.info = host_.describe();
  const protocol::ServerInfoT& info = occupancy.info;
  const std::uint64_t ended = metrics.ended_matches;
  const std::uint64_t departed = metrics.departed_matches;

  const Time now = host_.executor().now();
  if (std::exchange(ended_matches_, ended) != ended) last_result_ = now;
  // The webhook's receiver comes for the recordings only once it has the result.
  if (std::exchange(undelivered_results_, info.undelivered_results) > 0) last_result_ = now;
  if (std::exchange(departed_matches_, departed) != departed) last_departure_ = now;
  occupancy.is_needed = !is_ready || info.matches > 0 || info.undelivered_results > 0 ||
                        host_.has_watched_ending() || *metrics.unanswered_aborts > 0 ||
                        (info.stored_results > 0 && now < last_result_ + linger_time_) ||
                        (departed > 0 && now < last_departure_ + linger_time_);
  return occupancy;
}

}  // namespace reprise
