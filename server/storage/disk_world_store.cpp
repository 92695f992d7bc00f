#include "storage/disk_world_store.hpp"

#include <utility>

#include "reprise/protocol/text.hpp"
#include "reprise/replay/recovery.hpp"
#include "reprise/version.hpp"

namespace reprise {

DiskWorldStore::DiskWorldStore(const HostContext& context, const DataFolder& folder,
                               std::string world_name, protocol::WorldFileT file)
    : context_(context),
      folder_(folder),
      world_name_(std::move(world_name)),
      file_(std::move(file)) {}

World DiskWorldStore::recover() {
  const auto disk = std::make_shared<RetryingLogFile>(context_, folder_.disk());
  Recovery recovery(*disk, folder_.recording_path(file_.recording), context_.options.world);
  const auto& damage = recovery.recording().fault();
  if (damage && !damage->cut_short()) {
    // A power cut can cause this damage, but so can bit rot, and then valid ticks lie behind it.
    const std::string kept = folder_.keep_recording_tail(file_.recording, recovery.dropped_bytes());
    context_.options.log(LogLevel::Warning, "recording_damaged",
                         {{"world", world_name_}, {"cause", damage->what()}, {"tail", kept}});
  }
  recording_ = {disk, std::make_unique<Recorder>(recovery)};
  written_tick_ = recovery.world().tick();
  folder_.keep_reserve();
  return std::move(recovery.world());
}

void DiskWorldStore::resume_after_loss(const World& world) {
  protocol::WorldFileT file(file_);
  name_next_part(file);
  const RecordingLink link = {file_.recording + std::string(recording_extension), written_tick_, 0,
                              protocol::LinkReason::Recovery};
  begin(std::move(file), world, link);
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

DiskWorldStore::ActiveRecording DiskWorldStore::create(const std::string& name, const World& world,
                                                       std::optional<RecordingLink> follows) const {
  const std::filesystem::path path = folder_.new_recording_path(name);
  RecorderOptions options;
  options.overwrite = false;
  options.follows = std::move(follows);
  options.metadata["world"] = world_name_;
  ActiveRecording running{std::make_shared<RetryingLogFile>(context_, folder_.disk()), nullptr};
  try {
    running.recorder = std::make_unique<Recorder>(*running.disk, path, world, options);
    running.recorder->sync();
    return running;
  } catch (const Error& error) {
    if (running.recorder) folder_.remove_recording(name);
    throw Error(error.code(), "", "cannot start recording " + excerpt(name) + ": " + error.cause());
  }
}

void DiskWorldStore::begin(protocol::WorldFileT file, const World& world,
                           std::optional<RecordingLink> follows) {
  file.format_version = format_version;
  ActiveRecording running = create(file.recording, world, std::move(follows));
  try {
    if (!is_recording()) folder_.remove_hold(world_name_);
    folder_.write_world_file(world_name_, file);
  } catch (const Error&) {
    if (!lost_ticks_) remove_file_or_warn();
    folder_.remove_recording(file.recording);
    throw;
  }
  recording_ = std::move(running);
  file_ = std::move(file);
  has_unwritten_file_ = false;
  written_tick_ = world.tick();
  folder_.keep_reserve();
  context_.options.log(LogLevel::Info, "recording_started",
                       {{"world", world_name_},
                        {"recording", file_.recording},
                        {"tick", std::to_string(world.tick())}});
}

void DiskWorldStore::remove_file_or_warn() {
  try {
    folder_.remove_world_file(world_name_);
  } catch (const Error& error) {
    context_.options.log(LogLevel::Warning, "world_file_not_removed",
                         {{"world", world_name_}, {"cause", error.what()}});
  }
}

RecordingLink DiskWorldStore::finish(const World& world) {
  const ActiveRecording last = *std::exchange(recording_, std::nullopt);
  try {
    RecordingLink link = last.recorder->finish(world);
    context_.options.log(LogLevel::Info, "recording_finished",
                         {{"world", world_name_},
                          {"recording", file_.recording},
                          {"tick", std::to_string(link.last_tick)}});
    return link;
  } catch (const Error& error) {
    context_.options.log(
        LogLevel::Warning, "recording_cut_short",
        {{"world", world_name_}, {"recording", file_.recording}, {"cause", error.cause()}});
    throw Error(error.code(), "",
                "recording " + excerpt(file_.recording) + " is cut short at tick " +
                    std::to_string(written_tick_) + " and has stopped: " + error.cause());
  }
}

void DiskWorldStore::start_recording(std::string_view name, const World& world) {
  if (is_recording()) {
    throw Error(ErrorCode::InUse, "",
                "the world is already being recorded as " + excerpt(file_.recording));
  }
  protocol::WorldFileT file(file_);
  file.recording = file.series = name;
  file.series_part = 1;
  begin(std::move(file), world, std::nullopt);
}

void DiskWorldStore::stop_recording(const World& world) {
  if (!is_recording()) throw Error(ErrorCode::NotFound, "", "the world is not being recorded");
  folder_.remove_world_file(world_name_);
  has_unwritten_file_ = false;
  lost_ticks_.reset();
  if (recording_) finish(world);
}

void DiskWorldStore::close(const World& world) {
  if (has_unwritten_file_) write_file_or_warn();
  try {
    if (recording_) finish(world);
  } catch (const Error&) {
    return;  // It is logged, and the next start recovers it.
  }
}

void DiskWorldStore::name_next_part(protocol::WorldFileT& file) const {
  do {
    const std::string suffix = "." + std::to_string(++file.series_part);
    file.recording = file.series.substr(0, limits::max_hosted_name_bytes - suffix.size()) + suffix;
  } while (folder_.has_recording(file.recording));
}

void DiskWorldStore::replace_world(const World& last, const World& next, std::string_view name) {
  protocol::WorldFileT file(file_);
  file.script.reset();
  if (!name.empty()) {
    file.recording = file.series = name;
    file.series_part = 1;
  } else if (is_recording()) {
    name_next_part(file);
  } else {
    file_ = std::move(file);
    return;
  }
  if (!is_recording()) return begin(std::move(file), next, std::nullopt);

  // The new header holds the old file's last checksum, which only finishing gives. So the new file
  // is first written on trial, while a failure still leaves the old one running.
  create(file.recording, next, std::nullopt);
  folder_.remove_recording(file.recording);
  try {
    begin(std::move(file), next, finish(last));
  } catch (const Error& error) {
    remove_file_or_warn();
    throw Error(error.code(), "", error.cause() + "; the world is no longer being recorded");
  }
}

void DiskWorldStore::record(const World& world, std::span<const protocol::Command* const> commands,
                            protocol::BatchSource source) {
  if (recording_) recording_->recorder->on_commands(world, commands, source);
}

void DiskWorldStore::record_tick(const World& world) {
  if (!recording_) return;
  recording_->recorder->on_step(world);
  if (!fault()) written_tick_ = world.tick();
}

void DiskWorldStore::flush() {
  if (recording_) recording_->recorder->flush();
}

std::optional<Error> DiskWorldStore::fault() const {
  return recording_ ? recording_->disk->fault() : std::nullopt;
}

void DiskWorldStore::retry() {
  if (has_unwritten_file_) write_file_or_warn();
  if (recording_ && recording_->disk->retry()) written_tick_ = recording_->recorder->tick();
}

}  // namespace reprise
