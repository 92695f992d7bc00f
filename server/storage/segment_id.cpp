#include "storage/segment_id.hpp"

#include <charconv>
#include <string_view>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

std::uint64_t number_in(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace

SegmentId SegmentId::of(const protocol::WorldFileT& file) {
  return {file.recording, file.series, file.series_part, file.lineage, file.segment};
}

void SegmentId::store_in(protocol::WorldFileT& file) const {
  file.recording = recording;
  file.series = series;
  file.series_part = series_part;
  file.lineage = lineage;
  file.segment = segment;
}

std::string SegmentId::numbered_name() const {
  if (series_part <= 1) return series;
  const std::string suffix = "." + std::to_string(series_part);
  return series.substr(0, limits::max_hosted_name_bytes - suffix.size()) + suffix;
}

std::map<std::string, std::string> SegmentId::metadata(const std::string& world) const {
  std::map<std::string, std::string> entries = {{"world", world}, {"recording", recording}};
  // A lineage's id holds a time. Without it, equal requests give equal first recordings.
  if (segment == 0) return entries;
  entries.insert({{"series", series}, {"lineage", lineage}, {"segment", std::to_string(segment)}});
  return entries;
}

std::uint64_t part_in_series(const std::string& name, const std::string& series) {
  const SegmentId id = {
      .series = series,
      .series_part = number_in(std::string_view(name).substr(name.rfind('.') + 1))};
  return id.series_part > 1 && id.numbered_name() == name ? id.series_part : 0;
}

SegmentHeader::SegmentHeader(const std::string& name, const protocol::RecordingHeaderT& header) {
  std::map<std::string, std::string> entries;
  for (const auto& entry : header.metadata) entries[entry->key] = entry->value;
  world = entries["world"];
  is_original = entries["recording"] == name;
  is_copy = !is_original && !entries["recording"].empty();
  if (header.follows) follows = *header.follows;
  id.recording = id.series = name;
  if (!is_original || entries["lineage"].empty()) return;
  id.series = entries["series"];
  if (id.series != name) id.series_part = number_in(name.substr(name.rfind('.') + 1));
  id.lineage = entries["lineage"];
  id.segment = number_in(entries["segment"]);
}

}  // namespace reprise
