#pragma once

#include <algorithm>
#include <vector>

#include "math/real.hpp"

namespace reprise {

/// A vector whose assignment leaves room to grow, so that copying a list which creeps up in length
/// seldom allocates.
template <class T>
struct GrowingList : std::vector<T> {
  GrowingList() = default;
  GrowingList(GrowingList&&) noexcept = default;
  GrowingList& operator=(const GrowingList& other) {
    if (this == &other) return *this;
    if (other.size() > this->capacity()) this->reserve(other.size() + other.size() / 2);
    this->assign(other.begin(), other.end());
    return *this;
  }
  GrowingList& operator=(GrowingList&&) noexcept = default;
};

/// The pairs or joints that have an awake body, kept in id order at a cost that follows what
/// changed. An entry whose `slot` is set to no_index is dropped by `sort_in`.
template <class Entry>
class ActiveList {
 public:
  GrowingList<Entry> entries;

  /// Says that some entry's slot was set to no_index.
  void note_gap() { has_gaps_ = true; }

  /// Exchanges the entries, which must be sorted, with other sorted ones.
  void swap_sorted(GrowingList<Entry>& other) noexcept {
    entries.swap(other);
    sorted_ = entries.size();
  }

  /// Closes the gaps and moves the entries appended since the last call to their places.
  template <class Less>
  void sort_in(Less less) {
    const auto gap = [](const Entry& entry) { return entry.slot == no_index; };
    if (!has_gaps_ && sorted_ == entries.size()) return;
    if (sorted_ == 0 && !has_gaps_ && entries.size() > most_copied_at_first) {
      std::sort(entries.begin(), entries.end(), less);
      sorted_ = entries.size();
      return;
    }
    auto end = entries.begin() + std::ptrdiff_t(sorted_);
    std::remove_copy_if(end, entries.end(), std::back_inserter(newcomers_), gap);
    std::sort(newcomers_.begin(), newcomers_.end(), less);
    const auto kept =
        (has_gaps_ ? std::remove_if(entries.begin(), end, gap) : end) - entries.begin();
    entries.resize(std::size_t(kept) + newcomers_.size());

    end = entries.begin() + kept;
    auto out = entries.end();
    // A comparison may miss the cache, so each search gallops back from the last one's place.
    const std::ptrdiff_t usual_gap = 1 + kept / (1 + std::ssize(newcomers_));
    for (auto newcomer = newcomers_.rbegin(); newcomer != newcomers_.rend(); ++newcomer) {
      auto low = end, high = end;
      for (std::ptrdiff_t step = usual_gap; low != entries.begin(); step *= 2) {
        low -= std::min(step, low - entries.begin());
        if (!less(*newcomer, *low)) break;
        high = low;
      }
      const auto place = std::upper_bound(low, high, *newcomer, less);
      out = std::move_backward(place, end, out);
      *--out = *newcomer;
      end = place;
    }
    newcomers_.clear();
    sorted_ = entries.size();
    has_gaps_ = false;
  }

 private:
  /// A larger list is first sorted where it is, since no later tick needs as much room again.
  static constexpr std::size_t most_copied_at_first = 1024;

  std::size_t sorted_ = 0;
  bool has_gaps_ = false;
  /// Empty between calls, so that a copy of the list leaves it out.
  std::vector<Entry> newcomers_;
};

}  // namespace reprise
