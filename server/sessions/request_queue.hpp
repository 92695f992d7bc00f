#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "sessions/step_job.hpp"
#include "worlds/alarm.hpp"

namespace reprise {

struct WorldActor;

/// Decides the order in which one world serves requests. Those that change the world are served one
/// at a time, in order. The others are served between the ticks of a long step. A guest's request
/// waits until its budget of work allows it.
class RequestQueue {
 public:
  explicit RequestQueue(WorldActor& actor);

  // Any thread may call these three. The rest is for the world's strand.

  /// Queues the request.
  void submit(std::shared_ptr<Call> call);
  /// Refuses every request that has not been answered, and all later ones, because the strand is
  /// stuck.
  void refuse_all(const Error& reason);
  void stop_refusing();

  bool has_running_step() const { return step_job_ != nullptr; }
  /// Ends the running step, if there is one, at the tick that it has reached.
  void cancel_step();
  /// Puts every request off until `stop_deferring`, as while the world is between two servers.
  void defer() { is_deferring_ = true; }
  void stop_deferring();
  /// Answers the requests that are put off or wait for their budget, whose timer ends with the
  /// world.
  void on_world_destroyed();

 private:
  using Calls = std::deque<std::shared_ptr<Call>>;

  /// The mutex must be held, and `refusal_` set.
  Error refusal_for(const Call& call) const;
  void on_arrival(const std::shared_ptr<Call>& call);
  void serve(const std::shared_ptr<Call>& call);
  void serve_guest(const std::shared_ptr<Call>& call);
  void serve_throttled();
  void continue_step();
  void serve_waiting();

  WorldActor& actor_;
  /// The step that is running, and the requests that wait for its end.
  std::unique_ptr<StepJob> step_job_;
  Calls waiting_;
  /// The requests that wait for their budget.
  Calls throttled_;
  Alarm throttle_alarm_;
  bool is_deferring_ = false;
  Calls deferred_;

  std::mutex mutex_;
  /// This has all the requests that have not been answered, among others.
  std::vector<std::weak_ptr<Call>> submitted_;
  std::optional<Error> refusal_;
};

}  // namespace reprise
