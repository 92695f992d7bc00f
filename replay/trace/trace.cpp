#include "reprise/replay/trace.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/trace_line.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/versions.hpp"
#include "reprise/version.hpp"
#include "reprise/world.hpp"

namespace reprise {
namespace {

/// Makes the cost of a system call vanish beside that of the ticks.
constexpr std::size_t trace_buffer_bytes = 1 << 16;

/// Returns false if a known key has a bad value. Any other `#` line is a comment.
bool read_header_line(std::string_view line, Trace& trace) {
  if (take_trace_word(line) != "#") return true;
  const std::string_view key = take_trace_word(line);
  const std::string_view value = take_trace_word(line);
  const auto read_number = [&]<class Number>(std::optional<Number>& field) {
    field = parse_decimal<Number>(value);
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

TraceWriter::TraceWriter(std::unique_ptr<OutputFile> file, std::uint64_t last_tick,
                         std::uint32_t revision)
    : file_(std::move(file)),
      buffer_(fmt::format("{}\n# format_version: {}\n# simulation_revision: {}\n# precision: {}\n"
                          "# last_tick: {}\n",
                          trace_title, format_version, revision, precision_name(precision()),
                          last_tick)) {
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
