#include "worlds/byte_budget.hpp"

#include "reprise/error.hpp"

namespace reprise {

ByteBudget::Bound ByteBudget::tightest(bool may_overdraw) const {
  const auto bound_of = [](const ByteBudget* budget, double share) {
    const auto allowed =
        static_cast<std::int64_t>(static_cast<double>(budget->options_.limit) * share);
    return Bound{budget, allowed, allowed - static_cast<std::int64_t>(budget->used())};
  };
  Bound least = bound_of(this, 1);
  if (may_overdraw && options_.parent && least.room > 0) least.room = std::int64_t{unlimited};
  for (const ByteBudget* above = options_.parent.get(); above != nullptr;
       above = above->options_.parent.get()) {
    if (const Bound bound = bound_of(above, options_.share); bound.room < least.room) least = bound;
  }
  return least;
}

std::string ByteBudget::describe(const Bound& bound) {
  const Options& limited = bound.budget->options_;
  return std::string(limited.flag) + " allows " + std::to_string(bound.allowed) + " bytes for " +
         limited.subject;
}

std::string ByteBudget::describe_limit() const { return describe(tightest(false)); }

void ByteBudget::require(const Bound& bound, std::uint64_t bytes) {
  if (static_cast<std::int64_t>(bytes) <= bound.room) return;
  std::string cause = describe(bound) + ", and " + std::to_string(bound.allowed - bound.room);
  cause += bytes > 0 ? " are in use; this needs " + std::to_string(bytes) + " more" : " are in use";
  throw Error(ErrorCode::LimitExceeded, "", cause);
}

Reservation::Reservation(std::shared_ptr<ByteBudget> budget, std::uint64_t bytes)
    : budget_(std::move(budget)) {
  resize(bytes);
}

Reservation& Reservation::operator=(Reservation&& other) noexcept {
  resize(0);
  budget_ = std::move(other.budget_);
  bytes_ = std::exchange(other.bytes_, 0);
  return *this;
}

void Reservation::resize(std::uint64_t bytes) {
  // Unsigned arithmetic wraps, so this also subtracts.
  const std::uint64_t growth = bytes - std::exchange(bytes_, bytes);
  if (growth == 0) return;
  for (ByteBudget* budget = budget_.get(); budget != nullptr;
       budget = budget->options_.parent.get()) {
    budget->used_ += growth;
  }
}

}  // namespace reprise
