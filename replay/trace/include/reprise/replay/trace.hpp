// A trace: `#` header lines, then one line of `TICK HASH` for each tick.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"

namespace reprise {

/// A trace that another program wrote may have no header, and so none of the optional values.
struct Trace {
  std::optional<std::uint32_t> format_version;
  std::optional<std::uint32_t> simulation_revision;
  std::optional<protocol::Precision> precision;
  std::optional<std::uint64_t> stated_last_tick;
  std::uint64_t first_tick = 0;
  /// Of consecutive ticks.
  std::vector<std::uint64_t> hashes;

  bool cut_short() const {
    return stated_last_tick && first_tick + hashes.size() <= *stated_last_tick;
  }
};

/// Takes any line ends and UTF-16. Throws Error, naming the line, or if there is no tick.
Trace parse_trace(std::string_view bytes);

class TraceWriter {
 public:
  /// The header states `last_tick`, by which a reader knows a trace that was cut.
  TraceWriter(std::unique_ptr<OutputFile> file, std::uint64_t last_tick);

  void add(std::uint64_t tick, std::uint64_t hash);
  /// Writes what is buffered.
  void flush();
  /// Flushes and commits the file.
  void finish();

 private:
  std::unique_ptr<OutputFile> file_;
  std::string buffer_;
};

}  // namespace reprise
