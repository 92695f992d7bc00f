// For a loop that must run in order, but has nothing to do for most of its entries.
#pragma once

#include <span>

#include "dynamics/workers.hpp"

namespace reprise {

/// What an entry refers to is fetched this many entries ahead.
inline constexpr Index sifting_lead = 16;

/// Calls take(entry), in order, for each entry that passes test(entry). The tests are spread over
/// the threads, so they may not depend on what `take` does. fetch(entry) prefetches for a test.
template <class Entry, class Fetch, class Test, class Take>
void sift(std::span<const Entry> entries, const Workers& workers, Fetch fetch, Test test,
          Take take) {
  // What the tests of a slab read is still in the cache when it is taken.
  constexpr Index per_slab = 1024, per_piece = 512;
  bool passed[per_slab];
  for (std::size_t first = 0; first < entries.size(); first += per_slab) {
    const std::span<const Entry> rest = entries.subspan(first);
    const auto count = Index(min(rest.size(), per_slab));
    workers.for_each(count, per_piece, [&](Index begin, Index end, unsigned) {
      const Entry* entry = &rest[begin];
      const Entry* const fetched_end = &rest[rest.size() - min(rest.size(), sifting_lead + 1)];
      for (bool& result : std::span(passed + begin, passed + end)) {
        if (entry < fetched_end) fetch(entry[sifting_lead]);
        result = test(*entry++);
      }
    });
    for (Index i = 0; i < count; ++i) {
      if (passed[i]) take(rest[i]);
    }
  }
}

}  // namespace reprise
