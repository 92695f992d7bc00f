#pragma once

#include <span>
#include <utility>
#include <vector>

#include "math/real.hpp"

namespace reprise {

/// A flat array whose freed slots are used again. Adding may move every element.
template <class T, class Array = std::vector<T>>
class Pool {
 public:
  Index add(T value = T{}) {
    const Index slot = add_as_it_was();
    items_[slot] = std::move(value);
    return slot;
  }
  /// A slot that was used before keeps its value.
  Index add_as_it_was() {
    if (free_.empty()) {
      items_.push_back(T{});
      free_places_.push_back(no_index);
      // Removing then never allocates.
      free_.reserve(free_places_.capacity());
      return Index(items_.size() - 1);
    }
    const Index slot = free_.back();
    free_.pop_back();
    free_places_[slot] = no_index;
    return slot;
  }
  void remove(Index slot) {
    free_places_[slot] = Index(free_.size());
    free_.push_back(slot);
  }
  /// The slot that `add` will give after `skipped` others, or no_index if it will make a new one.
  Index coming_slot(std::size_t skipped) const {
    return skipped < free_.size() ? free_[free_.size() - 1 - skipped] : no_index;
  }
  bool in_use(Index slot) const { return free_places_[slot] == no_index; }
  /// Takes or frees that very slot, and leaves its value.
  void set_in_use(Index slot, bool used) {
    if (used == in_use(slot)) return;
    if (!used) {
      remove(slot);
      return;
    }
    const Index place = free_places_[slot];
    free_places_[free_[place] = free_.back()] = place;
    free_.pop_back();
    free_places_[slot] = no_index;
  }

  T& operator[](Index slot) { return items_[slot]; }
  const T& operator[](Index slot) const { return items_[slot]; }
  /// How many slots are in use.
  std::size_t size() const { return items_.size() - free_.size(); }
  /// These three include the free ones.
  std::size_t slot_count() const { return items_.size(); }
  std::span<T> slots() { return items_; }
  std::span<const T> slots() const { return items_; }

 private:
  Array items_;
  std::vector<Index> free_;
  /// Of each slot in `free_`, or no_index.
  std::vector<Index> free_places_;
};

}  // namespace reprise
