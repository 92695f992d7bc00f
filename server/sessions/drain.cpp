#include "sessions/drain.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/address.hpp"
#include "sessions/world_actor.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// The time between attempts to move one match. A load balancer may lead each to another server.
constexpr std::chrono::seconds move_retry_time{1};
/// That time doubles with each failure after an accepted offer, up to this many times.
constexpr unsigned retry_doublings = 6;
/// The time between two looks for matches that can be moved.
constexpr std::chrono::milliseconds drain_look_time{250};

}  // namespace

void Drain::set(const protocol::DrainT& request) {
  if (request.cancel && !request.to.empty())
    throw Error(ErrorCode::InvalidValue, "to", "is given, but the drain is to be cancelled");
  std::string to = request.to.empty() ? host_.options().fleet.drain_to : request.to;
  if (request.cancel) to.clear();
  if (!to.empty()) with_field_prefix("to", [&] { parse_address(to); });
  host_.options().log(LogLevel::Info, request.cancel ? "drain_cancelled" : "draining",
                      {{"to", to}});

  const std::lock_guard lock(mutex_);
  host_.places().set_draining(!request.cancel);
  target_ = std::move(to);
  next_tries_.clear();
  late_failures_.clear();
  if (!target_.empty() && !std::exchange(has_timer_, true))
    host_.executor().post([this] { on_timer(); });
}

std::string Drain::target() const {
  const std::lock_guard lock(mutex_);
  return target_;
}

void Drain::on_timer() {
  begin_moves();
  const std::lock_guard lock(mutex_);
  has_timer_ = !target_.empty();
  if (has_timer_)
    host_.executor().post_at(host_.executor().now() + drain_look_time, [this] { on_timer(); });
}

void Drain::begin_moves() {
  std::vector<std::shared_ptr<WorldActor>> worlds = host_.worlds();
  const Time now = host_.executor().now();
  const std::lock_guard lock(mutex_);
  std::erase_if(next_tries_, [&](const auto& entry) { return entry.second <= now; });
  const auto is_passed = [&](const auto& world) { return world->hosted.name() <= last_begun_; };
  std::ranges::rotate(worlds, std::ranges::partition_point(worlds, is_passed));
  for (const std::shared_ptr<WorldActor>& world : worlds) {
    if (target_.empty() || moving_.size() >= limits::max_concurrent_moves) return;
    const std::string& name = world->hosted.name();
    if (moving_.contains(name) || next_tries_.contains(name)) continue;
    const protocol::WorldInfoT info = world->hosted.published_info();
    if (!info.match || info.match->finished || !info.held.empty()) continue;
    moving_.insert(name);
    last_begun_ = name;
    protocol::MoveMatchT request;
    request.to = target_;
    world->post([this, &departure = world->departure, name, request] {
      try {
        departure.begin(request,
                        [this, &departure, name](const auto&, const std::optional<Error>& error) {
                          error ? on_failed(name, departure.was_accepted()) : on_moved(name);
                        });
      } catch (const std::exception&) {
        // The match has just ended or is stalled, which has been logged in its own place.
        current_error(host_.options().log);
        on_failed(name, false);
      }
    });
  }
}

void Drain::on_moved(const std::string& world) {
  const std::lock_guard lock(mutex_);
  moving_.erase(world);
  late_failures_.erase(world);
  host_.executor().post([this] { begin_moves(); });
}

void Drain::on_failed(const std::string& world, bool was_accepted) {
  const std::lock_guard lock(mutex_);
  moving_.erase(world);
  const unsigned doublings = was_accepted ? std::min(late_failures_[world]++, retry_doublings) : 0;
  // Each attempt syncs the world's file, so after a failure the next one waits for the timer.
  next_tries_[world] = host_.executor().now() + move_retry_time * (1U << doublings);
}

}  // namespace reprise
