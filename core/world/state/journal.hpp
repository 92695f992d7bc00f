// What the writes since a checkpoint have overwritten.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "world/state/world_state.hpp"

namespace reprise {

/// A list whose items outlive `clear`, so that their strings and vectors are allocated once.
template <class T>
class RecycledList {
 public:
  /// Holds whatever it held before.
  T& append() {
    if (size_ == items_.size()) items_.emplace_back();
    return items_[size_++];
  }
  void clear() { size_ = 0; }
  /// Makes room for this many, and gives them.
  T* refill(std::size_t size) {
    if (size > items_.size()) items_.resize(size + size / 2);
    size_ = size;
    return items_.data();
  }
  std::span<T> items() { return {items_.data(), size_}; }
  std::span<const T> items() const { return {items_.data(), size_}; }
  std::size_t bytes() const { return items_.capacity() * sizeof(T); }

 private:
  std::vector<T> items_;
  std::size_t size_ = 0;
};

struct SlotImage {
  Index slot = no_index;
  /// Otherwise the rest of the image means nothing.
  bool in_use = false;
};

struct BodyImage : SlotImage {
  Body body;
  BodyExtras extras;
  Character character;
  Vehicle vehicle;
  /// Of a pelvis: a place in the journal's figures.
  Index figure = no_index;
};

struct ShapeImage : SlotImage {
  Shape shape;
  /// Of its proxy, if it had one.
  Aabb box{};
};

struct JointImage : SlotImage {
  JointSlot joint;
};

struct PairImage : SlotImage {
  PairHead head;
  /// In the journal's patches. An active pair has none there, since the checkpoint has them.
  Index first_patch = no_index;
};

struct OverlapImage {
  ContactKey key;
  bool present;
};

/// To undo a write: give the memory this size, and write these of the journal's bytes.
struct MemoryImage {
  std::size_t size, offset, first_byte, byte_count;
};

/// A slot has at most one image for each epoch, and the oldest counts. Keyed state has one for each
/// write, and they are undone newest first.
struct Journal {
  RecycledList<BodyImage> bodies;
  RecycledList<ShapeImage> shapes;
  RecycledList<JointImage> joints;
  RecycledList<PairImage> pairs;
  std::vector<Patch> patches;
  std::vector<Figure> figures;
  std::vector<GeometryEntry> geometry;
  std::vector<OverlapImage> overlaps;
  std::vector<PoseWrite> poses;
  std::vector<MemoryImage> memory;
  std::vector<std::uint8_t> memory_bytes;

  void take_image(const WorldState& world, SlotKind kind, Index slot, bool in_use);
  void clear();
  std::size_t bytes() const;
};

/// What some vectors have allocated.
template <class... T>
std::size_t capacity_bytes(const std::vector<T>&... lists) {
  return (... + (lists.capacity() * sizeof(T)));
}

}  // namespace reprise
