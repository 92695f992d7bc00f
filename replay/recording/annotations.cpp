#include "recording/annotations.hpp"

#include <iterator>
#include <utility>

#include "recording/run_outline.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

using protocol::MarkerKind;
using protocol::MarkerT;

constexpr const char* inferred_rules_text = "inferred";

bool says_the_same_of_rules(const MarkerT& a, const MarkerT& b) {
  if (!a.rules || !b.rules) return !a.rules && !b.rules;
  return a.rules->name == b.rules->name && a.rules->version == b.rules->version &&
         a.rules->declared == b.rules->declared && is_inferred(a) == is_inferred(b);
}

}  // namespace

void for_each_marker(const RunOutline& run,
                     const std::function<void(std::size_t, MarkerT)>& visit) {
  for (std::size_t segment = 0; segment < run.segments.size(); ++segment) {
    const RecordingOutline& outline = *run.segments[segment].outline;
    const std::vector<protocol::IndexEntry>& entries = outline.index.markers;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const std::uint64_t end =
          i + 1 < entries.size() ? entries[i + 1].place().offset() : outline.end_offset;
      try {
        visit(segment, read_marker(outline, {entries[i].place(), end}));
      } catch (const RecordingFault& fault) {
        throw run.located(segment, fault);
      }
    }
  }
}

MarkerT rules_marker(std::uint64_t tick, const protocol::RulesIdentityT* rules, bool inferred) {
  MarkerT marker;
  marker.tick = tick;
  marker.kind = rules != nullptr ? MarkerKind::RulesStarted : MarkerKind::RulesEnded;
  if (rules == nullptr) return marker;
  if (inferred) marker.text = inferred_rules_text;
  marker.rules = std::make_unique<protocol::RulesIdentityT>(*rules);
  // A file's name can be any bytes, but a string in a record must be UTF-8.
  for (std::string* text : {&marker.rules->name, &marker.rules->version}) {
    if (!is_utf8(*text)) *text = printable(*text);
  }
  return marker;
}

bool is_inferred(const MarkerT& marker) { return marker.text == inferred_rules_text; }

Annotations Annotations::of(const RunOutline& run) {
  Annotations found;
  std::size_t entered = 0;
  const auto enter = [&](std::size_t segment) {
    while (entered < segment) {
      const RunSegment& next = run.segments[++entered];
      const auto& link = next.outline->header.follows;
      if (!next.gap_before && link->reason != protocol::LinkReason::Recovery) continue;
      // A recovery may go back, and then replaces what was written for the later ticks.
      found.rules_.erase(found.rules_.upper_bound(next.first_tick()), found.rules_.end());
      found.add_gap_before(next.first_tick());
    }
  };
  for_each_marker(run, [&](std::size_t segment, MarkerT marker) {
    enter(segment);
    found.add(std::move(marker));
  });
  enter(run.segments.size() - 1);
  return found;
}

void Annotations::add(MarkerT marker) {
  if (marker.kind == MarkerKind::Note) return;
  if (marker.kind != MarkerKind::Metadata) {
    const bool starts = marker.kind == MarkerKind::RulesStarted;
    rules_[marker.tick] =
        rules_marker(marker.tick, starts ? marker.rules.get() : nullptr, is_inferred(marker));
    return;
  }
  const auto [last, is_new] = last_changes_.try_emplace(marker.name);
  if (!is_new && metadata_[last->second].text == marker.text) return;
  last->second = metadata_.size();
  metadata_.push_back(std::move(marker));
}

void Annotations::add_gap_before(std::uint64_t tick) {
  const MarkerT* running = rules_at(tick);
  if (running != nullptr && running->tick < tick)
    add(rules_marker(tick, running->rules.get(), true));
}

const MarkerT* Annotations::rules_at(std::uint64_t tick) const {
  const auto after = rules_.upper_bound(tick);
  if (after == rules_.begin() || !std::prev(after)->second.rules) return nullptr;
  return &std::prev(after)->second;
}

std::vector<MarkerT> Annotations::rules_changes(TickRange range) const {
  if (!notes_rules()) return {};
  const MarkerT* running = rules_at(range.first_tick);
  std::vector<MarkerT> changes = {running != nullptr ? *running : rules_marker(0, nullptr)};
  changes[0].tick = range.first_tick;
  for (auto at = rules_.upper_bound(range.first_tick);
       at != rules_.end() && at->first <= range.last_tick; ++at) {
    if (!says_the_same_of_rules(changes.back(), at->second)) changes.push_back(at->second);
  }
  return changes;
}

std::vector<RulesSpan> Annotations::rules_spans(TickRange range) const {
  const std::vector<MarkerT> changes = rules_changes(range);
  std::vector<RulesSpan> spans;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const MarkerT& start = changes[i];
    const std::uint64_t end = i + 1 < changes.size() ? changes[i + 1].tick : range.last_tick;
    if (start.rules && start.tick < end)
      spans.push_back({*start.rules, start.tick, end, is_inferred(start)});
  }
  return spans;
}

std::map<std::string, std::string> Annotations::metadata(
    const protocol::RecordingHeaderT& header) const {
  std::map<std::string, std::string> items;
  for (const auto& entry : header.metadata) items[entry->key] = entry->value;
  for (const auto& [key, index] : last_changes_) {
    if (metadata_[index].text.empty()) {
      items.erase(key);
    } else {
      items[key] = metadata_[index].text;
    }
  }
  return items;
}

std::vector<MarkerT> Annotations::markers_for(TickRange range) const {
  std::vector<MarkerT> markers = rules_changes(range);
  std::map<std::string_view, const MarkerT*> held;
  for (const MarkerT& change : metadata_) {
    if (change.tick <= range.first_tick) held[change.name] = &change;
  }
  for (const auto& item : held) markers.emplace_back(*item.second).tick = range.first_tick;
  for (const MarkerT& change : metadata_) {
    if (change.tick > range.first_tick && change.tick <= range.last_tick) markers.push_back(change);
  }
  return markers;
}

void for_each_marker_of_copy(const Recording& recording, const Annotations& annotations,
                             TickRange range, const std::function<void(const MarkerT&)>& visit) {
  for (const MarkerT& marker : annotations.markers_for(range)) visit(marker);
  const bool is_whole =
      range.first_tick == recording.first_tick() && range.last_tick == recording.last_tick();
  for_each_marker(recording.run(), [&](std::size_t, const MarkerT& marker) {
    const bool is_inside = marker.tick >= range.first_tick && marker.tick <= range.last_tick;
    if (marker.kind == MarkerKind::Note && (is_whole || is_inside)) visit(marker);
  });
}

}  // namespace reprise
