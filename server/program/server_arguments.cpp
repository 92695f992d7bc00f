// Reads the settings from the config file and from the flags.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <string_view>

#include "platform/command_line.hpp"
#include "platform/token.hpp"
#include "program/settings.hpp"
#include "protocol/lower_case.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

/// One line of `NAME = VALUE`.
struct ConfigEntry {
  /// The name in lower case, with `-` for `_` and without leading dashes.
  std::string name;
  /// The value without its quotes.
  std::string value;
  /// The text `FILE, line N`, for errors.
  std::string place;
};

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string config_name(std::string_view text) {
  if (text.starts_with("--")) text.remove_prefix(2);
  std::string name = in_lower_case(std::string(text));
  std::ranges::replace(name, '_', '-');
  return name;
}

/// `text` is all that follows the equals sign.
std::string config_value(std::string_view text, const std::string& place) {
  const std::string_view value = without_blanks(text);
  if (value.starts_with('"') || value.starts_with('\'')) {
    const std::size_t end = value.find(value.front(), 1);
    if (end == std::string_view::npos) {
      throw Error(ErrorCode::Malformed, place, "a quote is not closed");
    }
    const std::string_view rest = without_blanks(value.substr(end + 1));
    if (!rest.empty() && !rest.starts_with('#')) {
      throw Error(ErrorCode::Malformed, place, "only a comment may follow a quoted value");
    }
    return std::string(value.substr(1, end - 1));
  }
  return std::string(without_blanks(text.substr(0, std::min(text.find(" #"), text.find("\t#")))));
}

