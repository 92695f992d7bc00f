#include "worlds/client_budget.hpp"

namespace reprise {
namespace {

/// This much of a read counts as ordinary work. The rest delays only further long reads, so a
/// player who has joined a large world can play at once.
constexpr std::chrono::milliseconds brief_read_time{8};
/// The time by which a read makes ticks late counts this many times. With the default budget, a
/// pass then makes at most one tick in a hundred late.
constexpr int lateness_surcharge = 25;

}  // namespace

void ClientBudget::charge(Duration work, Time now) {
  if (!work_) return;
  work_->charge(work, now);
  pass_->work.charge(work, now);
}

void ClientBudget::charge_read(Duration work, Time now, const WholeRead& read) {
  if (!work_) return;
  const Duration brief = std::min<Duration>(work, brief_read_time);
  charge(brief, now);
  Duration rest = work - brief;
  if (read.tick_period) {
    // A quarter of the period is left for the tick itself.
    const Duration gap = std::max<Duration>(*read.tick_period * 3 / 4, brief_read_time);
    rest += std::max(work - gap, Duration::zero()) * lateness_surcharge;
  }
  pass_->long_reads.charge(rest, now);
}

WorkMeter::~WorkMeter() {
  if (guest_ == nullptr) return;
  const Duration work = executor_.cpu_time() - start_;
  read_ ? guest_->charge_read(work, executor_.now(), *read_)
        : guest_->charge(work, executor_.now());
}

}  // namespace reprise
