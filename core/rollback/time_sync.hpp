// Time synchronisation tells a client how far ahead of the host it runs. Its only clock is the
// client's count of frames.
//
// The host echoes each frame number with the tick at which that message arrived. Their difference
// is the clocks' offset plus the one-way delay, and does not change when the client speeds up or
// waits. So the client can correct its pace at once, without oscillating.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace reprise {

class TimeSync {
 public:
  /// Catching up takes no more ticks than a rollback does, so that it fits in a frame.
  static constexpr std::uint32_t most_ticks_per_frame = 6;

  std::uint64_t frame() const { return frame_; }
  void next_frame() { ++frame_; }

  void add_echo(std::uint64_t frame, std::uint64_t host_tick) {
    if (frame <= echoed_frame_ || frame >= frame_) return;
    echoed_frame_ = frame;
    offsets_[count_++ % offsets_.size()] = std::int64_t(host_tick) - std::int64_t(frame);
  }

  /// The host's tick by which three in four of this frame's messages would arrive.
  std::optional<std::int64_t> arrival_tick() const {
    if (count_ == 0) return std::nullopt;
    auto sorted = offsets_;
    const auto count = std::size_t(std::min<std::uint64_t>(count_, sorted.size()));
    std::sort(sorted.data(), sorted.data() + count);
    return std::int64_t(frame_) + sorted[count * 3 / 4];
  }

  /// A client whose next tick is confirmed slows down but never stops. With a long input delay, it
  /// would otherwise not reach the last tick of a match that is over.
  std::uint32_t ticks_due(std::int64_t ticks_ahead, bool next_is_confirmed) const {
    if (ticks_ahead < -far_ticks) return most_ticks_per_frame;
    if (ticks_ahead > far_ticks) return next_is_confirmed && frame_ % 2 == 0 ? 1 : 0;
    if (frame_ % frames_per_correction != 0) return 1;
    return ticks_ahead < 0 ? 2 : ticks_ahead > spare_ticks ? 0 : 1;
  }

 private:
  /// Jitter moves the estimate by about this much, which is no reason to act.
  static constexpr std::int64_t spare_ticks = 2;
  /// An error of up to this many ticks is corrected over several frames, so that it is hard to see.
  static constexpr std::int64_t far_ticks = 6;
  static constexpr std::uint64_t frames_per_correction = 4;

  std::uint64_t frame_ = 1, echoed_frame_ = 0, count_ = 0;
  /// The latest offsets, which cover half a second at 60 Hz.
  std::array<std::int64_t, 32> offsets_{};
};

}  // namespace reprise
