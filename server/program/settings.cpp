#include "program/settings.hpp"

#include <algorithm>
#include <limits>
#include <thread>
#include <utility>

#include "network/http_routes.hpp"
#include "platform/command_line.hpp"
#include "platform/network/http_client.hpp"
#include "protocol/lower_case.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

constexpr std::uint64_t any_count = std::numeric_limits<std::uint32_t>::max();
/// This is far more than one process has file descriptors for.
constexpr std::uint64_t max_files_setting = 1'000'000;
constexpr std::uint64_t day_ms = 86'400'000;
/// This is the longest name that DNS allows.
constexpr std::size_t max_host_bytes = 253;

std::string with_default(const std::string& help, const std::string& value) {
  return help + " (default: " + value + ")";
}

template <class Number>
Setting count_setting(const char* name, Number& value, std::uint64_t low, std::uint64_t high,
                      const char* help) {
  return {name, "N", with_default(help, std::to_string(value)),
          [&value, low, high](const std::string& text) {
            value = static_cast<Number>(parse_count("", text, low, high));
          }};
}

Setting time_setting(const char* name, std::chrono::milliseconds& value, const char* help) {
  return {name, "MS", with_default(help, std::to_string(value.count())),
          [&value](const std::string& text) {
            value = std::chrono::milliseconds(parse_count("", text, 1, day_ms));
          }};
}

template <class Seconds>
Setting seconds_setting(const char* name, Seconds& value, std::uint64_t low, std::string help) {
  return {name, "N", std::move(help), [&value, low](const std::string& text) {
            value = std::chrono::seconds(parse_count("", text, low, day_ms / 1000));
          }};
}

std::filesystem::path checked_path(const std::string& text) {
  // CLI11 takes the next argument even if it is an option.
  if (text.empty() || text.starts_with('-')) {
    throw Error(ErrorCode::InvalidValue, "", "needs a path, not " + excerpt(text));
  }
  return text;
}

Setting path_setting(const char* name, const char* kind, std::filesystem::path& value,
                     const char* help) {
  return {name, kind, value.empty() ? help : with_default(help, value.string()),
          [&value](const std::string& text) { value = checked_path(text); }};
}

/// The value is given to clients or to other servers, which must be able to connect to it.
Setting address_setting(const char* name, std::string& value, const char* help) {
  return {
      name, "HOST:PORT", help, [&value](const std::string& text) {
        const Address address = parse_address(text);
        const bool is_host =
            address.host.size() <= max_host_bytes && std::ranges::all_of(address.host, [](char c) {
              return c > ' ' && c <= '~' && c != '/';
            });
        if (!is_host || address.port == 0 || address.host == "0.0.0.0" || address.host == "::") {
          throw Error(ErrorCode::InvalidValue, "",
                      excerpt(text) + " is not an address that others can connect to");
        }
        value = text;
      }};
}

bool parse_switch(const std::string& text) {
  const std::string word = in_lower_case(text);
  if (word == "on" || word == "true") return true;
  if (word == "off" || word == "false") return false;
  throw Error(ErrorCode::InvalidValue, "", excerpt(text) + " is not on or off");
}

/// `words` are in the order of the enum's values.
template <class Enum>
Setting choice_setting(const char* name, Enum& value, const std::vector<std::string>& words,
                       const std::string& help) {
  std::string listed = words.front();
  for (std::size_t i = 1; i < words.size(); ++i) {
    listed += (i + 1 < words.size() ? ", " : " or ") + words[i];
  }
  return {name, "KIND", with_default(help + ": " + listed, words[static_cast<std::size_t>(value)]),
          [&value, words, listed](const std::string& text) {
            const auto found = std::ranges::find(words, in_lower_case(text));
            if (found == words.end()) {
              throw Error(ErrorCode::InvalidValue, "", excerpt(text) + " is not " + listed);
            }
            value = static_cast<Enum>(found - words.begin());
          }};
}

std::vector<Setting> network_settings(ServerSettings& target) {
  NetworkOptions& network = target.network;
  return {
      {"listen", "HOST:PORT",
       with_default("Where to listen; port 0 picks a free one", format_address(network.address)),
       [&](const std::string& text) { network.address = parse_address(text); }},
      path_setting("unix-socket", "FILE", network.unix_socket, "Also listen on this Unix socket"),
      path_setting("token-file", "FILE", target.token_file,
                   "The token that clients must give (default: $REPRISE_TOKEN, or none)"),
      {"allow-origin", "ORIGIN", "Let web pages of this origin connect; may be repeated",
       [&](const std::string& text) { network.allowed_origins.push_back(parse_origin(text)); },
       true},
      path_setting("tls-cert", "FILE", network.tls_certificate,
                   "A certificate chain in PEM; the port then needs TLS"),
      path_setting("tls-key", "FILE", network.tls_key, "Its private key in PEM"),
  };
}

