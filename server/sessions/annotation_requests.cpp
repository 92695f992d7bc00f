// Serves ReadRulesMemory, AddMarker and SetMetadata.

#include <map>
#include <set>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "sessions/named_values.hpp"
#include "sessions/world_requests.hpp"
#include "worlds/errors.hpp"
#include "worlds/reply_size.hpp"

namespace reprise {
namespace {

/// This covers a NamedValue without the characters of its name.
constexpr std::size_t named_value_bytes = 96;

void check_metadata_entry(const protocol::MetadataEntryT& entry) {
  try {
    check_marker(0, entry.key, entry.value);
  } catch (const Error& error) {
    throw Error(error.code(), error.field() == "marker.name" ? "key" : "value", error.cause());
  }
  if (SegmentId{.segment = 1}.metadata("").contains(entry.key))
    throw Error(ErrorCode::InvalidValue, "key", excerpt(entry.key) + " is the server's own");
}

void check_metadata_size(const std::map<std::string, std::string>& items) {
  std::size_t bytes = 0;
  for (const auto& [key, value] : items) bytes += key.size() + value.size();
  if (items.size() <= limits::max_hosted_metadata_items &&
      bytes <= limits::max_hosted_metadata_bytes)
    return;
  throw Error(ErrorCode::LimitExceeded, "metadata",
              "the world would have " + std::to_string(items.size()) + " items of " +
                  std::to_string(bytes) + " bytes; the limits are " +
                  std::to_string(limits::max_hosted_metadata_items) + " and " +
                  std::to_string(limits::max_hosted_metadata_bytes));
}

protocol::RulesMemoryT read_rules_memory(HostedWorld& hosted,
                                         const protocol::ReadRulesMemory& request,
                                         const ClientBudget& budget) {
  // The last tick of a stalled world is not written, so a crash could still undo it.
  if (hosted.is_stalled()) hosted.require_changeable();
  const World& world = hosted.confirmed_world();
  protocol::RulesMemoryT memory = named_values_of(world);
  std::size_t bytes = request.with_bytes() ? world.memory().size() : 0;
  for (const auto& value : memory.values) bytes += named_value_bytes + value->name.size();
  reply_size::check(bytes, hosted.context().options.limits.frame_bytes, budget,
                    "read parts of the memory with queries");
  if (request.with_bytes()) memory.bytes.assign(world.memory().begin(), world.memory().end());
  return memory;
}

void add_marker(WorldActor& actor, const protocol::AddMarkerT& request) {
  if (!actor.store.is_recording())
    throw Error(ErrorCode::NotFound, "", "the world is not being recorded");
  const std::uint64_t tick = request.tick.value_or(actor.hosted.world().tick());
  try {
    check_marker(tick, request.name, request.text);
  } catch (const Error& error) {
    throw Error(error.code(), error.field().substr(error.field().find('.') + 1), error.cause());
  }
  actor.store.mark(tick, request.name, request.text);
}

}  // namespace

void set_metadata(WorldActor& actor,
                  const std::vector<std::unique_ptr<protocol::MetadataEntryT>>& entries) {
  check_per_request("metadata", entries.size(), 2 * limits::max_hosted_metadata_items);
  std::map<std::string, std::string> items;
  for (const auto& entry : actor.store.file().metadata) items[entry->key] = entry->value;
  std::set<std::string_view> seen;
  for (const auto& entry : entries) {
    const std::string field = "metadata[" + std::to_string(seen.size()) + "]";
    with_field_prefix(field.c_str(), [&] {
      check_metadata_entry(*entry);
      if (!seen.insert(entry->key).second)
        throw Error(ErrorCode::InvalidValue, "key", "repeats " + excerpt(entry->key));
    });
    items[entry->key] = entry->value;
  }
  std::erase_if(items, [](const auto& item) { return item.second.empty(); });
  check_metadata_size(items);

  actor.store.update_file([&](protocol::WorldFileT& file) {
    file.metadata.clear();
    for (const auto& [key, value] : items) {
      auto& entry = *file.metadata.emplace_back(std::make_unique<protocol::MetadataEntryT>());
      entry.key = key;
      entry.value = value;
    }
  });
  for (const auto& entry : entries) actor.store.note_metadata(entry->key, entry->value);
}

bool serve_annotation_request(WorldActor& actor, const Call& call) {
  const protocol::Request& request = call.request();
  HostedWorld& hosted = actor.hosted;
  if (const auto* read = request.operation_as_ReadRulesMemory()) {
    call.answer(read_rules_memory(hosted, *read, call.budget()));
    return true;
  }
  if (const auto* marker = request.operation_as_AddMarker()) {
    hosted.require_changeable();
    add_marker(actor, unpacked(*marker));
    // As with commands, no one is told Done of what is only in memory.
    hosted.update_stall();
    hosted.require_changeable();
  } else if (const auto* metadata = request.operation_as_SetMetadata()) {
    hosted.require_changeable();
    set_metadata(actor, unpacked(*metadata).metadata);
    // The world's file has the change, and a recovery notes it in the recording again.
    hosted.update_stall();
  } else {
    return false;
  }
  hosted.publish();
  call.answer(protocol::DoneT());
  return true;
}

}  // namespace reprise
