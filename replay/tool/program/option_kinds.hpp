// Options of the kinds that several subcommands take.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/command_line.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::cli {

inline CLI::Option* add_count(CLI::App& app, const std::string& name,
                              std::optional<std::uint64_t>& value, std::uint64_t low,
                              std::uint64_t high, const std::string& description) {
  const auto parse = [&value, name, low, high](const std::string& text) {
    value = parse_count(name, text, low, high);
  };
  return app.add_option_function<std::string>(name, parse, description)->type_name("N");
}

inline CLI::Option* add_output(CLI::App& app, const std::string& name,
                               std::optional<std::filesystem::path>& path,
                               const std::string& description) {
  const auto parse = [&path, name](const std::string& text) {
    // CLI11 takes the next argument even if it is an option, as in `--save --json`.
    if (text.empty() || text.starts_with('-')) {
      throw Error(ErrorCode::InvalidValue, name, "needs a file's name, not " + excerpt(text));
    }
    path = text;
  };
  return app.add_option_function<std::string>(name, parse, description)->type_name("FILE");
}

}  // namespace reprise::cli
