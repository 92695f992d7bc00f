#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "reprise/replay/file.hpp"

namespace reprise {

/// The first bytes of one file, followed by another file from some offset on.
class SplicedFile final : public InputFile {
 public:
  /// The head must have at least `head_bytes`, and the tail at least `tail_offset`.
  SplicedFile(std::shared_ptr<const InputFile> head, std::uint64_t head_bytes,
              std::shared_ptr<const InputFile> tail, std::uint64_t tail_offset)
      : head_(std::move(head)),
        tail_(std::move(tail)),
        head_bytes_(head_bytes),
        tail_offset_(tail_offset) {}

  std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const override {
    std::size_t count = 0;
    if (offset < head_bytes_) {
      count = head_->read_at(offset, out.first(static_cast<std::size_t>(std::min<std::uint64_t>(
                                         out.size(), head_bytes_ - offset))));
      if (offset + count < head_bytes_) return count;
    }
    return count + tail_->read_at(offset + count - head_bytes_ + tail_offset_, out.subspan(count));
  }
  std::uint64_t size() const override { return head_bytes_ + tail_->size() - tail_offset_; }

 private:
  std::shared_ptr<const InputFile> head_, tail_;
  std::uint64_t head_bytes_, tail_offset_;
};

}  // namespace reprise
