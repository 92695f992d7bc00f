#include "storage/disk_world_store.hpp"

#include <utility>

#include "recording/annotations.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

/// Each try costs a world two keyframes and several syncs.
constexpr std::chrono::seconds rollover_retry_time{10};

template <class Unit>
std::uint64_t since_1970(WallTime time) {
  return static_cast<std::uint64_t>(std::chrono::floor<Unit>(time.time_since_epoch()).count());
}

bool is_named_on_disk(const DataFolder& folder, const std::string& world,
                      const std::string& recording) {
  try {
    return folder.read_world_file(world).recording == recording;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

DiskWorldStore::DiskWorldStore(const HostContext& context, const DataFolder& folder,
                               std::string world_name, protocol::WorldFileT file)
    : context_(context),
      folder_(folder),
      world_name_(std::move(world_name)),
      file_(std::move(file)) {}

World DiskWorldStore::recover() {
  const std::string possible_successor = find_latest_segment(context_, folder_, world_name_, file_);
  const SegmentId id = SegmentId::of(file_);
  const auto log_file = std::make_shared<RetryingLogFile>(context_, folder_.disk());
  RecoveredWorld found =
      recover_segment(context_, folder_, world_name_, id, possible_successor, *log_file);
  written_tick_ = found.world.tick();
  const bool is_renamed = std::exchange(file_.world, world_name_) != world_name_;
  if (!found.appendable) {
    context_.options.log(LogLevel::Warning, "recording_damaged",
                         {{"world", world_name_},
                          {"recording", id.recording},
                          {"cause", found.damage},
                          {"tick", std::to_string(written_tick_)}});
  }
  lost_ticks_ = std::move(found.lost_ticks);
  if (lost_ticks_) {
    folder_.sync_side_files(world_name_);
    return std::move(found.world);
  }

  folder_.keep_reserve();
  if (found.appendable) {
    if (found.torn_bytes > 0) {
      context_.options.log(LogLevel::Warning, "torn_tail_cut",
                           {{"world", world_name_},
                            {"recording", id.recording},
                            {"bytes", std::to_string(found.torn_bytes)},
                            {"tick", std::to_string(written_tick_)}});
    }
    segment_ =
        std::make_unique<RunningSegment>(folder_, world_name_, id, log_file, *found.appendable);
    segment_->adopt();
    // A crash may have come between the end of a match and the note of it.
    if (!file_.match &&
        Annotations::of(found.appendable->recording().run()).rules_at(written_tick_))
      note_rules(written_tick_, nullptr);
    if (file_.segment_started_at == 0) name_segment(file_, id);
    if (is_renamed || file_.checksum.empty()) write_file_or_warn();
    // The file may be a leftover copy of a world that has ended, whose recording must not grow.
    if (is_renamed && !fault()) roll_over(found.world);
  } else {
    segment_ = std::make_unique<RunningSegment>(context_, folder_, world_name_, next_segment());
    segment_->start(found.world, link_to_damaged());
    adopt_recovery_segment();
  }
  // A power cut may have taken these notes from the end of the recording.
  for (const auto& entry : file_.metadata) note_metadata(entry->key, entry->value);
  return std::move(found.world);
}

/// On a full disk the world is stalled until this succeeds, and its file names the damaged segment.
void DiskWorldStore::adopt_recovery_segment() {
  if (!segment_->try_sync()) return;
  name_segment(file_, segment_->id());
  write_file_or_warn();
  segment_->adopt();
  log_segment("recording_started", file_.recording, written_tick_);
}

RecordingLink DiskWorldStore::link_to_damaged() const {
  return {file_.recording + std::string(recording_extension), written_tick_, 0,
          protocol::LinkReason::Recovery};
}

void DiskWorldStore::resume_after_loss(const World& world) {
  begin(file_, next_segment(), world, [&] { return link_to_damaged(); });
  lost_ticks_.reset();
}

void DiskWorldStore::update_file(const FileChange& change) {
  protocol::WorldFileT changed(file_);
  change(changed);
  if (is_recording()) folder_.write_world_file(world_name_, changed);
  file_ = std::move(changed);
  has_unwritten_file_ = false;
}

void DiskWorldStore::update_file_or_warn(const FileChange& change) {
  protocol::WorldFileT changed(file_);
  change(changed);
  file_ = std::move(changed);
  if (is_recording()) write_file_or_warn();
}

void DiskWorldStore::write_file_or_warn() {
  try {
    folder_.write_world_file(world_name_, file_, Urgency::UseReserve);
    has_unwritten_file_ = false;
  } catch (const Error& error) {
    if (std::exchange(has_unwritten_file_, true)) return;
    context_.options.log(LogLevel::Warning, "world_file_not_written",
                         {{"world", world_name_}, {"cause", error.what()}});
  }
}

SegmentId DiskWorldStore::next_segment(std::string_view name) const {
  SegmentId id = SegmentId::of(file_);
  ++id.segment;
  if (!name.empty()) return {std::string(name), std::string(name), 1, id.lineage, id.segment};
  do {
    ++id.series_part;
    id.recording = id.numbered_name();
  } while (folder_.has_recording(id.recording) ||
           folder_.other_claimant(id.recording, world_name_));
  return id;
}

void DiskWorldStore::name_segment(protocol::WorldFileT& file, const SegmentId& id) const {
  id.store_in(file);
  file.format_version = format_version;
  file.world = world_name_;
  file.segment_started_at = since_1970<std::chrono::seconds>(context_.executor.wall_time());
}

void DiskWorldStore::write_file_naming(const protocol::WorldFileT& file) {
  try {
    folder_.write_world_file(world_name_, file);
    has_unwritten_file_ = false;
  } catch (const Error&) {
    if (!is_named_on_disk(folder_, world_name_, file.recording)) throw;
    // Only the last sync has failed, so the new file is the one that a restart would find.
    has_unwritten_file_ = true;
  }
}

void DiskWorldStore::begin(protocol::WorldFileT file, const SegmentId& id, const World& world,
                           const std::function<std::optional<RecordingLink>()>& follows) {
  auto segment = std::make_unique<RunningSegment>(context_, folder_, world_name_, id);
  try {
    if (segment->is_created()) segment->start(world, follows ? follows() : std::nullopt);
    if (!segment->is_created() || !segment->try_sync()) {
      const Error fault = *segment->fault();
      throw Error(fault.code(), "",
                  "cannot start recording " + excerpt(id.recording) + ": " + fault.cause());
    }
    if (!is_recording()) folder_.remove_hold(world_name_);
    name_segment(file, id);
    write_file_naming(file);
  } catch (...) {
    if (segment->is_created()) unused_recordings_.push_back(id.recording);
    remove_unused_recordings();
    throw;
  }
  if (segment_) log_segment("recording_finished", file_.recording, written_tick_);
  segment_ = std::move(segment);
  file_ = std::move(file);
  written_tick_ = world.tick();
  segment_->adopt();
  folder_.keep_reserve();
  log_segment("recording_started", file_.recording, written_tick_);
  annotate();
}

void DiskWorldStore::annotate() {
  if (file_.match) note_rules(written_tick_, file_.rules.get());
  for (const auto& entry : file_.metadata) note_metadata(entry->key, entry->value);
}

void DiskWorldStore::note_rules(std::uint64_t tick, const protocol::RulesIdentityT* rules) {
  if (segment_) segment_->recorder().note_rules(tick, rules);
}

void DiskWorldStore::note_metadata(std::string_view key, std::string_view value) {
  if (segment_) segment_->recorder().set_metadata(key, value);
}

void DiskWorldStore::mark(std::uint64_t tick, std::string_view name, std::string_view text) {
  if (segment_) segment_->recorder().mark(tick, name, text);
}

void DiskWorldStore::remove_unused_recordings() {
  std::erase_if(unused_recordings_,
                [&](const std::string& name) { return folder_.remove_recording(name); });
}

void DiskWorldStore::switch_segment(protocol::WorldFileT file, const SegmentId& id,
                                    const World& last, const World& next,
                                    protocol::LinkReason reason) {
  try {
    begin(std::move(file), id, next, [&] {
      RecordingLink link = segment_->finish(last);
      link.reason = reason;
      return link;
    });
  } catch (...) {
    segment_->reopen();
    throw;
  }
}

bool DiskWorldStore::is_due_to_roll_over() const {
  const SegmentOptions& most = context_.options.segments;
  const WallTime now = context_.executor.wall_time();
  return now >= next_rollover_try_ &&
         (segment_->is_full(most.bytes) ||
          since_1970<std::chrono::seconds>(now) >= file_.segment_started_at + most.age_s);
}

void DiskWorldStore::roll_over(const World& world) {
  remove_unused_recordings();
  try {
    switch_segment(file_, next_segment(), world, world, protocol::LinkReason::Rollover);
  } catch (const Error& error) {
    next_rollover_try_ = context_.executor.wall_time() + rollover_retry_time;
    context_.options.log(
        LogLevel::Warning, "rollover_failed",
        {{"world", world_name_}, {"recording", file_.recording}, {"cause", error.cause()}});
  }
}

void DiskWorldStore::log_segment(const char* event, const std::string& recording,
                                 std::uint64_t tick) const {
  context_.options.log(
      LogLevel::Info, event,
      {{"world", world_name_}, {"recording", recording}, {"tick", std::to_string(tick)}});
}

void DiskWorldStore::finish(const World& world) {
  remove_unused_recordings();
  const std::unique_ptr<RunningSegment> last = std::move(segment_);
  const std::string& name = last->id().recording;
  try {
    log_segment("recording_finished", name, last->finish(world).last_tick);
  } catch (const Error& error) {
    context_.options.log(LogLevel::Warning, "recording_cut_short",
                         {{"world", world_name_}, {"recording", name}, {"cause", error.cause()}});
    throw Error(error.code(), "",
                "recording " + excerpt(name) + " is cut short at tick " +
                    std::to_string(written_tick_) + " and has stopped: " + error.cause());
  }
}

void DiskWorldStore::start_recording(std::string_view name, const World& world) {
  if (is_recording()) {
    throw Error(ErrorCode::InUse, "",
                "the world is already being recorded as " + excerpt(file_.recording));
  }
  begin(file_, first_segment(name), world);
}

SegmentId DiskWorldStore::first_segment(std::string_view name) const {
  const std::string series(name);
  const auto time = since_1970<std::chrono::microseconds>(context_.executor.wall_time());
  return {.recording = series, .series = series, .lineage = series + "+" + std::to_string(time)};
}

void DiskWorldStore::remove_files() {
  folder_.remove_world_file(world_name_);
  has_unwritten_file_ = false;
  lost_ticks_.reset();
  if (!segment_) return;
  // A sync in the background may have written the mark again.
  segment_->disown();
  folder_.remove_side_files(world_name_);
}

void DiskWorldStore::stop_recording(const World& world) {
  if (!is_recording()) throw Error(ErrorCode::NotFound, "", "the world is not being recorded");
  remove_files();
  if (segment_) finish(world);
}

void DiskWorldStore::close(const World& world) {
  retry();
  try {
    if (segment_) finish(world);
  } catch (const Error&) {
    return;  // It is logged, and the next start recovers it.
  }
}

void DiskWorldStore::close_whole(const World& world) {
  if (!segment_) return;
  try {
    segment_->finish(world);
  } catch (const Error& error) {
    segment_->reopen();
    if (error.code() == ErrorCode::Io) throw;
    return close(world);
  }
  remove_unused_recordings();
  segment_.reset();
  log_segment("recording_finished", file_.recording, written_tick_);
}

void DiskWorldStore::replace_world(const World& last, const World& next, std::string_view name) {
  protocol::WorldFileT file(file_);
  file.script.reset();
  begin_run(std::move(file), last, next, name, protocol::LinkReason::Load);
}

void DiskWorldStore::move_world(const World& last, const World& next, std::string_view name) {
  begin_run(file_, last, next, name, protocol::LinkReason::Revision);
}

void DiskWorldStore::begin_run(protocol::WorldFileT file, const World& last, const World& next,
                               std::string_view name, protocol::LinkReason reason) {
  if (lost_ticks_) throw Error(ErrorCode::InUse, "", "the world is held: " + lost_ticks_->reason);
  if (segment_) {
    switch_segment(std::move(file), next_segment(name), last, next, reason);
  } else if (!name.empty()) {
    begin(std::move(file), first_segment(name), next);
  } else {
    file_ = std::move(file);
  }
}

void DiskWorldStore::record(const World& world, std::span<const protocol::Command* const> commands,
                            protocol::BatchSource source) {
  if (segment_) segment_->recorder().on_commands(world, commands, source);
}

void DiskWorldStore::record_tick(const World& world) {
  if (!segment_) return;
  segment_->record_tick(world);
  if (fault()) return;
  written_tick_ = world.tick();
  if (is_due_to_roll_over()) roll_over(world);
}

void DiskWorldStore::flush() {
  if (segment_) segment_->recorder().flush();
}

void DiskWorldStore::sync() {
  flush();
  if (segment_) segment_->try_sync();
}

std::optional<Error> DiskWorldStore::fault() const {
  return segment_ ? segment_->fault() : std::nullopt;
}

void DiskWorldStore::retry() {
  if (has_unwritten_file_) write_file_or_warn();
  if (!segment_) return;
  if (!segment_->is_adopted()) adopt_recovery_segment();
  if (segment_->is_adopted() && segment_->retry()) written_tick_ = segment_->recorder().tick();
}

}  // namespace reprise
