#pragma once

#include <algorithm>
#include <vector>

#include "math/real.hpp"

namespace reprise {

/// Unlike assignment it leaves room to grow, so a list that creeps up seldom allocates.
template <class T>
void copy_list(const std::vector<T>& from, std::vector<T>& to) {
  if (from.size() > to.capacity()) to.reserve(from.size() + from.size() / 2);
  to.assign(from.begin(), from.end());
}

/// The pairs or joints that have an awake body, kept in id order at a cost that follows what
/// changed. An entry whose `slot` is set to no_index is dropped by `settle`.
template <class Entry>
class ActiveList {
 public:
  std::vector<Entry> entries;

  /// Says that some entry's slot was set to no_index.
  void note_gap() { has_gaps_ = true; }

  /// Leaves out the scratch space.
  void copy_from(const ActiveList& other) {
    copy_list(other.entries, entries);
    sorted_ = other.sorted_;
    has_gaps_ = other.has_gaps_;
  }

  /// Closes the gaps and moves the entries appended since the last call to their places.
  template <class Less>
  void settle(Less less) {
    const auto gap = [](const Entry& entry) { return entry.slot == no_index; };
    if (!has_gaps_ && sorted_ == entries.size()) return;
    auto end = entries.begin() + std::ptrdiff_t(sorted_);
    newcomers_.clear();
    std::remove_copy_if(end, entries.end(), std::back_inserter(newcomers_), gap);
    std::sort(newcomers_.begin(), newcomers_.end(), less);
    const auto kept =
        (has_gaps_ ? std::remove_if(entries.begin(), end, gap) : end) - entries.begin();
    entries.resize(std::size_t(kept) + newcomers_.size());

    end = entries.begin() + kept;
    auto out = entries.end();
    for (auto newcomer = newcomers_.rbegin(); newcomer != newcomers_.rend(); ++newcomer) {
      const auto place = std::upper_bound(entries.begin(), end, *newcomer, less);
      out = std::move_backward(place, end, out);
      *--out = *newcomer;
      end = place;
    }
    sorted_ = entries.size();
    has_gaps_ = false;
  }

 private:
  std::size_t sorted_ = 0;
  bool has_gaps_ = false;
  std::vector<Entry> newcomers_;
};

}  // namespace reprise
