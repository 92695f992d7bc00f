#include "reprise/replay/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/versions.hpp"
#include "reprise/version.hpp"
#include "reprise/world.hpp"

namespace reprise {
namespace {

constexpr std::string_view trace_title = "# reprise trace";
/// Makes the cost of a system call vanish beside that of the ticks.
constexpr std::size_t trace_buffer_bytes = 1 << 16;

/// Removes and returns the text up to the next line end.
std::string_view take_trace_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Removes and returns the next word, which is empty at the line's end.
std::string_view take_trace_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(word.size());
  return word;
}

template <class Number>
std::optional<Number> parse_trace_number(std::string_view word) {
  Number number = 0;
  const char* begin = word.data();
  const char* end = begin + word.size();
  const std::from_chars_result result = std::from_chars(begin, end, number);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return number;
}

struct TraceLine {
  std::uint64_t tick;
  std::uint64_t hash;
};

std::optional<TraceLine> parse_tick_line(std::string_view line) {
  const auto tick = parse_trace_number<std::uint64_t>(take_trace_word(line));
  const std::optional<std::uint64_t> hash = parse_hash(take_trace_word(line));
  if (!tick || *tick > limits::max_tick || !hash || !take_trace_word(line).empty()) return {};
  return TraceLine{*tick, *hash};
}

/// Returns false if a known key has a bad value. Any other `#` line is a comment.
bool read_header_line(std::string_view line, Trace& trace) {
  if (take_trace_word(line) != "#") return true;
  const std::string_view key = take_trace_word(line);
  const std::string_view value = take_trace_word(line);
  const auto read_number = [&]<class Number>(std::optional<Number>& field) {
    field = parse_trace_number<Number>(value);
    return field.has_value();
  };
  if (key == "format_version:") return read_number(trace.format_version);
  if (key == "simulation_revision:") return read_number(trace.simulation_revision);
  if (key == "last_tick:") return read_number(trace.stated_last_tick);
  if (key != "precision:") return true;
  for (const protocol::Precision candidate : protocol::EnumValuesPrecision()) {
    if (value == precision_name(candidate)) trace.precision = candidate;
  }
  return trace.precision.has_value();
}

bool is_blank_line(std::string_view line) { return take_trace_word(line).empty(); }

}  // namespace

Trace parse_trace(std::string_view bytes) {
  const std::string decoded = decode_text(bytes);
  std::string_view text = decoded;
  Trace trace;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_trace_line(text);
    const auto refuse = [&](const std::string& cause) {
      return Error(ErrorCode::Malformed, fmt::format("line {}", number), cause);
    };
    if (is_blank_line(line)) continue;
    if (line.starts_with('#')) {
      if (!read_header_line(line, trace)) throw refuse(excerpt(line) + " has a bad value");
      if (trace.format_version) check_format_version(*trace.format_version);
      continue;
    }
    const std::optional<TraceLine> entry = parse_tick_line(line);
    const bool torn = text.empty() && !decoded.ends_with('\n') && trace.cut_short();
    if (!entry && torn) break;
    if (!entry) throw refuse(excerpt(line) + " is not a tick and a hash of 16 hex digits");
    if (trace.hashes.empty()) trace.first_tick = entry->tick;
    const std::uint64_t due = trace.first_tick + trace.hashes.size();
    if (entry->tick != due) throw refuse(fmt::format("tick {} where {} is due", entry->tick, due));
    if (trace.stated_last_tick && due > *trace.stated_last_tick) {
      throw refuse(fmt::format("tick {} is past the header's last_tick", due));
    }
    trace.hashes.push_back(entry->hash);
  }
  if (trace.hashes.empty()) throw Error(ErrorCode::Malformed, "", "the trace holds no tick");
  return trace;
}

bool starts_like_trace(std::string_view bytes) {
  const std::string decoded = decode_text(bytes);
  for (std::string_view text = decoded; !text.empty();) {
    const std::string_view line = take_trace_line(text);
    if (line == trace_title) return true;
    if (!is_blank_line(line) && !line.starts_with('#')) return parse_tick_line(line).has_value();
  }
  return false;
}

TraceWriter::TraceWriter(std::unique_ptr<OutputFile> file, std::uint64_t last_tick)
    : file_(std::move(file)),
      buffer_(fmt::format("{}\n# format_version: {}\n# simulation_revision: {}\n# precision: {}\n"
                          "# last_tick: {}\n",
                          trace_title, format_version, simulation_revision,
                          precision_name(precision()), last_tick)) {
  // A full disk shows now, not after the run.
  flush();
}

void TraceWriter::add(std::uint64_t tick, std::uint64_t hash) {
  buffer_ += fmt::format("{} {}\n", tick, format_hash(hash));
  if (buffer_.size() >= trace_buffer_bytes) flush();
}

void TraceWriter::flush() {
  file_->write(bytes_of(buffer_));
  buffer_.clear();
}

void TraceWriter::finish() {
  flush();
  file_->commit();
}

}  // namespace reprise
