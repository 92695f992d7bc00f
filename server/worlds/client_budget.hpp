#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "worlds/budgets.hpp"

namespace reprise {

/// Marks work whose cost grows with the size of the whole world, and which cannot be split.
struct WholeRead {
  /// The time between the world's ticks, if it runs in real time.
  std::optional<Duration> tick_period;
};

/// What one connection may spend. Only a guest, which is a player or a spectator, has a limit on
/// work. Any thread may call it.
class ClientBudget {
 public:
  /// Makes the budget of an owner.
  explicit ClientBudget(std::shared_ptr<ByteBudget> bytes) : bytes_(std::move(bytes)) {}
  /// Makes the budget of a guest.
  ClientBudget(std::shared_ptr<PassBudget> pass, Duration work_per_s)
      : bytes_(pass->bytes), pass_(std::move(pass)), work_(std::in_place, work_per_s) {}

  const std::shared_ptr<ByteBudget>& bytes() const { return bytes_; }
  /// Returns whether the client holds more than it may, if its buffers have this size.
  bool is_out_of_bytes(std::size_t held) const {
    return held > limits::max_exempt_frame_bytes && bytes_->room() < 0;
  }
  /// Throws Error unless a reply of that size may be queued.
  void require_room_for_reply(std::size_t size) const {
    if (size > limits::max_exempt_frame_bytes) bytes_->require_room_for_reply(size);
  }

  bool is_guest() const { return work_.has_value(); }
  /// Returns the time from which the server does more work for the client.
  Time ready_at() const {
    return work_ ? std::max(work_->ready_at(), pass_->work.ready_at()) : Time::min();
  }
  /// Returns the same for a WholeRead.
  Time ready_to_read_at() const {
    return work_ ? std::max(ready_at(), pass_->long_reads.ready_at()) : Time::min();
  }
  void charge(Duration work, Time now);
  void charge_read(Duration work, Time now, const WholeRead& read);

 private:
  std::shared_ptr<ByteBudget> bytes_;
  std::shared_ptr<PassBudget> pass_;
  std::optional<WorkBudget> work_;
};

/// Charges a guest for the processor time that this thread uses while the meter lives.
class WorkMeter {
 public:
  WorkMeter(Executor& executor, ClientBudget& budget, std::optional<WholeRead> read = {})
      : executor_(executor),
        read_(read),
        guest_(budget.is_guest() ? &budget : nullptr),
        start_(guest_ != nullptr ? executor.cpu_time() : Duration()) {}
  ~WorkMeter();
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;

 private:
  Executor& executor_;
  std::optional<WholeRead> read_;
  ClientBudget* guest_;
  Duration start_;
};

}  // namespace reprise
