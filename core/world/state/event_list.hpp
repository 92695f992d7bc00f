#pragma once

#include "world/state/active_list.hpp"
#include "world/state/event.hpp"

namespace reprise {

/// Keeps apart the fields that only hits and the events of joints and games have, since a level's
/// first tick begins all of its contacts at once.
class EventList {
 public:
  std::size_t size() const { return entries_.size(); }
  std::size_t capacity() const { return entries_.capacity(); }
  std::size_t bytes() const;
  Event operator[](std::size_t place) const { return expand(entries_[place]); }
  /// Calls visit(event) for those from a place on.
  template <class Visit>
  void for_each(Visit visit, std::size_t first = 0) const {
    for (const Entry& entry : std::span(entries_).subspan(first)) visit(expand(entry));
  }

  void push_back(const Event& event);
  void reserve(std::size_t count) { entries_.reserve(count); }
  void clear();
  void swap(EventList& other) noexcept;

  /// Into the order in which a tick reports them.
  void sort();
  bool is_sorted() const;
  /// Commands can wake a body and put it to sleep within one tick. This leaves only the net change
  /// in a sorted list.
  void cancel_opposite_sleep_events();

 private:
  struct Entry {
    ContactKey key;
    std::uint32_t triangle;
    std::uint32_t kind : 4;
    /// One more than the place in `details_`, or 0 if they are all zero.
    std::uint32_t details : 28;
  };
  struct Details {
    Position point;
    Vec3 normal;
    Real speed;
    Id joint;
    std::uint64_t code, subject;
  };

  Event expand(const Entry& entry) const;
  bool comes_before(const Entry& a, const Entry& b) const;

  GrowingList<Entry> entries_;
  GrowingList<Details> details_;
};

}  // namespace reprise