std::vector<Setting> running_settings(ServerSettings& target) {
  ServerOptions& server = target.server;
  return {
      path_setting("data-dir", "DIR", server.data_folder,
                   "The folder for recordings and snapshots; made if missing"),
      choice_setting("sync", server.sync, {"never", "interval", "tick"},
                     "When recordings are forced to the disk"),
      time_setting("sync-interval-ms", server.sync_interval, "That interval"),
      count_setting("segment-bytes", server.segments.bytes, 1, limits::max_id,
                    "The size at which a recording goes on in a new segment"),
      count_setting("segment-seconds", server.segments.age_s, 1, any_count,
                    "The age at which it does"),
      count_setting("retain-bytes", server.segments.retained_bytes, 0, limits::max_id,
                    "Delete the oldest finished recordings beyond this total; 0 keeps all"),
      count_setting("retain-seconds", server.segments.retained_s, 0, any_count,
                    "Delete finished recordings of this age; 0 keeps all"),
      count_setting("default-revision", server.default_revision, oldest_simulation_revision,
                    simulation_revision,
                    "The simulation revision for clients that state none, such as 0.1.0's"),
      count_setting("workers", target.workers, 1, limits::max_threads,
                    "Worlds that can step at once"),
      count_setting("threads", target.threads, 1, limits::max_threads,
                    "Threads that share one step; changes no result"),
      {"simd", "KIND",
       "best, baseline, avx2, avx512 or scalar; changes no result "
       "(default: $REPRISE_SIMD, or best)",
       [&](const std::string& text) { target.simd = parse_simd("", text); }},
      choice_setting("log-format", target.log_format, {"text", "json"}, "The form of the log"),
      choice_setting("log-level", target.log_level, {"info", "warning", "error"},
                     "The least that is logged"),
  };
}

std::vector<Setting> match_settings(ServerSettings& target) {
  return {
      {"rules", "FILE", "A shared library of rules, or a folder of them; may be repeated",
       [&](const std::string& text) { target.rules_sources.emplace_back(checked_path(text)); },
       true},
      path_setting("levels", "DIR", target.server.levels_folder,
                   "The folder of the levels that CreateMatch can name"),
      {"webhook", "URL", "Post the result of each match to this address",
       [&](const std::string& text) {
         parse_url(text);
         target.webhook.url = text;
       }},
      path_setting("webhook-secret-file", "FILE", target.webhook_secret_file,
                   "The secret that signs those posts (default: $REPRISE_WEBHOOK_SECRET)"),
      path_setting("webhook-ca", "FILE", target.webhook.ca_file,
                   "The certificates to trust for the webhook (default: the system's)"),
  };
}

std::vector<Setting> fleet_settings(ServerSettings& target) {
  FleetOptions& fleet = target.server.fleet;
  SupervisionSettings& supervision = target.supervision;
  return {
      address_setting("advertise", fleet.client_address, "Where clients reach this server"),
      address_setting("peer-address", fleet.server_address,
                      "Where other servers reach this very server (default: --advertise)"),
      {"peer-tls", "KIND",
       "Whether links to other servers use TLS: on or off (default: on with --tls-cert or "
       "--peer-ca)",
       [&](const std::string& text) { target.peer_tls = parse_switch(text); }},
      path_setting("peer-ca", "FILE", target.peer_ca_file,
                   "The certificates to trust on those links (default: the system's)"),
      address_setting("drain-to", fleet.drain_to, "The server that a drain hands the matches to"),
      seconds_setting("drain-seconds", supervision.drain_time, 0,
                      "Drain for at most this long at SIGINT or SIGTERM (default: 0)"),
      seconds_setting("linger-seconds", supervision.linger_time, 0,
                      "Stay this long for uncollected results, and after a move (default: 0, or "
                      "60 with --agones)"),
      {"agones", "", "Report to the Agones sidecar at $AGONES_SDK_HTTP_PORT",
       [&](const std::string& text) { supervision.uses_agones = parse_switch(text); }},
      seconds_setting("allocation-seconds", supervision.allocation_time, 1,
                      with_default("Keep an allocated place this long for its match",
                                   std::to_string(supervision.allocation_time.count()))),
  };
}

