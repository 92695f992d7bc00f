#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "worlds/executor.hpp"

namespace reprise {

/// Pairs the places that Agones has allocated with the matches that are made in them.
///
/// An allocation raises the counter some time before its match is made, and the match may never
/// come. The server may also see the match first, since the sidecar's view of the counter lags.
/// Neither names the other, so they are paired in order, and each waits only a limited time.
class AllocationLedger {
 public:
  explicit AllocationLedger(Duration allocation_time) : allocation_time_(allocation_time) {}

  /// Takes the allocations and the new matches since the last call. A negative number of
  /// allocations withdraws the latest, which a stale count had feigned.
  void update(std::int64_t allocations, std::uint64_t new_matches, Time now);
  /// Returns the number of allocated places that still wait for their matches.
  std::size_t waiting() const { return allocations_.size(); }

 private:
  Duration allocation_time_;
  /// These hold the times at which the unpaired entries expire, oldest first.
  std::deque<Time> allocations_;
  std::deque<Time> matches_;
};

}  // namespace reprise
