// Everything that an operator can set, listed once for the flags, the config file and the help.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "network/network.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

enum class LogFormat : std::uint8_t { Text, Json };

/// Writes each event from `least` up as one line, of `key=value` pairs or of JSON. It never waits
/// for a reader that has stopped reading: lines are then dropped, and counted in the next one.
Log log_to_standard_error(LogFormat format, LogLevel least);
/// Writes the event `rules_crashed` to the same log.
CrashLog crash_log_to_standard_error(LogFormat format, const std::filesystem::path& library);

struct ServerSettings {
  ServerSettings();

  ServerOptions server;
  std::filesystem::path rules_library;
  NetworkOptions network;
  std::filesystem::path token_file;
  unsigned workers;
  unsigned threads = 1;
  std::optional<Simd> simd;
  LogFormat log_format = LogFormat::Text;
  LogLevel log_level = LogLevel::Info;
};

struct Setting {
  /// The flag without its dashes.
  std::string name;
  /// What the help calls the value. A relative FILE or DIR in a config file starts from its folder.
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
