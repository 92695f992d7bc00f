#include "rollback/handover.hpp"

#include <algorithm>
#include <tuple>

#include "reprise/limits.hpp"
#include "reprise/world.hpp"
#include "rollback/messages.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/game_tables.hpp"

namespace reprise {
namespace {

auto place_of_entry(const TimelineEntry& entry) {
  return std::tuple(entry.tick, entry.kind, entry.sender, entry.sequence);
}

[[noreturn]] void refuse_entry(const TimelineEntry& entry, const std::string& cause) {
  refuse("entries", "at tick " + std::to_string(entry.tick) + ", the entry of sender " +
                        std::to_string(entry.sender) + " " + cause);
}

/// Returns the entries in the order in which they apply, and starts the timeline where they do.
std::vector<TimelineEntry> read_handed_entries(std::span<const std::uint8_t> bytes,
                                               std::uint64_t confirmed, std::uint64_t last,
                                               Timeline& timeline) {
  std::vector<TimelineEntry> entries =
      within("entries", [&] { return decode_all_entries(bytes, limits::max_handed_entries); });
  const std::uint64_t first = std::min(take_start_mark(entries).value_or(confirmed), confirmed);
  timeline.forget_before(first);
  std::ranges::sort(entries, {}, place_of_entry);
  const auto repeated = std::ranges::adjacent_find(entries, {}, place_of_entry);
  if (repeated != entries.end()) refuse_entry(*repeated, "is repeated");
  for (const TimelineEntry& entry : entries) {
    if (entry.tick < first || entry.tick > last)
      refuse_entry(entry, "is not from " + std::to_string(first) + " to " + std::to_string(last));
    if ((entry.kind == EntryKind::OwnerBatch) != (entry.sender == 0))
      refuse_entry(entry, "is of a kind that this sender cannot give");
    if (entry.kind == EntryKind::ScheduledBatch)
      within("entries", [&] { check_scheduled_commands(entry.batch); });
  }
  return entries;
}

void redo_join_or_leave(const TimelineEntry& entry, InputQueues& inputs) {
  const InputQueues::Queue* latest = inputs.find(entry.sender);
  if (entry.kind == EntryKind::Join) {
    if (latest != nullptr && latest->left >= entry.tick)
      refuse_entry(entry, "adds a player who is in the match");
    if (inputs.size() >= limits::max_players) refuse_entry(entry, "adds one player too many");
    inputs.join(entry.sender, entry.tick);
  } else if (entry.kind == EntryKind::Leave) {
    if (latest == nullptr || latest->left != no_tick)
      refuse_entry(entry, "removes a player who is not in the match");
    inputs.leave(entry.sender, entry.tick);
  }
}

void set_awaited_ticks(std::span<const protocol::AwaitedInput> awaited, std::uint64_t last,
                       InputQueues& inputs) {
  if (awaited.size() != inputs.size()) {
    refuse("awaited_inputs", "has " + std::to_string(awaited.size()) + " items instead of " +
                                 std::to_string(inputs.size()));
  }
  std::size_t index = 0;
  for (const auto& [key, queue] : inputs.all()) {
    const std::string field = "awaited_inputs[" + std::to_string(index) + "]";
    const protocol::AwaitedInput& given = awaited[index++];
    if (given.player() != key.first)
      refuse(field + ".player", "must be " + std::to_string(key.first));
    if (given.tick() < queue.joined || given.tick() > last + 1) {
      refuse(field + ".tick",
             "must be from " + std::to_string(queue.joined) + " to " + std::to_string(last + 1));
    }
    inputs.at(key.first, queue.joined)->next = given.tick();
  }
}

/// Returns whether the input belongs in the timeline, rather than waits for an earlier one.
bool requeue_input(const TimelineEntry& entry, std::size_t max_input_bytes, InputQueues& inputs) {
  InputQueues::Queue* queue = inputs.at(entry.sender, entry.tick);
  if (queue == nullptr || entry.tick >= queue->left)
    refuse_entry(entry, "is an input of a player who is not in the match");
  if (entry.tick == queue->next) refuse_entry(entry, "is an input that is still awaited");
  if (std::max(entry.input.held.size(), entry.input.once.size()) > max_input_bytes)
    refuse_entry(entry, "is an input that is larger than the rules allow");
  if (entry.tick < queue->next) {
    queue->held = entry.input.held;
    return true;
  }
  queue->early.emplace(entry.tick, entry.input);
  return false;
}

}  // namespace

protocol::UnconfirmedTicksT write_handover(const World& world, const Timeline& timeline,
                                           const InputQueues& inputs) {
  protocol::UnconfirmedTicksT unconfirmed;
  const std::uint64_t confirmed = unconfirmed.confirmed_tick = world.confirmed_tick();
  unconfirmed.tick = world.tick();
  append_start_mark(timeline.first_tick(), unconfirmed.entries);
  timeline.for_each_from(timeline.first_tick(), [&](const TimelineEntry& entry) {
    // The other host tries a refused batch again, so that it can report the refusal.
    if (!entry.refusal || entry.tick >= confirmed) append_entry(entry, unconfirmed.entries);
  });
  for (const auto& [key, queue] : inputs.all()) {
    if (queue.left < confirmed) continue;
    unconfirmed.awaited_inputs.emplace_back(key.first, queue.next);
    for (const auto& [tick, input] : queue.early)
      append_entry({.tick = tick, .sender = key.first, .input = input}, unconfirmed.entries);
  }
  return unconfirmed;
}

Handover read_handover(const protocol::UnconfirmedTicksT& unconfirmed, const World& world,
                       InputQueues inputs, std::size_t max_input_bytes) {
  const std::uint64_t confirmed = world.tick();
  // The other host may have allowed a longer lead than this one does.
  const std::uint64_t last =
      std::min(confirmed + limits::max_history_ticks + limits::max_lead_ticks, limits::max_tick);
  Handover handover{.inputs = std::move(inputs)};
  std::vector<TimelineEntry> entries =
      read_handed_entries(unconfirmed.entries, confirmed, last, handover.timeline);
  for (const TimelineEntry& entry : entries) {
    if (entry.tick >= confirmed) redo_join_or_leave(entry, handover.inputs);
  }
  set_awaited_ticks(unconfirmed.awaited_inputs, last, handover.inputs);
  for (TimelineEntry& entry : entries) {
    if (entry.kind == EntryKind::OwnerBatch) entry.sequence = ++handover.owner_batches;
    const bool is_open_input = entry.kind == EntryKind::Input && entry.tick >= confirmed;
    if (!is_open_input || requeue_input(entry, max_input_bytes, handover.inputs))
      handover.timeline.add(std::move(entry));
  }
  handover.timeline.take_first_change();
  return handover;
}

}  // namespace reprise
