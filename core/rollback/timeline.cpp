#include "rollback/timeline.hpp"

#include <algorithm>
#include <tuple>

namespace reprise {
namespace {

auto order_of(const TimelineEntry& entry) {
  return std::tuple(entry.kind, entry.sender, entry.sequence);
}

}  // namespace

bool Timeline::add(TimelineEntry entry) {
  const std::uint64_t tick = entry.tick;
  std::vector<TimelineEntry>& entries = entries_[tick];
  const auto place = std::ranges::lower_bound(entries, order_of(entry), {}, order_of);
  if (place != entries.end() && order_of(*place) == order_of(entry)) {
    if (!place->provisional || entry.provisional) return false;
    if (place->input != entry.input) first_change_ = std::min(first_change_, tick);
    *place = std::move(entry);
    return true;
  }
  if (entry.provisional) first_provisional_ = std::min(first_provisional_, tick);
  first_change_ = std::min(first_change_, tick);
  const Id leaver = entry.kind == EntryKind::Leave ? entry.sender : 0;
  entries.insert(place, std::move(entry));
  if (leaver == 0) return true;
  // The player's later inputs would otherwise apply if it joined again.
  withdraw(tick, no_tick, [&](const TimelineEntry& other) {
    return other.kind == EntryKind::Input && other.sender == leaver;
  });
  return true;
}

std::uint64_t Timeline::withdraw(std::uint64_t first, std::uint64_t last,
                                 FunctionRef<bool(const TimelineEntry&)> chosen) {
  std::uint64_t earliest = no_tick;
  for (auto row = entries_.lower_bound(first); row != entries_.end() && row->first <= last; ++row) {
    if (std::erase_if(row->second, chosen) > 0) earliest = std::min(earliest, row->first);
  }
  return earliest;
}

void Timeline::refuse_scheduled(std::uint64_t tick, const Error& failure) {
  const auto refusal = std::make_shared<const Error>(failure);
  for (TimelineEntry& entry : entries_.at(tick)) {
    if (is_live_scheduled(entry)) entry.refusal = refusal;
  }
}

bool Timeline::has(const TimelineEntry& entry) const {
  return std::ranges::binary_search(at(entry.tick), order_of(entry), {}, order_of);
}

std::span<const TimelineEntry> Timeline::at(std::uint64_t tick) const {
  const auto found = entries_.find(tick);
  return found == entries_.end() ? std::span<const TimelineEntry>{} : found->second;
}

void Timeline::drop_provisional_before(std::uint64_t tick) {
  for (auto row = entries_.lower_bound(first_provisional_);
       row != entries_.end() && row->first < tick; ++row) {
    if (std::erase_if(row->second, [](const TimelineEntry& entry) { return entry.provisional; }) >
        0)
      first_change_ = std::min(first_change_, row->first);
  }
  first_provisional_ = std::max(first_provisional_, tick);
}

void Timeline::forget_before(std::uint64_t tick) {
  entries_.erase(entries_.begin(), entries_.lower_bound(tick));
  first_tick_ = std::max(first_tick_, tick);
}

void Timeline::forget_from(std::uint64_t tick) {
  entries_.erase(entries_.lower_bound(tick), entries_.end());
  first_change_ = std::min(first_change_, tick);
}

}  // namespace reprise
