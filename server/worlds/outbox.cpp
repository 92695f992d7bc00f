#include "worlds/outbox.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "reprise/limits.hpp"
#include "reprise/protocol/framing.hpp"

namespace reprise {

Outbox::Outbox(Task wake, std::shared_ptr<SharedBlocks> blocks, std::shared_ptr<ByteBudget> bytes)
    : shared_blocks_(std::move(blocks)), wake_(std::move(wake)) {
  set_budget(std::make_unique<ClientBudget>(std::move(bytes)));
}

void Outbox::set_budget(std::unique_ptr<ClientBudget> budget) {
  const std::lock_guard lock(mutex_);
  budget_ = std::move(budget);
  own_bytes_ = Reservation(budget_->bytes(), own_bytes_.size());
}

Outbox::Pieces Outbox::split(Frame frame) const {
  constexpr std::size_t block_bytes = SharedBlocks::block_bytes;
  // The head holds the size prefix and the request's id.
  constexpr std::size_t least_head_bytes = 64;
  if (frame.size() < block_bytes + least_head_bytes) return {frame, {}};
  Pieces pieces{frame.first((frame.size() - least_head_bytes) % block_bytes + least_head_bytes),
                {}};
  for (std::size_t start = pieces.head.size(); start < frame.size(); start += block_bytes) {
    pieces.blocks.push_back(
        shared_blocks_->share(frame.subspan(start, block_bytes), budget_->bytes()));
  }
  return pieces;
}

void Outbox::append(Pieces frame) {
  if (frame.head.empty() || !wake_) return;
  if (!std::exchange(has_magic_, true)) {
    tail_.assign(connection_magic.begin(), connection_magic.end());
    unsent_bytes_ = tail_.size();
  }
  tail_.insert(tail_.end(), frame.head.begin(), frame.head.end());
  unsent_bytes_ += frame.head.size() + frame.blocks.size() * SharedBlocks::block_bytes;
  if (!frame.blocks.empty()) {
    Reservation reservation(budget_->bytes(), tail_.size());
    blocks_.push_back(
        std::make_shared<Block>(Block{std::exchange(tail_, {}), std::move(reservation)}));
    std::ranges::move(frame.blocks, std::back_inserter(blocks_));
  }
  own_bytes_.resize(tail_.size() + taken_bytes_);
}

void Outbox::end_request(Pieces frame) {
  const std::lock_guard lock(mutex_);
  append(std::move(frame));
  has_request_in_flight_ = false;
  if (wake_) wake_();
}

void Outbox::append_and_wake(Pieces frame) {
  if (is_closed_) return;
  const bool was_empty = unsent_bytes_ == 0;
  append(std::move(frame));
  if (was_empty && wake_) wake_();
}

void Outbox::push(Frame frame) {
  Pieces pieces = split(frame);
  const std::lock_guard lock(mutex_);
  append_and_wake(std::move(pieces));
}

void Outbox::push_direct(Frame frame) {
  const std::lock_guard lock(mutex_);
  if (is_closed_) return;
  if (writer_ && has_magic_ && unsent_bytes_ == 0) frame = frame.subspan(writer_(frame));
  if (!frame.empty()) append_and_wake(split(frame));
}

bool Outbox::holds_at_least(std::size_t bytes) const {
  return unsent_bytes_ >= bytes || budget_->is_out_of_bytes(unsent_bytes_);
}

bool Outbox::is_congested() const {
  const std::lock_guard lock(mutex_);
  return holds_at_least(limits::max_unsent_update_bytes);
}

void Outbox::when_drained(Task task) {
  std::unique_lock lock(mutex_);
  if (holds_at_least(limits::max_unsent_update_bytes)) {
    drain_tasks_.push_back(std::move(task));
    return;
  }
  lock.unlock();
  task();
}

void Outbox::wake() {
  const std::lock_guard lock(mutex_);
  if (wake_) wake_();
}

void Outbox::request_disconnect(const Error& reason) {
  const std::lock_guard lock(mutex_);
  disconnect_reason_ = reason;
  if (wake_) wake_();
}

Outbox::State Outbox::state() const {
  const std::lock_guard lock(mutex_);
  return {has_request_in_flight_, holds_at_least(limits::max_unsent_bytes), disconnect_reason_};
}

void Outbox::begin_request() {
  const std::lock_guard lock(mutex_);
  has_request_in_flight_ = true;
}

void Outbox::add(Frame frame) {
  Pieces pieces = split(frame);
  const std::lock_guard lock(mutex_);
  append(std::move(pieces));
}

Bytes Outbox::take() {
  std::unique_lock lock(mutex_);
  Bytes bytes = blocks_.empty() ? std::exchange(tail_, {}) : blocks_.front()->bytes;
  if (!blocks_.empty()) blocks_.pop_front();
  unsent_bytes_ -= taken_bytes_ = bytes.size();
  own_bytes_.resize(tail_.size() + taken_bytes_);
  if (!bytes.empty()) writer_ = nullptr;
  if (drain_tasks_.empty() || holds_at_least(limits::max_unsent_update_bytes)) return bytes;
  const std::vector<Task> tasks = std::exchange(drain_tasks_, {});
  lock.unlock();
  for (const Task& task : tasks) task();
  return bytes;
}

bool Outbox::has_output() const {
  const std::lock_guard lock(mutex_);
  return unsent_bytes_ > 0;
}

void Outbox::set_direct_writer(Writer writer) {
  const std::lock_guard lock(mutex_);
  writer_ = std::move(writer);
  taken_bytes_ = 0;
  own_bytes_.resize(tail_.size());
}

void Outbox::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
}

void Outbox::detach() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  wake_ = nullptr;
  blocks_.clear();
  tail_ = Bytes();
  unsent_bytes_ = taken_bytes_ = 0;
  own_bytes_.resize(0);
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
