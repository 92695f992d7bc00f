#include "sessions/result_subscribers.hpp"

#include <algorithm>
#include <utility>

#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// The results that one task reads, so that the syncs on the same thread do not wait long.
constexpr int results_per_task = 16;

Bytes match_ended_frame(std::uint64_t request_id, protocol::MatchResultT result) {
  protocol::MatchEndedT ended;
  ended.result = std::make_unique<protocol::MatchResultT>(std::move(result));
  const Frame frame = reply_frame(request_id, ended);
  return {frame.begin(), frame.end()};
}

Error missed_result() {
  return {ErrorCode::LimitExceeded, "subscribe_results",
          "a result was deleted before this connection had read those ahead of it"};
}

}  // namespace

void ResultSubscribers::add(const Call& call, bool with_stored) {
  const std::uint64_t first_new = store_.next_serial();
  const auto subscriber = std::make_shared<Subscriber>(
      Subscriber{call.outbox(), call.id(), first_new, with_stored ? 0 : first_new});
  const std::lock_guard lock(mutex_);
  // A session that ends cancels its request before it calls `remove`, so none is left behind.
  call.require_wanted();
  subscribers_[call.outbox().get()] = subscriber;
  call.answer(protocol::DoneT());
  subscriber->is_catching_up = subscriber->next != store_.next_serial();
  if (subscriber->is_catching_up) catch_up_later(subscriber);
}

void ResultSubscribers::remove(const Outbox& client) {
  const std::lock_guard lock(mutex_);
  subscribers_.erase(&client);
}

bool ResultSubscribers::is_current(const Subscriber& subscriber) const {
  const auto found = subscribers_.find(subscriber.outbox.get());
  return found != subscribers_.end() && found->second.get() == &subscriber;
}

void ResultSubscribers::send(std::uint64_t serial, const protocol::MatchResultT& result) {
  Bytes frame = match_ended_frame(0, result);
  const std::lock_guard lock(mutex_);
  for (const auto& [client, subscriber] : subscribers_) {
    if (subscriber->is_catching_up || subscriber->next > serial) continue;
    if (subscriber->next == serial && !client->is_congested()) {
      set_reply_id(frame, subscriber->request_id);
      subscriber->outbox->push(frame);
      ++subscriber->next;
    } else {
      subscriber->is_catching_up = true;
      catch_up_later(subscriber);
    }
  }
}

void ResultSubscribers::catch_up_later(const std::shared_ptr<Subscriber>& subscriber) {
  subscriber->outbox->when_drained([this, weak = std::weak_ptr(subscriber)] {
    context_.executor.post_blocking([this, weak] {
      if (const std::shared_ptr<Subscriber> kept = weak.lock()) catch_up(kept);
    });
  });
}

void ResultSubscribers::catch_up(const std::shared_ptr<Subscriber>& subscriber) {
  try {
    for (int i = 0; i < results_per_task && !subscriber->outbox->is_congested(); ++i) {
      if (!send_next(*subscriber)) return;
    }
    catch_up_later(subscriber);
  } catch (const std::exception&) {
    const Error error = current_error(context_.options.log);
    const std::lock_guard lock(mutex_);
    if (is_current(*subscriber)) subscriber->outbox->request_disconnect(error);
  }
}

bool ResultSubscribers::send_next(Subscriber& subscriber) {
  std::unique_lock lock(mutex_);
  const std::uint64_t end = store_.next_serial();
  const std::optional<ResultKey> key = store_.first_from(subscriber.next);
  if ((key ? key->serial : end) > std::max(subscriber.next, subscriber.first_new))
    throw missed_result();
  if (!key) {
    subscriber.next = end;
    subscriber.is_catching_up = false;
    return false;
  }
  lock.unlock();
  std::optional<protocol::MatchResultT> result = store_.read(*key);
  // The next call finds out whether a result that has just been deleted is missed.
  if (!result) return true;
  const Bytes frame = match_ended_frame(subscriber.request_id, std::move(*result));
  lock.lock();
  if (!is_current(subscriber)) return false;
  subscriber.outbox->push(frame);
  subscriber.next = key->serial + 1;
  return true;
}

}  // namespace reprise
