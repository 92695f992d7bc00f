// Counts the work of a query, so that one with a budget can be stopped part of the way through.
#pragma once

#include <cstdint>

#include "reprise/error_type.hpp"

namespace reprise {

/// The costs are in nanoseconds on a typical server, but are counted and never timed. A meter is a
/// handle, so its copies draw on the same account. It changes no result.
class WorkMeter {
 public:
  /// Counts nothing, and never runs out.
  WorkMeter() = default;
  explicit WorkMeter(std::uint64_t& left_ns) : left_ns_(&left_ns) {}

  explicit operator bool() const { return left_ns_ != nullptr; }
  /// Empties the account and throws Error, unless more than the cost is left.
  void spend(std::uint64_t cost_ns) const {
    if (left_ns_ == nullptr) return;
    if (cost_ns >= *left_ns_) run_out(*left_ns_);
    *left_ns_ -= cost_ns;
  }

 private:
  [[noreturn, gnu::cold, gnu::noinline]] static void run_out(std::uint64_t& left_ns) {
    left_ns = 0;
    throw Error(ErrorCode::LimitExceeded, "", "the query needs more work than its budget has left");
  }

  std::uint64_t* left_ns_ = nullptr;
};

}  // namespace reprise
