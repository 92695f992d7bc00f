#include "rollback/timeline.hpp"

#include <algorithm>
#include <tuple>

namespace reprise {
namespace {

auto order_of(const Fact& fact) { return std::tuple(fact.kind, fact.sender, fact.sequence); }

}  // namespace

bool Timeline::add(Fact fact) {
  const std::uint64_t tick = fact.tick;
  std::vector<Fact>& facts = facts_[tick];
  const auto place = std::ranges::lower_bound(facts, order_of(fact), {}, order_of);
  if (place != facts.end() && order_of(*place) == order_of(fact)) {
    if (!place->provisional || fact.provisional) return false;
    if (place->input != fact.input) first_change_ = std::min(first_change_, tick);
    *place = std::move(fact);
    return true;
  }
  if (fact.provisional) first_provisional_ = std::min(first_provisional_, tick);
  first_change_ = std::min(first_change_, tick);
  const Id leaver = fact.kind == FactKind::Leave ? fact.sender : 0;
  facts.insert(place, std::move(fact));
  if (leaver == 0) return true;
  // They would be taken for its own if it joined again.
  for (auto entry = facts_.find(tick); entry != facts_.end(); ++entry) {
    std::erase_if(entry->second, [&](const Fact& other) {
      return other.kind == FactKind::Input && other.sender == leaver;
    });
  }
  return true;
}

bool Timeline::has(const Fact& fact) const {
  return std::ranges::binary_search(at(fact.tick), order_of(fact), {}, order_of);
}

std::span<const Fact> Timeline::at(std::uint64_t tick) const {
  const auto found = facts_.find(tick);
  return found == facts_.end() ? std::span<const Fact>{} : found->second;
}

void Timeline::drop_provisional_before(std::uint64_t tick) {
  for (auto entry = facts_.lower_bound(first_provisional_);
       entry != facts_.end() && entry->first < tick; ++entry) {
    if (std::erase_if(entry->second, [](const Fact& fact) { return fact.provisional; }) > 0)
      first_change_ = std::min(first_change_, entry->first);
  }
  first_provisional_ = std::max(first_provisional_, tick);
}

void Timeline::forget_before(std::uint64_t tick) {
  facts_.erase(facts_.begin(), facts_.lower_bound(tick));
}

}  // namespace reprise
