#include "storage/folder_census.hpp"

#include <algorithm>
#include <tuple>

#include "recording/rebuild.hpp"

namespace reprise {

FolderCensus::FolderCensus(const DataFolder& folder) {
  // The worlds are read last, so a recording that is seen here and still runs is claimed there.
  for (const std::string& name : folder.recordings()) {
    try {
      const auto header = corrected_header(folder.open_recording(name));
      if (!header) {
        headless_.insert(name);
        continue;
      }
      const SegmentHeader& added = recordings_.try_emplace(name, name, *header).first->second;
      if (!added.id.lineage.empty()) by_lineage_.emplace(added.id.lineage, &added);
    } catch (const Error&) {
      continue;
    }
  }
  for (const std::string& world : folder.world_names()) {
    if (!is_hosted_name(world)) continue;
    std::optional<Claim>& claim = worlds_[world];
    try {
      bool is_corrected = false;
      claim = claim_of(world, folder.read_world_file(world, is_corrected));
      claim->is_corrected = is_corrected;
      const std::optional<SyncMark> mark = folder.read_sync_mark(world);
      claim->has_written = mark && mark->id.lineage == claim->id.lineage;
    } catch (const Error&) {
      continue;
    }
  }
}

const SegmentHeader* FolderCensus::find(const std::string& recording) const {
  const auto found = recordings_.find(recording);
  return found == recordings_.end() ? nullptr : &found->second;
}

const FolderCensus::Claim* FolderCensus::claim(const std::string& world) const {
  const auto found = worlds_.find(world);
  return found == worlds_.end() || !found->second ? nullptr : &*found->second;
}

bool FolderCensus::is_claimed(const std::string& recording) const {
  return std::ranges::any_of(worlds_, [&](const auto& world) {
    return world.second && world.second->id.recording == recording;
  });
}

FolderCensus::Claim FolderCensus::claim_of(const std::string& world,
                                           const protocol::WorldFileT& file) const {
  Claim claim = {
      .id = SegmentId::of(file), .origin = file.world, .leaves_result = file.life != nullptr};
  const SegmentHeader* header = find(file.recording);
  if (claim.origin.empty()) {
    claim.origin = header != nullptr && !header->world.empty() ? header->world : world;
  }
  // An operator who points a file at a copy of a recording has made a world of its own.
  if (file.recording != claim.id.numbered_name() || (header != nullptr && header->is_copy)) {
    claim.id = {.recording = file.recording, .series = file.recording};
  }
  if (claim.id.lineage.empty()) {
    claim.id.lineage = claim.id.series + "@" + (header != nullptr ? header->world : world);
  }
  return claim;
}

bool FolderCensus::descends_from(std::string recording, const std::string& ancestor) const {
  // Names can be used again, so the links may form a loop.
  for (std::size_t links = 0; links < recordings_.size(); ++links) {
    const SegmentHeader* header = find(recording);
    if (header == nullptr || !header->follows) break;
    recording = std::filesystem::path(header->follows->name).stem().string();
    if (recording == ancestor) return true;
  }
  return false;
}

bool FolderCensus::is_named_instead_of(const Claim& named, const Claim& other) const {
  if (named.id.recording != other.id.recording || named.id.lineage == other.id.lineage)
    return false;
  const SegmentHeader* header = find(named.id.recording);
  return header != nullptr && header->world == named.origin && header->world != other.origin;
}

std::optional<std::string> FolderCensus::rightful_writer(const std::string& world) const {
  const auto own = worlds_.find(world);
  if (own == worlds_.end() || !own->second) return std::nullopt;
  const Claim& claim = *own->second;
  if (const auto origin = worlds_.find(claim.origin); origin != worlds_.end() && origin != own) {
    const std::optional<Claim>& original = origin->second;
    if (!original || descends_from(original->id.recording, claim.id.recording)) return claim.origin;
  }

  const auto rank = [](const auto& entry) {
    const Claim& ranked = *entry.second;
    return std::tuple(ranked.origin == entry.first, ranked.has_written, ranked.id.segment,
                      ranked.id.series_part);
  };
  // Among equals, the first name wins.
  auto best = worlds_.end();
  for (auto other = worlds_.begin(); other != worlds_.end(); ++other) {
    const bool competes = other->second && (other->second->id.lineage == claim.id.lineage ||
                                            other->second->id.recording == claim.id.recording);
    if (!competes || is_named_instead_of(claim, *other->second)) continue;
    if (is_named_instead_of(*other->second, claim)) return other->first;
    if (best == worlds_.end() || rank(*other) > rank(*best)) best = other;
  }
  return best == own ? std::nullopt : std::optional(best->first);
}

std::optional<std::string> FolderCensus::renamed_from(const std::string& former,
                                                      const std::optional<SyncMark>& mark) const {
  for (const auto& [world, claimed] : worlds_) {
    if (world == former || !claimed || claimed->has_written) continue;
    // A held world's file is not written, so its origin may be several names back.
    const bool fits = mark ? mark->id.lineage == claimed->id.lineage : claimed->origin == former;
    if (fits && !rightful_writer(world)) return world;
  }
  return std::nullopt;
}

std::vector<const SegmentHeader*> FolderCensus::segments_of(const std::string& lineage) const {
  std::vector<const SegmentHeader*> segments;
  for (auto [at, end] = by_lineage_.equal_range(lineage); at != end; ++at) {
    segments.push_back(at->second);
  }
  std::ranges::stable_sort(segments, {}, [](const SegmentHeader* header) {
    return std::pair(header->id.segment, header->id.series_part);
  });
  return segments;
}

}  // namespace reprise
