// A kernel is hundreds of instructions in one long chain, and the processor cannot see past it to
// the next batch. So a kernel is cut into short phases, and each phase is taken by a few batches
// before the next begins. Their chains then overlap.
#pragma once

#include "dynamics/kernels/batch_side.hpp"
#include "math/prefetch.hpp"

namespace reprise::REPRISE_ISA {

/// Enough to overlap, and few enough that their records stay in the first cache.
inline constexpr Index block_batches = 4;

template <class Record>
REPRISE_INLINE Record& record_of(const GroupData& group, const Batch& batch) {
  return *reinterpret_cast<Record*>(group.batch_memory + batch.memory);
}

/// A Pass holds its `batch`, that batch's `lanes`, and what one phase hands to the next.
template <class Pass>
class Block {
 public:
  Block() = default;
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  /// Takes batches that follow one another.
  REPRISE_INLINE Block(const GroupData& group, const Batch* first, Index count) {
    for (Index i = 0; i < count; ++i) add(group, first[i]);
    if (!group.exceeds_cache) return;
    ahead_ = reinterpret_cast<const char*>(group.batch_memory + first[count].memory);
    ahead_end_ = ahead_ + (first[count].memory - first->memory) * sizeof(QuadPair);
  }

  REPRISE_INLINE void add(const GroupData& group, const Batch& batch) {
    end_->batch = &batch;
    end_->lanes = &record_of<std::remove_pointer_t<decltype(end_->lanes)>>(group, batch);
    ++end_;
  }
  REPRISE_INLINE void clear() { end_ = passes_; }
  REPRISE_INLINE bool is_full() const { return end_ == passes_ + block_batches; }
  REPRISE_INLINE Pass* begin() { return passes_; }
  REPRISE_INLINE Pass* end() { return end_; }

  /// Asks for a little more of the next block's records. Phases hop about in a record, which the
  /// processor's own fetching cannot follow, and asking for all at once would stall it.
  REPRISE_INLINE void fetch_ahead() {
    constexpr std::size_t lines = (24 * sizeof(Wide) + cache_line_bytes - 1) / cache_line_bytes;
    if (ahead_ >= ahead_end_) return;
    const char* start = ahead_;
    ahead_ += lines * cache_line_bytes;
#pragma GCC unroll 24
    for (std::size_t line = 0; line < lines; ++line) prefetch(start + line * cache_line_bytes);
  }

 private:
  Pass* end_ = passes_;
  const char *ahead_ = nullptr, *ahead_end_ = nullptr;
  Pass passes_[block_batches];
};

/// Colouring has scattered a batch's joints and patches, so they are fetched early. This asks for
/// the bytes from `From` to `To` of the items in one of `Parts` parts of the lanes.
template <std::size_t From, std::size_t To, int Parts = 1>
REPRISE_INLINE void fetch_items(const GroupData& group, const Batch& batch, int part = 0) {
  for (int lane = part * width / Parts; lane < (part + 1) * width / Parts; ++lane) {
    const char* item = nullptr;
    __builtin_memcpy(static_cast<void*>(&item), &group.items[batch.first + Index(lane)],
                     sizeof item);
    prefetch_bytes<To - From>(item + From);
  }
}

}  // namespace reprise::REPRISE_ISA
