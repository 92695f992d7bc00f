#include "rollback/input_queues.hpp"

namespace reprise {
namespace {

/// The last of the player's queues that began by the tick.
template <class Queues>
auto* queue_at(Queues& queues, Id player, std::uint64_t tick) {
  const auto after = queues.upper_bound({player, tick});
  const bool found = after != queues.begin() && std::prev(after)->first.first == player;
  return found ? &std::prev(after)->second : nullptr;
}

void take_next_input(Id player, InputQueues::Queue& queue, PlayerInput input,
                     InputQueues::Publish publish) {
  const std::uint64_t tick = queue.next++;
  if (input.held == queue.held && input.once.empty()) return;
  queue.held = input.held;
  publish({.tick = tick, .kind = EntryKind::Input, .sender = player, .input = std::move(input)});
}

void take_early_inputs(Id player, InputQueues::Queue& queue, InputQueues::Publish publish) {
  while (!queue.early.empty() && queue.early.begin()->first == queue.next)
    take_next_input(player, queue, std::move(queue.early.extract(queue.next).mapped()), publish);
}

}  // namespace

const InputQueues::Queue* InputQueues::find(Id player) const {
  return queue_at(queues_, player, no_tick);
}

InputQueues::Queue* InputQueues::at(Id player, std::uint64_t tick) {
  return queue_at(queues_, player, tick);
}

void InputQueues::join(Id player, std::uint64_t tick, Bytes held) {
  queues_[{player, tick}] = {.joined = tick, .next = tick, .held = std::move(held)};
}

void InputQueues::leave(Id player, std::uint64_t tick) {
  Queue& queue = *queue_at(queues_, player, no_tick);
  queue.left = tick;
  queue.early.erase(queue.early.lower_bound(tick), queue.early.end());
}

void InputQueues::withdraw(Id player, std::uint64_t tick) {
  queues_.erase(queues_.upper_bound({player, tick}), queues_.upper_bound({player, no_tick}));
  Queue* queue = queue_at(queues_, player, tick);
  if (queue == nullptr || queue->left <= tick) return;
  queue->left = no_tick;
  queue->next = std::min(queue->next, tick);
  queue->early.erase(queue->early.lower_bound(tick), queue->early.end());
}

void InputQueues::add_idle_input(Id player, Publish publish) {
  Queue& queue = *queue_at(queues_, player, no_tick);
  queue.held.clear();
  queue.early.clear();
  publish({.tick = queue.next++, .kind = EntryKind::Input, .sender = player});
}

bool InputQueues::add_input(Id player, std::uint64_t tick, const PlayerInput& input,
                            Publish publish) {
  Queue* queue = queue_at(queues_, player, tick);
  if (queue == nullptr || tick < queue->next || tick >= queue->left) return false;
  if (tick > queue->next) return queue->early.try_emplace(tick, input).second;
  take_next_input(player, *queue, input, publish);
  take_early_inputs(player, *queue, publish);
  return true;
}

std::uint64_t InputQueues::substitute_before(std::uint64_t tick, protocol::Substitute with,
                                             Publish publish) {
  std::uint64_t count = 0;
  for (auto& [key, queue] : queues_) {
    for (; queue.next < std::min(tick, queue.left); ++count) {
      take_next_input(key.first, queue,
                      {with == protocol::Substitute::Repeat ? queue.held : Bytes{}}, publish);
      take_early_inputs(key.first, queue, publish);
    }
  }
  return count;
}

std::uint64_t InputQueues::awaited_tick(Id player) const {
  for (auto entry = queues_.lower_bound({player, 0});
       entry != queues_.end() && entry->first.first == player; ++entry) {
    if (entry->second.next < entry->second.left) return entry->second.next;
  }
  return no_tick;
}

std::uint64_t InputQueues::first_incomplete_tick() const {
  std::uint64_t first = no_tick;
  for (const auto& [key, queue] : queues_) {
    if (queue.next < queue.left) first = std::min(first, queue.next);
  }
  return first;
}

void InputQueues::forget_before(std::uint64_t tick) {
  std::erase_if(queues_, [&](const auto& entry) { return entry.second.left < tick; });
}

}  // namespace reprise
