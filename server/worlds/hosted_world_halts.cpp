// The part of HostedWorld that stops it and lets it go on: stalls, holds and ticks that fail.

#include "reprise/protocol/text.hpp"
#include "worlds/hosted_world.hpp"

namespace reprise {
namespace {

/// The time between attempts to write what the disk has refused.
constexpr std::chrono::seconds stall_retry_time{1};

}  // namespace

void HostedWorld::update_file_in_any_case(const WorldStore::FileChange& change) {
  store_.update_file_or_warn(change);
  watch_unwritten_file();
}

void HostedWorld::watch_unwritten_file() {
  if (store_.has_unwritten_file()) file_alarm_.ring_by(context_.executor.now() + stall_retry_time);
}

void HostedWorld::write_file_again() {
  if (!store_.has_unwritten_file()) return;
  store_.retry();
  update_stall();
}

void HostedWorld::retry_stalled_write() {
  if (stall_) store_.retry();
  update_stall();
}

void HostedWorld::require_changeable() {
  require_not_held();
  retry_stalled_write();
  if (stall_) throw Error(*stall_);
}

void HostedWorld::update_stall() {
  watch_unwritten_file();
  const std::optional<Error> fault = store_.fault();
  if (fault) clock_.wake_at(context_.executor.now() + stall_retry_time);
  if (fault.has_value() == stall_.has_value()) return;
  if (fault) {
    stall_.emplace(ErrorCode::Io, "",
                   "the world waits until recording " + excerpt(store_.file().recording) +
                       " can be written: " + fault->cause());
    ++context_.metrics.stalled_worlds;
    context_.options.log(LogLevel::Error, "world_stalled",
                         {{"world", name_}, {"cause", fault->cause()}});
    return send_notice(protocol::NoticeKind::Stalled, stall_->cause());
  }
  stall_.reset();
  --context_.metrics.stalled_worlds;
  context_.options.log(LogLevel::Info, "world_resumed", {{"world", name_}});
  clock_.restart();
  send_notice(protocol::NoticeKind::Resumed, "the world goes on");
  send_updates();
  if (driver_ != nullptr) driver_->on_resumed();
}

void HostedWorld::require_not_held() const {
  if (hold_) throw Error(ErrorCode::InUse, "", "the world is held: " + *hold_);
}

void HostedWorld::hold(const std::string& reason) {
  if (!hold_) ++context_.metrics.held_worlds;
  hold_ = printable(reason);
  context_.options.log(
      LogLevel::Error, "world_held",
      {{"world", name_}, {"tick", std::to_string(world_.tick())}, {"cause", reason}});
}

void HostedWorld::release() {
  hold_.reset();
  --context_.metrics.held_worlds;
  context_.options.log(LogLevel::Info, "world_released",
                       {{"world", name_}, {"tick", std::to_string(world_.tick())}});
  clock_.restart();
  send_notice(protocol::NoticeKind::Resumed, "the world goes on");
}

void HostedWorld::report_hang(const std::string& reason) {
  ++context_.metrics.held_worlds;
  // The world itself is in the middle of a tick, so it is not read.
  std::unique_lock lock(published_mutex_);
  published_.held = reason;
  const protocol::WorldInfoT info = published_;
  lock.unlock();
  subscribers_.send_notice(protocol::NoticeKind::TickFailed, reason, info);
  tick_failure_ = reason;
}

void HostedWorld::report_end_of_hang() { --context_.metrics.held_worlds; }

void HostedWorld::report_failed_tick(const Error& error) {
  // Each request to a match may try the same tick again.
  if (tick_failure_ == error.what()) return;
  tick_failure_ = error.what();
  context_.options.log(
      LogLevel::Warning, "tick_failed",
      {{"world", name_}, {"tick", std::to_string(world_.tick())}, {"cause", error.what()}});
  send_notice(protocol::NoticeKind::TickFailed, error.what());
}

}  // namespace reprise
