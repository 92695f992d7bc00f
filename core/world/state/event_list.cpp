#include "world/state/event_list.hpp"

#include <bit>

namespace reprise {

static_assert(unsigned(EventKind::MAX) < 16, "an entry has four bits for it");

std::size_t EventList::bytes() const {
  return entries_.capacity() * sizeof(Entry) + details_.capacity() * sizeof(Details);
}

void EventList::push_back(const Event& event) {
  const Details details{event.point, event.normal, event.speed,
                        event.joint, event.code,   event.subject};
  // By their bits, since a snapshot may hold -0.
  using Words = std::array<std::uint64_t, sizeof details / sizeof(std::uint64_t)>;
  const bool any = std::bit_cast<Words>(details) != Words{};
  if (any) details_.push_back(details);
  entries_.push_back({event.key, event.triangle, std::uint32_t(event.kind) & 15U,
                      any ? std::uint32_t(details_.size()) & 0xFFFFFFFU : 0});
}

Event EventList::expand(const Entry& entry) const {
  const Details own = entry.details == 0 ? Details{} : details_[entry.details - 1U];
  return {EventKind(entry.kind),
          entry.key,
          entry.triangle,
          own.point,
          own.normal,
          own.speed,
          own.joint,
          own.code,
          own.subject};
}

void EventList::clear() {
  entries_.clear();
  details_.clear();
}

void EventList::swap(EventList& other) noexcept {
  entries_.swap(other.entries_);
  details_.swap(other.details_);
}

inline bool EventList::comes_before(const Entry& a, const Entry& b) const {
  if (a.details != 0 || b.details != 0) return expand(a) < expand(b);
  if (a.kind != b.kind) return Event{EventKind(a.kind), a.key} < Event{EventKind(b.kind), b.key};
  return std::tie(a.key, a.triangle) < std::tie(b.key, b.triangle);
}

void EventList::sort() {
  std::sort(entries_.begin(), entries_.end(),
            [this](const Entry& a, const Entry& b) { return comes_before(a, b); });
}

bool EventList::is_sorted() const {
  return std::ranges::is_sorted(
      entries_, [this](const Entry& a, const Entry& b) { return comes_before(a, b); });
}

void EventList::cancel_opposite_sleep_events() {
  const auto of_kind = [&](EventKind kind) {
    const auto is_it = [kind](const Entry& entry) { return EventKind(entry.kind) == kind; };
    const auto first = std::ranges::find_if(entries_, is_it);
    return std::pair(first, std::find_if_not(first, entries_.end(), is_it));
  };
  auto [woke, woke_end] = of_kind(EventKind::Wake);
  if (woke == woke_end) return;
  auto [slept, slept_end] = of_kind(EventKind::Sleep);
  bool cancelled = false;
  while (woke != woke_end && slept != slept_end) {
    if (woke->key == slept->key) {
      woke++->key = slept++->key = {};
      cancelled = true;
    } else {
      ++(woke->key < slept->key ? woke : slept);
    }
  }
  if (!cancelled) return;
  std::erase_if(entries_, [](const Entry& entry) {
    return entry.key.body_a == 0 && EventKind(entry.kind) != EventKind::Game;
  });
}

}  // namespace reprise
