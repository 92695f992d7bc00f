#include "sessions/recovery_queue.hpp"

#include <algorithm>
#include <utility>

namespace reprise {

void RecoveryQueue::add(const std::string& name) {
  const std::lock_guard lock(mutex_);
  not_begun_.push_back(name);
  unfinished_[name];
}

std::string RecoveryQueue::take_next() {
  const std::lock_guard lock(mutex_);
  std::string name = std::move(not_begun_.front());
  not_begun_.pop_front();
  return name;
}

void RecoveryQueue::finish(const std::string& name) {
  const std::lock_guard lock(mutex_);
  Clients clients = std::move(unfinished_.extract(name).mapped());
  if (unfinished_.empty()) clients.merge(std::exchange(waiting_for_all_, {}));
  for (const std::weak_ptr<Outbox>& weak : clients) {
    if (const auto client = weak.lock()) client->wake();
  }
}

bool RecoveryQueue::await(std::optional<std::string_view> name,
                          const std::shared_ptr<Outbox>& client) {
  const std::lock_guard lock(mutex_);
  const auto found = name ? unfinished_.find(*name) : unfinished_.begin();
  if (found == unfinished_.end()) return false;
  Clients& clients = name ? found->second : waiting_for_all_;
  if (!clients.insert(client).second) return true;
  std::erase_if(clients, [](const std::weak_ptr<Outbox>& other) { return other.expired(); });
  if (const auto place = std::ranges::find(not_begun_, name); place != not_begun_.end()) {
    std::rotate(not_begun_.begin(), place, place + 1);
  }
  return true;
}

}  // namespace reprise
