// The parts of the command line, and the kinds of option that they share.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/command_line.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

template <class Value>
CLI::Option* add_positional(CLI::App& app, const char* name, Value& value,
                            const char* description) {
  return app.add_option(name, value, description)->required()->type_name("");
}

/// Adds an option whose text goes to `take`. The help shows its value as `value_name`.
inline CLI::Option* add_parsed(CLI::App& app, const std::string& name, const char* value_name,
                               const std::function<void(const std::string&)>& take,
                               const std::string& description) {
  return app.add_option_function<std::string>(name, take, description)->type_name(value_name);
}

template <class Count>
CLI::Option* add_count(CLI::App& app, const std::string& name, Count& value, std::uint64_t low,
                       std::uint64_t high, const std::string& description) {
  const auto parse = [&value, name, low, high](const std::string& text) {
    value = static_cast<Count>(parse_count(name, text, low, high));
  };
  return add_parsed(app, name, "N", parse, description);
}

inline CLI::Option* add_revision(CLI::App& app, const std::string& name,
                                 std::optional<std::uint32_t>& revision,
                                 const std::string& description) {
  return add_count(app, name, revision, oldest_simulation_revision, simulation_revision,
                   description);
}

/// Adds the `--revision` of a subcommand that makes a world from its input.
inline void add_input_revision(CLI::App& app, std::optional<std::uint32_t>& revision) {
  add_revision(app, "--revision", revision,
               "The simulation revision (default: the input's own, or the newest)");
}

/// Each use of the option gives one value.
template <class Take>
CLI::Option* add_repeatable(CLI::App& app, const std::string& name, const std::string& value_name,
                            const std::string& description, Take take) {
  const auto take_all = [take](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) take(text);
  };
  return app.add_option_function<std::vector<std::string>>(name, take_all, description)
      ->type_name(value_name)
      ->allow_extra_args(false);
}

inline std::filesystem::path parse_path(const std::string& option, const std::string& text) {
  // CLI11 takes the next argument even if it is an option, as in `--save --json`.
  if (text.empty() || text.starts_with('-')) {
    throw Error(ErrorCode::InvalidValue, option, "needs a file's name, not " + excerpt(text));
  }
  return text;
}

inline CLI::Option* add_output(CLI::App& app, const std::string& name,
                               std::optional<std::filesystem::path>& path,
                               const std::string& description) {
  const auto parse = [&path, name](const std::string& text) { path = parse_path(name, text); };
  return add_parsed(app, name, "FILE", parse, description);
}

inline void add_rules_option(
    CLI::App& app, LibraryPaths& libraries,
    const std::string& description = "A library of the rules that a recording of inputs needs") {
  add_repeatable(
      app, "--rules", "FILE", description + "; may be repeated",
      [&libraries](const std::string& text) { libraries.push_back(parse_path("--rules", text)); });
}

inline void add_alone_flag(CLI::App& app, bool& alone) {
  app.add_flag("--alone", alone, "Read a recording's file without the other segments of its run");
}

/// The options that go with `record`.
void add_recorder_options(CLI::App& app, CLI::Option* record, RecorderOptions& options,
                          std::vector<protocol::MarkerT>& markers);

/// Adds `repair`, `extract`, `cut`, `export` and `convert`. After parsing, the result runs the one
/// that was asked for, if any was.
std::function<std::optional<ExitStatus>()> declare_recording_subcommands(CLI::App& app,
                                                                         unsigned default_threads);

/// Adds `remote`. After parsing, the result does what its arguments ask.
std::function<ExitStatus()> declare_remote(CLI::App& program);

}  // namespace reprise::cli
