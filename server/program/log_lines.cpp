#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <mutex>
#include <string>

#include "platform/standard_streams.hpp"
#include "program/settings.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// Returns the present time in UTC, as RFC 3339 spells it.
std::string timestamp() {
  const auto now = std::chrono::system_clock::now();
  const auto ms = std::chrono::floor<std::chrono::milliseconds>(now).time_since_epoch().count();
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(ms / 1000), ms % 1000);
}

void add_log_field(std::string& line, LogFormat format, std::string_view key,
                   std::string_view raw) {
  std::string value = printable(raw.substr(0, limits::max_log_value_bytes));
  if (raw.size() > limits::max_log_value_bytes) value += "...";
  if (format == LogFormat::Json) {
    line += (line.empty() ? "{" : ", ") + quote_json(key) + ": " + quote_json(value);
    return;
  }
  const bool is_word = !value.empty() && std::ranges::all_of(value, [](char c) {
    return c > ' ' && c <= '~' && c != '"' && c != '=' && c != '\\';
  });
  line.append(line.empty() ? "" : " ").append(key).append("=");
  line += is_word ? value : quote_json(value);
}

/// What the threads that log have in common.
struct LogState {
  std::mutex mutex;
  std::uint64_t dropped_lines = 0;
};

}  // namespace

Log log_to_standard_error(LogFormat format, LogLevel least) {
  return [state = std::make_shared<LogState>(), format, least](
             LogLevel level, std::string_view event, std::initializer_list<LogField> fields) {
    if (level < least) return;
    constexpr std::array<const char*, 3> levels = {"info", "warning", "error"};
    std::string line;
    add_log_field(line, format, "time", timestamp());
    add_log_field(line, format, "level", levels[static_cast<std::size_t>(level)]);
    add_log_field(line, format, "event", event);
    for (const LogField& field : fields) add_log_field(line, format, field.key, field.value);

    const std::lock_guard lock(state->mutex);
    std::uint64_t& dropped = state->dropped_lines;
    if (dropped > 0) add_log_field(line, format, "lines_dropped", std::to_string(dropped));
    line += format == LogFormat::Json ? "}\n" : "\n";
    dropped = try_write_standard_error(line) ? 0 : dropped + 1;
  };
}

}  // namespace reprise
