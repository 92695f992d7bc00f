#pragma once

#include <deque>
#include <memory>

#include "sessions/step_job.hpp"

namespace reprise {

struct WorldActor;

/// Decides the order in which one world serves requests. Those that change the world are served one
/// at a time, in order. The others are served between the ticks of a long step.
class RequestQueue {
 public:
  explicit RequestQueue(WorldActor& actor) : actor_(actor) {}

  /// Queues the request. Any thread may call this; the rest is for the world's strand.
  void submit(std::shared_ptr<Call> call);
  bool has_running_step() const { return step_job_ != nullptr; }
  /// Ends the running step, if there is one, at the tick that it has reached.
  void cancel_step();

 private:
  void serve(const std::shared_ptr<Call>& call);
  void continue_step();
  void serve_waiting();

  WorldActor& actor_;
  /// The step that is running, and the requests that wait for its end.
  std::unique_ptr<StepJob> step_job_;
  std::deque<std::shared_ptr<Call>> waiting_;
};

}  // namespace reprise
