#include "worlds/outbox.hpp"

#include <utility>

#include "reprise/limits.hpp"
#include "reprise/protocol/framing.hpp"

namespace reprise {

void Outbox::append(Frame frame) {
  if (frame.empty()) return;
  if (!std::exchange(has_magic_, true)) {
    unsent_.assign(connection_magic.begin(), connection_magic.end());
  }
  unsent_.insert(unsent_.end(), frame.begin(), frame.end());
}

void Outbox::end_request(Frame frame) {
  const std::lock_guard lock(mutex_);
  append(frame);
  has_request_in_flight_ = false;
  if (wake_) wake_();
}

void Outbox::append_and_wake(Frame frame) {
  const bool was_empty = unsent_.empty();
  append(frame);
  if (was_empty && wake_) wake_();
}

void Outbox::push(Frame frame) {
  const std::lock_guard lock(mutex_);
  if (!is_closed_) append_and_wake(frame);
}

void Outbox::push_direct(Frame frame) {
  const std::lock_guard lock(mutex_);
  if (is_closed_) return;
  if (writer_ && has_magic_ && unsent_.empty()) frame = frame.subspan(writer_(frame));
  if (!frame.empty()) append_and_wake(frame);
}

bool Outbox::is_congested() const {
  const std::lock_guard lock(mutex_);
  return unsent_.size() >= limits::max_unsent_update_bytes;
}

void Outbox::when_drained(Task task) {
  std::unique_lock lock(mutex_);
  if (unsent_.size() >= limits::max_unsent_update_bytes) {
    drain_tasks_.push_back(std::move(task));
    return;
  }
  lock.unlock();
  task();
}

bool Outbox::is_detached() const {
  const std::lock_guard lock(mutex_);
  return !wake_;
}

void Outbox::request_disconnect(const Error& reason) {
  const std::lock_guard lock(mutex_);
  disconnect_reason_ = reason;
  if (wake_) wake_();
}

Outbox::State Outbox::state() const {
  const std::lock_guard lock(mutex_);
  return {has_request_in_flight_, unsent_.size(), disconnect_reason_};
}

void Outbox::begin_request() {
  const std::lock_guard lock(mutex_);
  has_request_in_flight_ = true;
}

void Outbox::add(Frame frame) {
  const std::lock_guard lock(mutex_);
  append(frame);
}

Bytes Outbox::take() {
  std::unique_lock lock(mutex_);
  Bytes bytes = std::exchange(unsent_, {});
  if (!bytes.empty()) writer_ = nullptr;
  const std::vector<Task> tasks = std::exchange(drain_tasks_, {});
  lock.unlock();
  for (const Task& task : tasks) task();
  return bytes;
}

void Outbox::set_direct_writer(Writer writer) {
  const std::lock_guard lock(mutex_);
  writer_ = std::move(writer);
}

void Outbox::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
}

void Outbox::detach() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  wake_ = nullptr;
  unsent_ = Bytes();
}

flatbuffers::FlatBufferBuilder& reply_builder() {
  // This is enough for the updates of a few thousand bodies. A larger reply's memory is not kept.
  constexpr std::size_t kept_bytes = std::size_t{1} << 20;
  thread_local flatbuffers::FlatBufferBuilder builder;
  if (builder.GetSize() > kept_bytes) builder.Reset();
  builder.Clear();
  // Otherwise a field of -0.0 is left out as a default and arrives as +0.0.
  builder.ForceDefaults(true);
  return builder;
}

}  // namespace reprise
