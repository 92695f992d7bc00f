#pragma once

#include <memory>

#include "math/function_ref.hpp"
#include "math/real.hpp"
#include "reprise/thread_pool.hpp"

namespace reprise {

/// Spreads loops over a pool's threads. Which thread takes which part is left to chance, so a
/// loop's result must not depend on it.
class Workers {
 public:
  /// Takes the items from `begin` up to `end`. No two calls at once have the same `worker`.
  using Task = FunctionRef<void(Index begin, Index end, unsigned worker)>;

  /// Without a pool, every loop runs on the caller's thread.
  explicit Workers(std::shared_ptr<ThreadPool> pool = nullptr) : pool_(std::move(pool)) {}

  unsigned count() const { return pool_ ? pool_->threads() : 1; }

  /// Covers the items below `items` in pieces of about `grain`, and returns when all are done.
  void for_each(Index items, Index grain, Task task) const;

 private:
  std::shared_ptr<ThreadPool> pool_;
};

}  // namespace reprise
