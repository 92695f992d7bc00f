#include "storage/world_recovery.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "recording/rebuild.hpp"
#include "recording/recording_outline.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "storage/folder_census.hpp"

namespace reprise {
namespace {

class SegmentRecovery {
 public:
  SegmentRecovery(const HostContext& context, const DataFolder& folder, const std::string& world,
                  const SegmentId& id)
      : options_(context.options.world),
        folder_(folder),
        world_(world),
        id_(id),
        shown_("recording " + excerpt(id.recording)),
        mark_(folder.read_sync_mark(world)) {
    if (mark_ && mark_->id.lineage == id.lineage && mark_->id.segment < id.segment) {
      // No sync of this segment has been noted.
      mark_ = SyncMark{id};
    }
    if (mark_ && (mark_->id.recording != id.recording || mark_->id.lineage != id.lineage)) {
      mark_.reset();
    }
    spares_.start = [this] { return folder_.read_spare_start(world_, id_.recording); };
    spares_.geometry = [this](std::uint64_t content_hash) { return geometry_from(content_hash); };
  }

  RecoveredWorld run(RetryingLogFile& log_file) {
    if (!folder_.has_recording(id_.recording)) return from_earlier_state("is missing", {});
    std::unique_ptr<Recovery> recovery;
    std::optional<RecordingFault> fault;
    try {
      recovery =
          std::make_unique<Recovery>(log_file, folder_.recording_path(id_.recording), options_);
      fault = recovery->recording().fault();
    } catch (const RecordingFault& found) {
      fault = found;
    }
    const std::shared_ptr<const InputFile> file = folder_.open_recording(id_.recording);
    // A crash between two records leaves nothing to look for.
    const bool is_plain = recovery && (!fault || fault->offset() == file->size());
    Rebuild rebuild =
        is_plain ? Rebuild{.is_torn_only = true} : rebuild_world(file, spares_, options_);
    const std::string state =
        is_plain ? "is an older copy or has been cut" : "is " + fault->cause();
    if (is_older_than_mark(file->size(), rebuild.last_tick)) rebuild.last_tick.reset();

    const bool was_synced = mark_ && fault && !fault->cut_short() && fault->offset() < mark_->bytes;
    if (recovery && rebuild.is_torn_only && !rebuild.has_lost_changes && !was_synced &&
        !is_behind_mark(recovery->world())) {
      const std::uint64_t tail = std::min<std::uint64_t>(file->size(), limits::max_unsynced_bytes);
      log_file.distrust_from(std::max(mark_ ? mark_->bytes : 0, file->size() - tail));
      const std::uint64_t torn_bytes = fault ? recovery->dropped_bytes() : 0;
      return {.world = std::move(recovery->world()),
              .appendable = std::move(recovery),
              .torn_bytes = torn_bytes};
    }
    if (is_plain) rebuild.world = std::move(recovery->world());
    if (!rebuild.world) return from_earlier_state(state, rebuild.last_tick);
    const bool is_blocked = rebuild.blocking_hole && !is_unsynced(*rebuild.blocking_hole);
    if (rebuild.has_lost_changes || is_blocked || is_behind_mark(*rebuild.world)) {
      return with_loss(std::move(*rebuild.world), state, rebuild.last_tick);
    }
    return {.world = std::move(*rebuild.world), .damage = fault->cause()};
  }

 private:
  /// Returns whether a power cut may take the bytes from there on. Only a mark can show that.
  bool is_unsynced(std::uint64_t offset) const { return mark_ && offset >= mark_->bytes; }

  bool is_behind_mark(const World& world) const { return mark_ && world.tick() < mark_->tick; }

  /// The end of such a file says nothing about how far the world went.
  bool is_older_than_mark(std::uint64_t bytes, std::optional<std::uint64_t> last_tick) const {
    return mark_ && (bytes < mark_->bytes || last_tick < mark_->tick);
  }

  RecoveredWorld with_loss(World world, const std::string& state,
                           std::optional<std::uint64_t> last_tick) const {
    std::string reason = shown_ + " " + state + "; the last tick that can be rebuilt is " +
                         std::to_string(world.tick());
    if (is_behind_mark(world)) {
      reason += ", and the world had reached at least " + std::to_string(mark_->tick);
    }
    return {.world = std::move(world), .damage = state, .lost_ticks = LostTicks{reason, last_tick}};
  }

  /// Falls back on the spare copy of the segment's start, or on the segment before it.
  RecoveredWorld from_earlier_state(const std::string& state,
                                    std::optional<std::uint64_t> last_tick) const {
    const SpareCopies geometry_only = {.geometry = spares_.geometry};
    Rebuild rebuild = rebuild_world(memory_input(spares_.start()), geometry_only, options_);
    if (const std::string previous = previous_segment(); !rebuild.world && !previous.empty()) {
      rebuild = rebuild_world(folder_.open_recording(previous), geometry_only, options_);
    }
    if (rebuild.world) return with_loss(std::move(*rebuild.world), state, last_tick);
    throw Error(ErrorCode::Damaged, "", shown_ + " " + state + ", and no state of it is left");
  }

  std::string previous_segment() const {
    const std::shared_ptr<const FolderCensus> census = folder_.census();
    std::string name;
    const auto first = census->recordings().find(id_.series);
    const FolderCensus::Claim* claim = census->claim(world_);
    if (id_.segment > 0 && first != census->recordings().end() && claim != nullptr &&
        first->second.world == claim->origin && id_.series != id_.recording) {
      name = id_.series;
    }
    for (const SegmentHeader* header : census->segments_of(id_.lineage)) {
      if (header->id.segment < id_.segment) name = header->id.recording;
    }
    return !name.empty() && folder_.has_recording(name) ? name : "";
  }

