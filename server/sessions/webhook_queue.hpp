#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "storage/result_store.hpp"

namespace reprise {

/// Posts stored results to the operator's webhook, a few at a time, and each again and again until
/// it is accepted or deleted. Each has a pause of its own, so one that is always refused holds up
/// no other. Any thread may call it.
class WebhookQueue {
 public:
  /// `on_delivered` is called whenever the store has noted a delivery. The executor must stop
  /// before the queue is destroyed, but the webhook may answer later.
  WebhookQueue(const HostContext& context, ResultStore& store, Task on_delivered);
  ~WebhookQueue();
  WebhookQueue(const WebhookQueue&) = delete;
  WebhookQueue& operator=(const WebhookQueue&) = delete;

  void add(ResultKey key) { enqueue({std::move(key)}); }

 private:
  struct Delivery {
    ResultKey key;
    std::uint64_t failures = 0;
    /// Whether the webhook has accepted the result, which is then still to be noted on the disk.
    bool is_accepted = false;
  };
  /// The webhook's way back to the queue, which it may outlive.
  struct Link {
    std::mutex mutex;
    WebhookQueue* queue = nullptr;
  };

  void enqueue(Delivery delivery);
  /// `mutex_` must be held.
  void begin_attempts();
  void attempt(const Delivery& delivery);
  void on_answer(Delivery delivery, const std::optional<std::string>& failure);
  void retry_later(Delivery delivery, const std::string& cause);
  void end_attempt();

  const HostContext& context_;
  ResultStore& store_;
  const Task on_delivered_;
  const std::shared_ptr<Link> link_ = std::make_shared<Link>();
  std::mutex mutex_;
  std::deque<Delivery> due_;
  std::size_t attempts_under_way_ = 0;
};

}  // namespace reprise