/// Reads the file, or throws Error. An error never cites a malformed line, which might hold a
/// secret. CLI11's own reader does not fit: it gives no line numbers, ends a quoted value at `#`,
/// and takes the address `[::1]:7707` for the start of an array.
std::vector<ConfigEntry> read_config_file(const std::filesystem::path& path) {
  std::istringstream lines(decode_text(read_file_as_string(path, limits::max_config_bytes)));
  std::vector<ConfigEntry> entries;
  std::string text;
  for (std::size_t number = 1; std::getline(lines, text); ++number) {
    const std::string_view line = without_blanks(text);
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;

    const std::string place = printable(path.string()) + ", line " + std::to_string(number);
    const std::size_t equals = std::min(line.find('='), line.size());
    ConfigEntry entry{config_name(without_blanks(line.substr(0, equals))),
                      equals < line.size() ? config_value(line.substr(equals + 1), place) : "",
                      place};
    if (entry.name.empty() || entry.value.empty() || entry.value.starts_with('=')) {
      throw Error(ErrorCode::Malformed, place, "expected NAME = VALUE, as in max-worlds = 100");
    }
    if (!is_utf8(entry.value) || entry.value.find('\0') != std::string::npos) {
      throw Error(ErrorCode::Malformed, place, "the value is not UTF-8 text");
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

constexpr const char* help_footer = R"(Examples:
  reprise-server
  reprise-server --listen 127.0.0.1:0 --data-dir matches --workers 4
  reprise-server --rules rules --levels levels --drain-seconds 600
  reprise-server --config /etc/reprise/server.conf

When it is ready it prints "listening on HOST:PORT". SIGINT or SIGTERM finishes
the recordings and exits with 0. Bad usage, or a port in use, exits with 2.)";

using SettingsByName = std::map<std::string, Setting>;

void set_from(const std::string& place, const Setting& setting, const std::string& value) {
  try {
    setting.set(value);
  } catch (const Error& error) {
    throw Error(error.code(), place, error.what());
  }
}

void apply_config_file(const std::filesystem::path& path, const CLI::App& app,
                       const SettingsByName& flags) {
  std::set<std::string> seen;
  for (const ConfigEntry& entry : read_config_file(path)) {
    if (entry.name == "token" || entry.name == "webhook-secret") {
      const std::string kind = entry.name == "token" ? "token" : "secret";
      throw Error(
          ErrorCode::InvalidValue, entry.place,
          "a " + kind + " does not belong here: name its file with " + entry.name + "-file");
    }
    const auto found = flags.find(entry.name);
    if (found == flags.end()) {
      throw Error(ErrorCode::InvalidValue, entry.place,
                  "there is no setting " + excerpt(entry.name) + " (see --help)");
    }
    const Setting& setting = found->second;
    const std::string place = entry.place + ": " + entry.name;
    if (!seen.insert(entry.name).second && !setting.may_repeat) {
      throw Error(ErrorCode::InvalidValue, place, "is set twice");
    }
    if (app.count("--" + entry.name) > 0) continue;
    const bool is_path = setting.value_name == "FILE" || setting.value_name == "DIR";
    set_from(place, setting, is_path ? (path.parent_path() / entry.value).string() : entry.value);
  }
}

SettingsByName declare_flags(CLI::App& app, ServerSettings& target) {
  SettingsByName settings;
  for (const SettingGroup& group : list_settings(target)) {
    for (const Setting& setting : group.settings) {
      settings[setting.name] = setting;
      const std::string flag = "--" + setting.name;
      CLI::Option* option = setting.value_name.empty()
                                ? app.add_flag(flag, setting.help)
                                : app.add_option(flag, CLI::callback_t(), setting.help);
      option->type_name(setting.value_name)->group(group.title);
      if (setting.may_repeat) option->take_all();
    }
  }
  return settings;
}

/// The usual message about an unknown flag would quote its value.
void refuse_secret_argument(std::span<const char* const> arguments) {
  for (const std::string_view argument : arguments) {
    if (argument.substr(0, argument.find('=')) != "--webhook-secret") continue;
    throw Error(ErrorCode::InvalidValue, "--webhook-secret",
                "other users can read a command line: give --webhook-secret-file, or "
                "REPRISE_WEBHOOK_SECRET");
  }
}

void check_combinations(const ServerSettings& settings) {
  const auto refuse_if = [](bool is_wrong, const std::string& cause) {
    if (is_wrong) throw Error(ErrorCode::InvalidValue, "", cause);
  };
  refuse_if(settings.network.tls_certificate.empty() != settings.network.tls_key.empty(),
            "--tls-cert and --tls-key go together");
  refuse_if(settings.webhook.url.empty() &&
                !(settings.webhook_secret_file.empty() && settings.webhook.ca_file.empty()),
            "--webhook-secret-file and --webhook-ca need --webhook");
  refuse_if(settings.peer_tls == false && !settings.peer_ca_file.empty(),
            "--peer-ca is of no use with --peer-tls off");
}

}  // namespace

std::optional<ServerSettings> read_server_arguments(int argc, const char* const* argv) {
  refuse_token_argument({argv, argv + argc});
  refuse_secret_argument({argv, argv + argc});
  CLI::App app("Hosts deterministic physics worlds.", "reprise-server");
  app.set_version_flag("--version", "reprise-server " + std::string(product_version));
  app.footer(help_footer);
  std::string config;
  const CLI::Option* has_config =
      app.add_option("--config", config, "Lines of NAME = VALUE, for any flag below; flags win")
          ->type_name("FILE");
  ServerSettings settings;
  const SettingsByName flags = declare_flags(app, settings);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ExtrasError&) {
    throw Error(ErrorCode::InvalidValue, "",
                describe_unexpected(app.remaining()) + " (see --help)");
  } catch (const CLI::ParseError& error) {
    throw Error(ErrorCode::InvalidValue, "", printable(error.what()) + " (see --help)");
  }

  if (*has_config) apply_config_file(config, app, flags);
  for (const auto& [name, setting] : flags) {
    for (const std::string& value : app.get_option("--" + name)->results())
      set_from("--" + name, setting, value);
  }
  check_combinations(settings);
  return settings;
}

}  // namespace reprise
