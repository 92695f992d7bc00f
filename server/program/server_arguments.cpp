#include <CLI/CLI.hpp>
#include <map>
#include <set>
#include <string>

#include "platform/command_line.hpp"
#include "platform/token.hpp"
#include "program/config_file.hpp"
#include "program/settings.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

constexpr const char* help_footer = R"(Examples:
  reprise-server
  reprise-server --listen 127.0.0.1:0 --data-dir matches --workers 4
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
    if (entry.name == "token") {
      throw Error(ErrorCode::InvalidValue, entry.place,
                  "a token does not belong here: name its file with token-file");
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
      CLI::Option* option = app.add_option("--" + setting.name, CLI::callback_t(), setting.help);
      option->type_name(setting.value_name)->group(group.title);
      if (setting.may_repeat) option->take_all();
    }
  }
  return settings;
}

}  // namespace

std::optional<ServerSettings> read_server_arguments(int argc, const char* const* argv) {
  refuse_token_argument({argv, argv + argc});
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
  if (settings.network.tls_certificate.empty() != settings.network.tls_key.empty()) {
    throw Error(ErrorCode::InvalidValue, "", "--tls-cert and --tls-key go together");
  }
  return settings;
}

}  // namespace reprise
