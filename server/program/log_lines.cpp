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

class LogWriter {
 public:
  explicit LogWriter(LogFormat format) : format_(format) {}

  void write(LogLevel level, std::string_view event, std::initializer_list<LogField> fields) {
    constexpr std::array<const char*, 3> levels = {"info", "warning", "error"};
    std::string line;
    add_log_field(line, format_, "time", timestamp());
    add_log_field(line, format_, "level", levels[static_cast<std::size_t>(level)]);
    add_log_field(line, format_, "event", event);
    for (const LogField& field : fields) add_log_field(line, format_, field.key, field.value);

    const std::lock_guard lock(mutex_);
    if (dropped_ > 0) add_log_field(line, format_, "lines_dropped", std::to_string(dropped_));
    line += format_ == LogFormat::Json ? "}\n" : "\n";
    dropped_ = try_write_standard_error(line) ? 0 : dropped_ + 1;
  }

 private:
  LogFormat format_;
  std::mutex mutex_;
  std::uint64_t dropped_ = 0;
};

}  // namespace

Log log_to_standard_error(LogFormat format, LogLevel least) {
  return [writer = std::make_shared<LogWriter>(format), least](
             LogLevel level, std::string_view event, std::initializer_list<LogField> fields) {
    if (level >= least) writer->write(level, event, fields);
  };
}

}  // namespace reprise
