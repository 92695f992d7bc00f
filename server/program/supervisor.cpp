#include "program/supervisor.hpp"

#include <string>
#include <utility>

namespace reprise {
namespace {

/// Agones's sidecar passes changes on about once a second, so shorter rounds would gain little.
constexpr std::chrono::milliseconds supervision_round{200};
/// A probe that takes this long is logged. Agones decides by its own settings when to give up.
constexpr std::chrono::seconds stuck_time{2};
/// This lets a backend that asks every few seconds fetch a result and its recordings.
constexpr std::chrono::seconds agones_linger_time{60};

}  // namespace

Supervisor::Supervisor(const SupervisionSettings& settings, Host& host, Listener& listener)
    : drain_time_(settings.drain_time),
      host_(host),
      listener_(listener),
      watch_(host, settings.linger_time.value_or(settings.uses_agones ? agones_linger_time
                                                                      : std::chrono::seconds(0))) {
  if (settings.uses_agones) agones_.emplace(host, settings.allocation_time);
  if (agones_ || drain_time_.count() > 0) thread_ = std::thread([this] { run(); });
}

bool Supervisor::begin_drain() {
  if (drain_time_.count() == 0) return false;
  // A drain that is under way keeps its target.
  if (!host_.describe().draining) host_.drain().set({});
  const std::lock_guard lock(mutex_);
  deadline_ = host_.executor().now() + drain_time_;
  return true;
}

void Supervisor::stop() {
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  changed_.notify_one();
}

void Supervisor::join() {
  stop();
  if (thread_.joinable()) thread_.join();
}

void Supervisor::run() {
  std::unique_lock lock(mutex_);
  while (!is_stopping_) {
    const std::optional<Time> deadline = deadline_;
    lock.unlock();
    const bool has_ended = supervise(deadline);
    lock.lock();
    if (has_ended) break;
    changed_.wait_for(lock, supervision_round, [this] { return is_stopping_; });
  }
  lock.unlock();
  // Shutdown has the pod deleted with its data, so it is not for a server that is still needed.
  if (agones_ && !watch_.read().is_needed) agones_->report_shutdown();
  listener_.stop();
}

bool Supervisor::supervise(std::optional<Time> deadline) {
  const Occupancy occupancy = watch_.read();
  const protocol::ServerInfoT& info = occupancy.info;
  const Log& log = host_.options().log;
  if (!occupancy.is_needed && (deadline || (agones_ && info.draining))) {
    log(LogLevel::Info, "drained", {});
    return true;
  }
  if (deadline && host_.executor().now() >= *deadline) {
    log(LogLevel::Warning, "drain_timed_out",
        {{"matches", std::to_string(info.matches)},
         {"undelivered_results", std::to_string(info.undelivered_results)}});
    return true;
  }
  if (!agones_) return false;
  if (probe()) agones_->report_health();
  agones_->report(occupancy);
  return false;
}

bool Supervisor::probe() {
  const Time now = host_.executor().now();
  if (*open_probes_ > 0) {
    if (now > probed_at_ + stuck_time && !std::exchange(is_stuck_, true))
      host_.options().log(LogLevel::Error, "server_stuck", {});
    return false;
  }
  is_stuck_ = false;
  probed_at_ = now;
  *open_probes_ = 2;
  const Task answer = [open = open_probes_] { --*open; };
  host_.executor().post(answer);
  listener_.post(answer);
  return true;
}

}  // namespace reprise
