// What a recording's markers say besides the user's notes: which rules ran, and later metadata.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "reprise/replay/recording.hpp"

namespace reprise {

/// Reads a run's markers of every kind in the order in which they were written, and passes each to
/// `visit` with the index of its segment. Throws RecordingFault.
void for_each_marker(const RunOutline& run,
                     const std::function<void(std::size_t, protocol::MarkerT)>& visit);

/// Returns the marker that starts these rules, or with null the one that ends any.
protocol::MarkerT rules_marker(std::uint64_t tick, const protocol::RulesIdentityT* rules,
                               bool inferred = false);
/// Returns whether a RulesStarted marker only names the rules, and leaves open in which of the
/// following ticks they ran.
bool is_inferred(const protocol::MarkerT& marker);

class Annotations {
 public:
  /// Throws RecordingFault.
  static Annotations of(const RunOutline& run);

  /// Takes the next marker in the file's order. A note is ignored.
  void add(protocol::MarkerT marker);
  /// Notes that markers may have been lost before this tick, so that the rules which ran until
  /// then may have ended.
  void add_gap_before(std::uint64_t tick);

  /// Returns whether any marker starts or ends rules.
  bool notes_rules() const { return !rules_.empty(); }
  /// Returns the RulesStarted marker that holds at a tick, or null.
  const protocol::MarkerT* rules_at(std::uint64_t tick) const;
  std::vector<RulesSpan> rules_spans(TickRange range) const;
  std::map<std::string, std::string> metadata(const protocol::RecordingHeaderT& header) const;
  /// Returns the markers for a copy of these ticks: what holds at the first, and the later changes.
  std::vector<protocol::MarkerT> markers_for(TickRange range) const;

 private:
  /// Returns the markers in the range that change the rules, after one for its first tick.
  std::vector<protocol::MarkerT> rules_changes(TickRange range) const;

  /// The last marker of rules that was written for each tick.
  std::map<std::uint64_t, protocol::MarkerT> rules_;
  /// The changes of metadata, without those that repeat an item's value.
  std::vector<protocol::MarkerT> metadata_;
  /// The index in `metadata_` of each key's last change.
  std::map<std::string, std::size_t> last_changes_;
};

/// Passes the markers that a copy of these ticks takes to `visit`. Only a copy of the whole
/// recording takes the notes on ticks outside it. Throws RecordingFault.
void for_each_marker_of_copy(const Recording& recording, const Annotations& annotations,
                             TickRange range,
                             const std::function<void(const protocol::MarkerT&)>& visit);

}  // namespace reprise