  /// Geometry is named by its content, so any recording's copy will do.
  Bytes geometry_from(std::uint64_t content_hash) const {
    for (const auto& [name, header] : folder_.census()->recordings()) {
      if (name == id_.recording) continue;
      try {
        const RecordingOutline outline = read_outline(folder_.open_recording(name));
        if (outline.geometry.contains(content_hash)) return outline.geometry_data(content_hash);
      } catch (const Error&) {
        continue;
      }
    }
    return {};
  }

  const WorldOptions& options_;
  const DataFolder& folder_;
  const std::string& world_;
  const SegmentId& id_;
  std::string shown_;
  std::optional<SyncMark> mark_;
  SpareCopies spares_;
};

/// A segment that was begun and never used holds nothing that the one before it lacks, unless that
/// one is damaged.
bool is_in_use(const DataFolder& folder, const SegmentHeader& header) {
  return writing_progress(folder.open_recording(header.id.recording)) >=
         (header.follows_by(protocol::LinkReason::Recovery) ? WritingProgress::Start
                                                            : WritingProgress::PastStart);
}

/// Removes the successor of a segment if a crash has cut it before the end of its header.
void remove_headless_successor(const DataFolder& folder, const FolderCensus& census, SegmentId id) {
  ++id.series_part;
  const std::string name = id.numbered_name();
  const auto names_it = [&](const auto& world) {
    return !world.second || world.second->id.recording == name;
  };
  if (!census.headless_recordings().contains(name)) return;
  if (std::ranges::any_of(census.worlds(), names_it)) return;
  try {
    read_recording_header(folder.open_recording(name));
  } catch (const RecordingFault& fault) {
    if (fault.cut_short()) folder.remove_recording(name);
  } catch (const Error&) {
    return;
  }
}

/// Moves `latest` on to each later file of its series that has lost its header and starts with the
/// state that the one before ends with. Returns the name of such a file that shows no link, but has
/// ticks which may be this world's.
std::string pass_headless_successors(const DataFolder& folder, const FolderCensus& census,
                                     SegmentId& latest) {
  std::map<std::uint64_t, std::string> later;
  for (const std::string& name : census.headless_recordings()) {
    const std::uint64_t part = part_in_series(name, latest.series);
    if (part > latest.series_part && !census.is_claimed(name)) later.emplace(part, name);
  }
  for (const auto& [part, name] : later) {
    if (!folder.has_recording(name) ||
        writing_progress(folder.open_recording(name)) != WritingProgress::PastStart) {
      continue;
    }
    if (!folder.has_recording(latest.recording) ||
        !starts_at_end_of(folder.open_recording(name), folder.open_recording(latest.recording))) {
      return name;
    }
    latest = {name, latest.series, part, latest.lineage, latest.segment + 1};
  }
  return "";
}

}  // namespace

std::string find_latest_segment(const HostContext& context, const DataFolder& folder,
                                const std::string& world, protocol::WorldFileT& file) {
  const std::shared_ptr<const FolderCensus> census = folder.census();
  if (const std::optional<std::string> writer = census->rightful_writer(world)) {
    throw Error(ErrorCode::InUse, "",
                "recording " + excerpt(file.recording) + " belongs to the world " +
                    excerpt(*writer) +
                    ", so this file is a copy; move it out of the folder worlds");
  }
  if (const FolderCensus::Claim* own = census->claim(world); own != nullptr && own->is_corrected) {
    context.options.log(LogLevel::Warning, "world_file_corrected",
                        {{"world", world}, {"advice", edited_file_advice}});
    file.checksum.clear();
  }
  const FolderCensus::Claim claim = census->claim_of(world, file);
  SegmentId latest = claim.id;
  const std::optional<SyncMark> mark = folder.read_sync_mark(world);
  if (mark && mark->id.lineage == latest.lineage && mark->id.segment > latest.segment) {
    latest = mark->id;
  }
  const std::vector<const SegmentHeader*> segments = census->segments_of(latest.lineage);
  for (auto at = segments.rbegin(); at != segments.rend(); ++at) {
    const SegmentHeader& header = **at;
    if (header.id.segment > latest.segment && folder.has_recording(header.id.recording)) {
      if (is_in_use(folder, header)) {
        latest = header.id;
      } else if (!header.follows || header.continues()) {
        folder.remove_recording(header.id.recording);
      }
    }
    const bool is_passed =
        header.id.segment > claim.id.segment && header.id.segment <= latest.segment;
    if (is_passed && header.follows_by(protocol::LinkReason::Load)) file.script.reset();
  }
  std::string possible_successor = pass_headless_successors(folder, *census, latest);
  remove_headless_successor(folder, *census, latest);
  if (latest.segment != claim.id.segment) {
    context.options.log(
        LogLevel::Warning, "world_file_stale",
        {{"world", world}, {"names", file.recording}, {"latest", latest.recording}});
  }
  if (latest.recording != file.recording || latest.lineage != file.lineage) file.checksum.clear();
  latest.store_in(file);
  file.world = claim.origin;
  return possible_successor;
}

RecoveredWorld recover_segment(const HostContext& context, const DataFolder& folder,
                               const std::string& world, const SegmentId& id,
                               const std::string& possible_successor, RetryingLogFile& log_file) {
  RecoveredWorld found = SegmentRecovery(context, folder, world, id).run(log_file);
  if (possible_successor.empty()) return found;
  const std::string damage =
      "may go on in " + excerpt(possible_successor) + ", whose start is damaged";
  const std::string reason = "recording " + excerpt(id.recording) + " " + damage +
                             "; the last tick that can be rebuilt is " +
                             std::to_string(found.world.tick());
  return {.world = std::move(found.world),
          .damage = damage,
          .lost_ticks = LostTicks{reason, std::nullopt}};
}

}  // namespace reprise
