#include "hosted_world.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise {

HostedWorld::HostedWorld(std::string name, World world, Script script, const DataFolder& folder,
                         const Log& log)
    : name_(std::move(name)),
      world_(std::move(world)),
      script_(std::move(script)),
      folder_(folder),
      log_(log) {
  world_.set_observer(this);
}

protocol::WorldInfoT HostedWorld::info() const {
  protocol::WorldInfoT info;
  info.name = name_;
  info.tick = world_.tick();
  info.hash = world_.hash();
  info.after_commands = world_.after_commands();
  info.body_count = static_cast<std::uint32_t>(world_.body_count());
  info.awake_count = static_cast<std::uint32_t>(world_.awake_count());
  info.joint_count = static_cast<std::uint32_t>(world_.joint_count());
  if (is_recording()) info.recording = recording_name_;
  return info;
}

void HostedWorld::apply(std::span<const protocol::Command* const> commands) {
  world_.apply(commands);
}

void HostedWorld::step() {
  try {
    script_.apply(world_);
  } catch (const Error& error) {
    script_.skip(world_);
    throw Error(error.code(), error.field(),
                error.cause() + "; the next step skips the script's commands for this tick");
  }
  world_.step();
}

void HostedWorld::on_commands(const World& world,
                              std::span<const protocol::Command* const> commands,
                              protocol::BatchSource source) {
  note_changes();
  try {
    if (recorder_) recorder_->on_commands(world, commands, source);
  } catch (const Error& error) {
    recording_failure_ = drop_recording(error);
  }
}

void HostedWorld::on_step(const World& world) {
  note_changes();
  try {
    if (recorder_) recorder_->on_step(world);
  } catch (const Error& error) {
    recording_failure_ = drop_recording(error);
  }
}

void HostedWorld::note_changes() {
  if (changed_ == nullptr) return;
  const std::vector<Id> latest = world_.changed_bodies();
  if (std::ranges::includes(*changed_, latest)) return;
  std::vector<Id> all;
  all.reserve(changed_->size() + latest.size());
  std::ranges::set_union(*changed_, latest, std::back_inserter(all));
  *changed_ = std::move(all);
}

void HostedWorld::report_recording_failure() {
  if (!recording_failure_) return;
  throw Error(*std::exchange(recording_failure_, std::nullopt));
}

void HostedWorld::start_recording(std::string_view name) {
  if (is_recording()) {
    throw Error(ErrorCode::InUse, "",
                "the world is already being recorded as " + excerpt(recording_name_));
  }
  open_recording(std::string(name), world_, std::nullopt);
  series_name_ = name;
  series_part_ = 1;
}

void HostedWorld::stop_recording() {
  if (!is_recording()) throw Error(ErrorCode::NotFound, "", "the world is not being recorded");
  finish_recording();
}

void HostedWorld::load(World world, std::string_view recording) {
  std::string next(recording);
  if (next.empty() && is_recording()) next = next_part_name();
  if (!next.empty()) {
    std::optional<RecordingLink> follows;
    if (is_recording()) {
      // The new header holds the old file's last checksum, which only finishing gives. So the new
      // file is first written on trial, while a failure still leaves the old one running.
      make_recorder(next, world, std::nullopt);
      folder_.remove_recording(next);
      follows = finish_recording();
    }
    open_recording(std::move(next), world, std::move(follows));
    ++series_part_;
  }
  if (!recording.empty()) {
    series_name_ = recording;
    series_part_ = 1;
  }
  world_ = std::move(world);
  world_.set_observer(this);
  script_ = Script();
}

std::string HostedWorld::next_part_name() {
  for (;; ++series_part_) {
    const std::string suffix = "." + std::to_string(series_part_ + 1);
    std::string name =
        series_name_.substr(0, limits::max_hosted_name_bytes - suffix.size()) + suffix;
    if (!folder_.has_recording(name)) return name;
  }
}

std::unique_ptr<Recorder> HostedWorld::make_recorder(const std::string& name, const World& world,
                                                     std::optional<RecordingLink> follows) const {
  const std::filesystem::path path = folder_.new_recording_path(name);
  RecorderOptions options;
  options.overwrite = false;
  options.follows = std::move(follows);
  try {
    return std::make_unique<Recorder>(path, world, options);
  } catch (const Error& error) {
    throw Error(error.code(), "", "cannot start recording " + excerpt(name) + ": " + error.cause());
  }
}

void HostedWorld::open_recording(std::string name, const World& world,
                                 std::optional<RecordingLink> follows) {
  recorder_ = make_recorder(name, world, std::move(follows));
  recording_name_ = std::move(name);
  log_(LogLevel::Info, "world " + name_ + ": recording " + recording_name_ + " from tick " +
                           std::to_string(world.tick()));
}

RecordingLink HostedWorld::finish_recording() {
  RecordingLink link;
  try {
    link = recorder_->finish(world_);
  } catch (const Error& error) {
    throw drop_recording(error);
  }
  recorder_.reset();
  log_(LogLevel::Info, "world " + name_ + ": finished recording " + recording_name_ + " at tick " +
                           std::to_string(world_.tick()));
  return link;
}

Error HostedWorld::drop_recording(const Error& cause) {
  recorder_.reset();
  Error error(cause.code(), "",
              "recording " + excerpt(recording_name_) + " is cut short at tick " +
                  std::to_string(world_.tick()) + " and has stopped: " + cause.cause());
  log_(LogLevel::Warning, "world " + name_ + ": " + printable(error.what()));
  return error;
}

Turn::Turn(std::shared_ptr<HostedWorld> world, std::function<void()> wake)
    : world_(std::move(world)),
      place_(world_->queue_.insert(world_->queue_.end(), std::move(wake))) {}

Turn::~Turn() {
  const bool had_come = has_come();
  world_->queue_.erase(place_);
  if (had_come && !world_->queue_.empty()) world_->queue_.front()();
}

}  // namespace reprise
