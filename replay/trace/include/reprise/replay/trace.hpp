// This header reads and writes traces. A trace is a text file with `#` header lines, followed by
// one line of `TICK HASH` for each tick.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/version.hpp"

namespace reprise {

/// A Trace is the parsed content of a trace file. One that another program wrote may have no
/// header, and then has none of the optional values.
struct Trace {
  std::optional<std::uint32_t> format_version;
  std::optional<std::uint32_t> simulation_revision;
  std::optional<protocol::Precision> precision;
  std::optional<std::uint64_t> stated_last_tick;
  std::uint64_t first_tick = 0;
  /// The world hashes of consecutive ticks, starting at `first_tick`.
  std::vector<std::uint64_t> hashes;

  bool cut_short() const {
    return stated_last_tick && first_tick + hashes.size() <= *stated_last_tick;
  }
};

/// Parses a trace, which may have any line ends and may be in UTF-16. It throws an Error that names
/// the line if one is malformed, and also throws if the trace holds no tick.
Trace parse_trace(std::string_view bytes);

/// A TraceWriter writes a trace file one tick at a time.
class TraceWriter {
 public:
  /// Starts a trace by writing its header. The header states `last_tick`, from which a reader can
  /// tell that a trace was cut short, and `revision`, which must be that of the traced world.
  TraceWriter(std::unique_ptr<OutputFile> file, std::uint64_t last_tick,
              std::uint32_t revision = simulation_revision);

  void add(std::uint64_t tick, std::uint64_t hash);
  /// Writes the buffered lines to the file.
  void flush();
  /// Flushes and commits the file.
  void finish();

 private:
  std::unique_ptr<OutputFile> file_;
  std::string buffer_;
};

}  // namespace reprise
