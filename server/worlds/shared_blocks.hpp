#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include "reprise/world_options.hpp"
#include "worlds/byte_budget.hpp"

namespace reprise {

/// A piece of the output of one client or more.
struct Block {
  Bytes bytes;
  Reservation reservation;
};

/// Keeps each block of the large frames that wait to be sent once, however many frames have it.
/// Replies to the same question differ only in their id, and a FlatBuffer is built from its end, so
/// blocks are counted from there. It must be owned by a shared_ptr. Any thread may call it.
class SharedBlocks : public std::enable_shared_from_this<SharedBlocks> {
 public:
  /// This is about what a socket takes at once.
  static constexpr std::size_t block_bytes = std::size_t{64} << 10;

  /// Returns a block with this content. If none exists, it makes one and charges `budget` for it.
  std::shared_ptr<const Block> share(std::span<const std::uint8_t> content,
                                     const std::shared_ptr<ByteBudget>& budget);

 private:
  std::shared_ptr<const Block> find(std::uint64_t hash);
  void forget(std::uint64_t hash);

  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::weak_ptr<const Block>> by_hash_;
};

}  // namespace reprise
