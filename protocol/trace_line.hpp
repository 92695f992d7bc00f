// The syntax of one line of a trace. Both the trace reader and file-kind detection use it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "protocol/parse_number.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {

inline constexpr std::string_view trace_title = "# reprise trace";

/// Removes and returns the text up to the next line end.
inline std::string_view take_trace_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Removes and returns the next word, which is empty at the line's end.
inline std::string_view take_trace_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(word.size());
  return word;
}

struct TraceLine {
  std::uint64_t tick;
  std::uint64_t hash;
};

inline std::optional<TraceLine> parse_tick_line(std::string_view line) {
  const auto tick = parse_decimal<std::uint64_t>(take_trace_word(line));
  const std::optional<std::uint64_t> hash = parse_hash(take_trace_word(line));
  if (!tick || *tick > limits::max_tick || !hash || !take_trace_word(line).empty()) return {};
  return TraceLine{*tick, *hash};
}

inline bool is_blank_line(std::string_view line) { return take_trace_word(line).empty(); }

}  // namespace reprise
