#pragma once

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "tool/shared/result_fields.hpp"

namespace reprise::cli {

using BenchClock = std::chrono::steady_clock;
using BenchMilliseconds = std::chrono::duration<double, std::milli>;

/// The time of each stage, summed over the steps, in the order in which a step takes them.
class StageTimes {
 public:
  void begin_step(BenchClock::time_point now) {
    last_ = now;
    next_ = 0;
  }
  void end_stage(std::string_view name) {
    if (next_ == stages_.size()) stages_.emplace_back(name, BenchClock::duration{});
    const BenchClock::time_point now = BenchClock::now();
    stages_[next_++].second += now - std::exchange(last_, now);
  }
  void clear() { stages_.clear(); }

  void add_to(ResultFields& fields, std::string_view field, double ticks, double tick_ms) const {
    ResultFields means;
    std::vector<std::string> rows;
    for (const auto& [name, time] : stages_) {
      const double ms = BenchMilliseconds(time).count() / ticks;
      means.add_number(name, ms);
      rows.push_back(fmt::format("{:10} {:9.4f} {:3.0f} %", name, ms, 100 * ms / tick_ms));
    }
    fields.add_rows(field, means.json_object(), rows);
  }

 private:
  std::vector<std::pair<std::string, BenchClock::duration>> stages_;
  BenchClock::time_point last_;
  std::size_t next_ = 0;
};

}  // namespace reprise::cli
