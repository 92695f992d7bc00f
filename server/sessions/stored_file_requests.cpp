// Serves the requests that list, read and delete results and recordings.

#include <algorithm>

#include "sessions/server_requests.hpp"
#include "storage/stored_recordings.hpp"
#include "worlds/errors.hpp"
#include "worlds/reply_size.hpp"

namespace reprise {
namespace {

/// This covers a StoredRecording with two names.
constexpr std::size_t listed_recording_bytes = 96 + 2 * limits::max_hosted_name_bytes;

std::size_t max_page_bytes(const Host& host) {
  const std::size_t frame_bytes = host.options().limits.frame_bytes;
  return std::min(limits::max_recording_part_bytes,
                  frame_bytes - std::min(frame_bytes / 2, reply_size::fixed_bytes));
}

std::uint32_t checked_page_limit(std::uint32_t limit) {
  if (limit == 0) throw Error(ErrorCode::InvalidValue, "limit", "must not be 0");
  return std::min(limit, limits::max_listed_items);
}

/// Calls `use`, which returns whether the world has a result, and explains why it has none.
template <class Use>
void use_result(Host& host, const flatbuffers::String* name, Use use) {
  const std::string world = flatbuffers::GetString(name);
  with_field_prefix("world", [&] { check_hosted_name(world); });
  // A result is stored before its world goes, so in this order one of the two is always seen.
  const bool is_in_use = host.is_taken(world) || host.results().has(world);
  if (with_field_prefix("world", [&] { return use(world); })) return;
  if (is_in_use)
    throw Error(ErrorCode::InUse, "world", "the world " + excerpt(world) + " has not ended yet");
  if (const auto address = host.move_notes().address_of(world)) throw WorldMoved(*address);
  throw Error(ErrorCode::NotFound, "world", "there is no result " + excerpt(world));
}

void serve_result_request(Host& host, const Call& call) {
  const protocol::Request& request = call.request();
  MatchResults& results = host.results();
  if (const auto* read = request.operation_as_ReadResult()) {
    return use_result(host, read->world(), [&](const std::string& world) {
      const std::optional<protocol::MatchResultT> result = results.find(world);
      if (result) call.answer(*result);
      return result.has_value();
    });
  }
  if (const auto* erase = request.operation_as_DeleteResult()) {
    use_result(host, erase->world(),
               [&](const std::string& world) { return results.remove(world); });
    return call.answer(protocol::DoneT());
  }
  if (const auto* list = request.operation_as_ListResults()) {
    return call.answer(results.list(flatbuffers::GetString(list->after()),
                                    checked_page_limit(list->limit()), max_page_bytes(host)));
  }
  const auto* subscribe = request.operation_as_SubscribeResults();
  if (subscribe == nullptr) throw Error(ErrorCode::Internal, "", "has no handler");
  results.subscribe(call, subscribe->with_stored());
}

/// Returns false if the request is not about recordings.
bool serve_recording_request(Host& host, const Call& call) {
  const protocol::Request& request = call.request();
  if (const auto* list = request.operation_as_ListRecordings()) {
    protocol::ListRecordingsT asked = unpacked(*list);
    asked.limit = static_cast<std::uint32_t>(std::clamp<std::size_t>(
        max_page_bytes(host) / listed_recording_bytes, 1, checked_page_limit(asked.limit)));
    call.answer(list_recordings(host.folder(), asked));
  } else if (const auto* read = request.operation_as_ReadRecording()) {
    const protocol::RecordingPartT part =
        read_recording(host.folder(), unpacked(*read), max_page_bytes(host));
    call.budget().require_room_for_reply(part.bytes.size());
    call.answer(part);
  } else if (const auto* erase = request.operation_as_DeleteRecording()) {
    delete_recording(host.folder(), flatbuffers::GetString(erase->name()),
                     [&](const std::string& world) {
                       return host.is_taken(world) && host.find(world) == nullptr;
                     });
    call.answer(protocol::DoneT());
  }
  return call.is_answered();
}

}  // namespace

void serve_stored_file_request(Host& host, const Call& call) {
  const WorkMeter meter(host.executor(), call.budget());
  try {
    if (serve_recording_request(host, call)) return;
  } catch (const Error& error) {
    // The disk's own errors have a path as their field.
    if (error.field() == "name" || error.field() == "offset" || error.field() == "limit") throw;
    throw Error(error.code(), "", error.cause());
  }
  serve_result_request(host, call);
}

}  // namespace reprise
