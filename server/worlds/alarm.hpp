#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "worlds/strand.hpp"

namespace reprise {

/// Calls a function on a strand at the earliest of the times that it has been asked to. The
/// function asks for the next, so timers cannot pile up. It is used on the strand, which must own
/// it.
class Alarm {
 public:
  enum class Kind : std::uint8_t { Ordinary, Tick };

  /// `ring` is given the time that was asked for.
  Alarm(Strand& strand, std::function<void(Time)> ring, Kind kind = Kind::Ordinary)
      : strand_(strand), ring_(std::move(ring)), kind_(kind) {}

  void ring_by(Time time) {
    if (time >= next_) return;
    next_ = time;
    Task task = [this, time] {
      if (time != next_) return;
      next_ = Time::max();
      ring_(time);
    };
    kind_ == Kind::Tick ? strand_.post_tick_at(time, std::move(task))
                        : strand_.post_at(time, std::move(task));
  }

 private:
  Strand& strand_;
  std::function<void(Time)> ring_;
  Kind kind_;
  Time next_ = Time::max();
};

}  // namespace reprise
