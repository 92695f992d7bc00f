#include <fmt/format.h>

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

/// The present time in UTC, as RFC 3339 spells it. Making one neither allocates nor takes a lock.
class Timestamp {
 public:
  Timestamp() {
    namespace time = std::chrono;
    const auto now = time::floor<time::milliseconds>(time::system_clock::now());
    const auto midnight = time::floor<time::days>(now);
    const time::year_month_day day(midnight);
    const time::hh_mm_ss clock(now - midnight);
    fmt::format_to_n(text_.data(), text_.size(), "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z",
                     int{day.year()}, unsigned{day.month()}, unsigned{day.day()},
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
  }
  std::string_view text() const { return {text_.data(), text_.size()}; }

 private:
  std::array<char, 24> text_{};
};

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
    add_log_field(line, format, "time", Timestamp().text());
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

CrashLog crash_log_to_standard_error(LogFormat format, const std::filesystem::path& library) {
  // Only the library's path can need escaping, and that is done now.
  std::string last_field = " ";
  add_log_field(last_field, format, "library", library.string());
  return [format, last = last_field.substr(1)](std::string_view world, std::string_view tick,
                                               std::string_view cause) {
    constexpr std::string_view as_text =
        "time={} level=error event=rules_crashed world={} tick={} cause={}{}\n";
    constexpr std::string_view as_json =
        R"({{"time": "{}", "level": "error", "event": "rules_crashed", "world": "{}", )"
        R"("tick": "{}", "cause": "{}"{}}})"
        "\n";
    std::array<char, 8 * limits::max_log_value_bytes> line;
    const auto written = fmt::format_to_n(
        line.data(), line.size(), fmt::runtime(format == LogFormat::Json ? as_json : as_text),
        Timestamp().text(), world, tick, cause, last);
    try_write_standard_error({line.data(), written.out});
  };
}

}  // namespace reprise
