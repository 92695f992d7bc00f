// Everything that an operator can set, listed once for the flags, the config file and the help.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "network/network.hpp"
#include "network/webhook.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

enum class LogFormat : std::uint8_t { Text, Json };

/// Writes each event from `least` up as one line, of `key=value` pairs or of JSON. It never waits
/// for a reader that has stopped reading: lines are then dropped, and counted in the next one.
Log log_to_standard_error(LogFormat format, LogLevel least);
/// Writes the event `rules_crashed` to the same log.
CrashLog crash_log_to_standard_error(LogFormat format, const std::filesystem::path& library);

/// How a server among others comes to its end, and whether Agones runs it.
struct SupervisionSettings {
  /// The longest that the server drains after a signal to stop. With 0, it stops at once.
  std::chrono::seconds drain_time{0};
  /// How long a server without matches still waits to be asked for a result or for where a match
  /// has gone. The default depends on `uses_agones`.
  std::optional<std::chrono::seconds> linger_time;
  bool uses_agones = false;
  /// How long a place that Agones has allocated waits for its match.
  std::chrono::seconds allocation_time{30};
};

struct ServerSettings {
  ServerSettings();

  ServerOptions server;
  /// The libraries of rules, and the folders of them.
  std::vector<std::filesystem::path> rules_sources;
  NetworkOptions network;
  std::filesystem::path token_file;
  /// The secret is not set here. It is read from `webhook_secret_file` or the environment.
  WebhookOptions webhook;
  std::filesystem::path webhook_secret_file;
  /// Whether links to other servers use TLS. By default they do if this server has a certificate.
  std::optional<bool> peer_tls;
  std::filesystem::path peer_ca_file;
  SupervisionSettings supervision;
  unsigned workers;
  unsigned threads = 1;
  std::optional<Simd> simd;
  LogFormat log_format = LogFormat::Text;
  LogLevel log_level = LogLevel::Info;
};

/// Returns the options with all that the settings name loaded: rules, secrets, the webhook and the
/// links to other servers. Throws Error.
ServerOptions complete_options(const ServerSettings& settings);

struct Setting {
  /// The flag without its dashes.
  std::string name;
  /// What the help calls the value. A relative FILE or DIR in a config file starts from its folder.
  /// It is empty for a flag that takes no value, which a config file sets to `on` or `off`.
  std::string value_name;
  std::string help;
  /// Parses and stores a value. Throws Error.
  std::function<void(const std::string&)> set;
  bool may_repeat = false;
};

struct SettingGroup {
  std::string title;
  std::vector<Setting> settings;
};

/// Returns the settings, which write to `target`. The help gives its present values as the
/// defaults.
std::vector<SettingGroup> list_settings(ServerSettings& target);

/// Returns the defaults, overridden by the config file and then by the flags. If the help or the
/// version was asked for, it prints that and returns nothing. Throws Error.
std::optional<ServerSettings> read_server_arguments(int argc, const char* const* argv);

}  // namespace reprise
