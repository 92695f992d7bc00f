#include "program/server_arguments.hpp"

#include <CLI/CLI.hpp>
#include <map>
#include <set>
#include <string>

#include "platform/command_line.hpp"
#include "platform/token.hpp"
#include "program/config_file.hpp"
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

/// A setting, and the values that flags gave it.
struct Flag {
  Setting setting;
  std::vector<std::string> values;
};
using Flags = std::map<std::string, Flag>;

void set_from(const std::string& place, const Setting& setting, const std::string& value) {
  try {
    setting.set(value);
  } catch (const Error& error) {
    throw Error(error.code(), place, error.what());
  }
}

void apply_config_file(const std::filesystem::path& path, const Flags& flags) {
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
    const auto& [setting, values] = found->second;
    const std::string place = entry.place + ": " + entry.name;
    if (!seen.insert(entry.name).second && !setting.may_repeat) {
      throw Error(ErrorCode::InvalidValue, place, "is set twice");
    }
    if (!values.empty()) continue;
    const bool is_path = setting.value_name == "FILE" || setting.value_name == "DIR";
    set_from(place, setting, is_path ? (path.parent_path() / entry.value).string() : entry.value);
  }
}

void declare_flags(CLI::App& app, ServerSettings& settings, Flags& flags) {
  for (const SettingGroup& group : list_settings(settings)) {
    for (const Setting& setting : group.settings) {
      Flag& flag = flags[setting.name] = {setting, {}};
      CLI::Option* option = app.add_option(
          "--" + setting.name,
          [&flag](const CLI::results_t& values) {
            flag.values = values;
            return true;
          },
          setting.help);
      option->type_name(setting.value_name)->group(group.title);
      if (setting.may_repeat) option->take_all();
    }
  }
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
  Flags flags;
  declare_flags(app, settings, flags);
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

  if (*has_config) apply_config_file(config, flags);
  for (const auto& [name, flag] : flags) {
    for (const std::string& value : flag.values) set_from("--" + name, flag.setting, value);
  }
  if (settings.network.tls_certificate.empty() != settings.network.tls_key.empty()) {
    throw Error(ErrorCode::InvalidValue, "", "--tls-cert and --tls-key go together");
  }
  return settings;
}

}  // namespace reprise
