#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/limits.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/rules.hpp"
#include "reprise/version.hpp"
#include "reprise/world.hpp"
#include "worlds/loaded_rules.hpp"

namespace reprise {

class ServerLink;

/// The limits of one server. limits.hpp explains each.
struct ServerLimits {
  std::size_t frame_bytes = limits::max_frame_bytes;
  std::size_t guest_frame_bytes = limits::max_guest_frame_bytes;
  std::size_t events_per_reply = limits::max_events_per_reply;
  std::size_t held_events = limits::max_held_events;
  std::size_t worlds = limits::max_worlds;
  std::size_t matches = limits::max_worlds;
  std::size_t connections = limits::max_connections;
  std::size_t pass_connections = limits::max_pass_connections;
  std::uint32_t owner_requests_per_s = limits::max_owner_requests_per_s;
  std::uint32_t guest_requests_per_s = limits::max_guest_requests_per_s;

  // These four cap the settings of each world as it is made.
  std::uint32_t bodies = limits::max_hosted_bodies;
  std::uint32_t joints = limits::max_hosted_joints;
  std::uint32_t contacts = limits::max_hosted_contacts;
  std::uint64_t geometry_bytes = limits::max_hosted_geometry_bytes;

  std::uint32_t history_ticks = limits::max_hosted_history_ticks;
  std::uint32_t states = limits::max_hosted_states;
  std::uint32_t queued_commands = limits::max_hosted_queued_commands;
  std::uint32_t input_lead_ticks = limits::max_hosted_input_lead_ticks;

  std::uint64_t query_work = limits::max_query_work;
  std::uint64_t guest_query_work = limits::max_guest_query_work;
  std::chrono::milliseconds guest_work_per_s{limits::max_guest_work_ms};
  std::chrono::milliseconds pass_work_per_s{limits::max_pass_work_ms};
  std::uint64_t pass_bytes = limits::max_pass_bytes;
  std::uint64_t world_bytes = limits::max_world_bytes;
  std::uint64_t server_bytes = limits::max_server_bytes;
  std::uint64_t desync_bytes = limits::max_desync_bytes;

  std::chrono::milliseconds rules_time{limits::max_rules_ms};
  std::chrono::milliseconds websocket_idle_time{limits::max_websocket_idle_ms};
  std::chrono::milliseconds catch_up_time{limits::max_catch_up_ms};
  std::chrono::milliseconds handshake_time{limits::max_handshake_ms};
  std::chrono::milliseconds frame_time{limits::max_frame_ms};
  std::chrono::milliseconds closing_time{limits::max_closing_ms};
};

enum class LogLevel : std::uint8_t { Info, Warning, Error };

/// One key and value of a log event. The value is raw text, which may come from a client.
struct LogField {
  std::string_view key;
  std::string value;
};

/// A function that takes one event, such as "world_created", from any thread.
using Log = std::function<void(LogLevel, std::string_view event, std::initializer_list<LogField>)>;

/// A function that logs that the rules have ended the server. It is safe in a signal handler.
using CrashLog =
    std::function<void(std::string_view world, std::string_view tick, std::string_view cause)>;

/// A function that posts one result to the operator's webhook. It returns at once, and later calls
/// `done` from any thread, with the reason if the result was not accepted.
using Webhook = std::function<void(std::string id, std::string json,
                                   std::function<void(std::optional<std::string> failure)> done)>;

/// How a server is reached by clients and by other servers, and how it reaches those.
struct FleetOptions {
  /// The address at which clients reach this server, if it has been told.
  std::string client_address;
  /// The address at which other servers reach this very server. It defaults to `client_address`.
  std::string server_address;
  /// The address of the server that a drain hands the matches to, unless Drain gives another.
  std::string drain_to;
  /// Starts to connect to another server, and returns at once. Without it, no match can leave.
  std::function<std::shared_ptr<ServerLink>(const std::string& address)> connect;
};

/// When a recording is synced to the disk, besides at its start and its end.
enum class SyncMode : std::uint8_t {
  Never,
  /// It is synced in the background, within `sync_interval` of a write.
  Interval,
  /// It is synced before a tick counts as confirmed.
  EveryTick,
};

/// When a recording rolls over into a new segment, and when finished ones are deleted.
struct SegmentOptions {
  std::uint64_t bytes = limits::max_segment_bytes;
  std::uint64_t age_s = limits::max_segment_s;
  /// With 0, finished recordings are kept whatever their total size.
  std::uint64_t retained_bytes = 0;
  /// With 0, finished recordings are kept whatever their age.
  std::uint64_t retained_s = 0;
};

struct ServerOptions {
  std::filesystem::path data_folder;
  /// If it is set, this disk is used instead of the operating system's.
  Disk* disk = nullptr;
  WorldOptions world;
  ServerLimits limits;
  /// The simulation revision of the worlds of a client whose Hello says nothing of revisions, as
  /// those of 0.1.0 do not.
  std::uint32_t default_revision = simulation_revision;
  SyncMode sync = SyncMode::Interval;
  std::chrono::milliseconds sync_interval{1000};
  SegmentOptions segments;
  /// Loads the rules of matches, at the start and for each ReloadRules.
  std::function<RulesScan()> scan_rules;
  /// The only rules of a server that has no `scan_rules`. They may run on several workers at once.
  Rules rules;
  /// The folder that holds the levels which CreateMatch can name, if there is one.
  std::filesystem::path levels_folder;
  /// It is empty if the operator has set no webhook.
  Webhook webhook;
  FleetOptions fleet;
  /// Checks a token against the server's own. It is empty if the server has no token.
  std::function<bool(std::string_view)> is_owner_token;
  /// The key that encrypts the tokens in worlds' files, which is the server's own token.
  std::string sealing_key;
  std::function<CrashLog(const std::filesystem::path& library)> crash_log_for =
      [](const std::filesystem::path&) -> CrashLog { return [](auto...) {}; };
  Log log = [](LogLevel, std::string_view, std::initializer_list<LogField>) {};
};

}  // namespace reprise
