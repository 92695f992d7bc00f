#include "sessions/webhook_queue.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "protocol/web_json.hpp"
#include "reprise/limits.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// The pause doubles from a second. Each result's is up to a quarter shorter, so that results which
/// failed together do not come back together.
Duration retry_pause(std::uint64_t failures, std::uint64_t serial) {
  const std::int64_t doubled_s = std::int64_t{1} << std::min<std::uint64_t>(failures - 1, 30);
  const Duration pause =
      std::chrono::seconds(std::min<std::int64_t>(doubled_s, limits::max_webhook_retry_s));
  return pause - pause * static_cast<std::int64_t>(serial * 37 % 64) / 256;
}

}  // namespace

WebhookQueue::WebhookQueue(const HostContext& context, ResultStore& store, Task on_delivered)
    : context_(context), store_(store), on_delivered_(std::move(on_delivered)) {
  link_->queue = this;
}

WebhookQueue::~WebhookQueue() {
  const std::lock_guard lock(link_->mutex);
  link_->queue = nullptr;
}

void WebhookQueue::enqueue(Delivery delivery) {
  const std::lock_guard lock(mutex_);
  due_.push_back(std::move(delivery));
  begin_attempts();
}

void WebhookQueue::begin_attempts() {
  for (; !due_.empty() && attempts_under_way_ < limits::max_concurrent_webhooks; due_.pop_front()) {
    ++attempts_under_way_;
    context_.executor.post_blocking([this, delivery = due_.front()] { attempt(delivery); });
  }
}

void WebhookQueue::end_attempt() {
  const std::lock_guard lock(mutex_);
  --attempts_under_way_;
  begin_attempts();
}

void WebhookQueue::attempt(const Delivery& delivery) {
  try {
    if (delivery.is_accepted) {
      store_.note_delivered(delivery.key);
      on_delivered_();
    } else if (const auto result = store_.read(delivery.key)) {
      const auto done = [link = link_, delivery](const std::optional<std::string>& failure) {
        const std::lock_guard lock(link->mutex);
        if (WebhookQueue* queue = link->queue) {
          queue->context_.executor.post_blocking(
              [queue, delivery, failure] { queue->on_answer(delivery, failure); });
        }
      };
      return context_.options.webhook(result->id, to_web_json(*result), done);
    }
  } catch (const std::exception&) {
    const Error error = current_error(context_.options.log);
    if (error.code() != ErrorCode::Damaged) retry_later(delivery, error.cause());
  }
  end_attempt();
}

void WebhookQueue::on_answer(Delivery delivery, const std::optional<std::string>& failure) {
  delivery.is_accepted = !failure;
  if (delivery.is_accepted) return attempt(delivery);
  ++context_.metrics.failed_webhooks;
  retry_later(std::move(delivery), *failure);
  end_attempt();
}

void WebhookQueue::retry_later(Delivery delivery, const std::string& cause) {
  // Fewer and fewer failures are logged, so that a long outage does not flood the log.
  if (std::has_single_bit(++delivery.failures)) {
    context_.options.log(LogLevel::Warning, "webhook_failed",
                         {{"world", delivery.key.world},
                          {"failures", std::to_string(delivery.failures)},
                          {"cause", cause}});
  }
  const Time due = context_.executor.now() + retry_pause(delivery.failures, delivery.key.serial);
  context_.executor.post_at(due, [this, again = std::move(delivery)] { enqueue(again); });
}

}  // namespace reprise