std::vector<Setting> connection_limits(ServerLimits& most) {
  return {
      count_setting("max-connections", most.connections, 1, max_files_setting, "Clients at once"),
      count_setting("max-pass-connections", most.pass_connections, 1, max_files_setting,
                    "Clients at once with the same pass"),
      count_setting("max-frame-bytes", most.frame_bytes, limits::max_handshake_bytes,
                    limits::max_frame_bytes, "Of a request or a reply"),
      count_setting("max-guest-frame-bytes", most.guest_frame_bytes, limits::max_handshake_bytes,
                    limits::max_frame_bytes, "Of a player's or a spectator's request"),
      count_setting("max-request-rate", most.owner_requests_per_s, 1, any_count,
                    "An owner's requests a second"),
      count_setting("max-guest-request-rate", most.guest_requests_per_s, 1, any_count,
                    "A player's or a spectator's requests a second"),
      count_setting("max-reply-events", most.events_per_reply, 1, any_count,
                    "Events in one step's reply"),
      count_setting("max-held-events", most.held_events, 1, any_count,
                    "Events, and hashes, held for one subscriber"),
      time_setting("max-handshake-ms", most.handshake_time, "From connecting to the Hello"),
      time_setting("max-frame-ms", most.frame_time, "To finish a frame that has begun"),
      time_setting("max-closing-ms", most.closing_time, "To read the last replies"),
      time_setting("max-websocket-idle-ms", most.websocket_idle_time,
                   "Of silence on a WebSocket, before a ping"),
  };
}

std::vector<Setting> world_limits(ServerLimits& most) {
  constexpr std::uint64_t ceiling = limits::max_count_setting;
  return {
      count_setting("max-worlds", most.worlds, 1, max_files_setting, "Worlds at once"),
      {"max-matches", "N", "Matches at once (default: --max-worlds)",
       [&](const std::string& text) {
         most.matches = parse_count("", text, 1, max_files_setting);
       }},
      count_setting("max-bodies", most.bodies, 1, ceiling, "Bodies in a world"),
      count_setting("max-joints", most.joints, 1, ceiling, "Joints in a world"),
      count_setting("max-contacts", most.contacts, 1, ceiling, "Contacts in a world"),
      count_setting("max-geometry-bytes", most.geometry_bytes, 1, limits::max_id,
                    "Of a world's hulls, meshes and height fields"),
      count_setting("max-history-ticks", most.history_ticks, 0, any_count,
                    "Past ticks that a world keeps"),
      count_setting("max-states", most.states, 0, any_count, "Saved states of a world"),
      count_setting("max-queued-commands", most.queued_commands, 0, any_count,
                    "Scheduled batches that wait for their tick in a match"),
      count_setting("max-input-lead-ticks", most.input_lead_ticks, 1, any_count,
                    "How far past the present an input may be"),
      time_setting("max-catch-up-ms", most.catch_up_time, "How far a real-time clock may lag"),
      time_setting("max-rules-ms", most.rules_time, "Until a call of the rules counts as hung"),
  };
}

std::vector<Setting> budgets(ServerLimits& most) {
  const auto amount = [](const char* name, std::uint64_t& value, const char* help) {
    return count_setting(name, value, 1, limits::max_id, help);
  };
  return {
      amount("max-query-work", most.query_work, "For one query, in units of about 0.1 us"),
      amount("max-guest-query-work", most.guest_query_work,
             "For all the queries of a player's or a spectator's request"),
      time_setting("max-guest-work-ms", most.guest_work_per_s,
                   "Processor time a second for a player's or a spectator's connection"),
      time_setting("max-pass-work-ms", most.pass_work_per_s,
                   "The same for all the connections of one such pass"),
      amount("max-pass-bytes", most.pass_bytes, "Memory for the connections of one pass"),
      amount("max-world-bytes", most.world_bytes,
             "Memory for a world's history, saved states and passes"),
      amount("max-server-bytes", most.server_bytes, "The same for all worlds and connections"),
      amount("max-desync-bytes", most.desync_bytes, "Of the desync reports in the data folder"),
  };
}

}  // namespace

ServerSettings::ServerSettings()
    : workers(std::clamp(std::thread::hardware_concurrency(), 1U, limits::max_threads)) {
  server.data_folder = "reprise-data";
  // A match needs a world, so the limit on those applies.
  server.limits.matches = max_files_setting;
}

std::vector<SettingGroup> list_settings(ServerSettings& target) {
  return {{"Network and access", network_settings(target)},
          {"Running", running_settings(target)},
          {"Matches", match_settings(target)},
          {"Among other servers", fleet_settings(target)},
          {"Limits of connections", connection_limits(target.server.limits)},
          {"Limits of worlds", world_limits(target.server.limits)},
          {"Budgets of work and bytes", budgets(target.server.limits)}};
}

}  // namespace reprise
