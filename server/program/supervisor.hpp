#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "network/listener.hpp"
#include "program/agones_reporter.hpp"
#include "program/occupancy.hpp"
#include "program/settings.hpp"

namespace reprise {

/// Watches a server from a thread of its own, stops it at the end of a drain, and reports to
/// Agones. A server that neither drains at a signal nor runs under Agones gets no thread.
class Supervisor {
 public:
  Supervisor(const SupervisionSettings& settings, Host& host, Listener& listener);
  ~Supervisor() { join(); }
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  /// Starts the drain that a signal asks for. Returns false if the server is to stop at once.
  bool begin_drain();
  /// Says that the server is stopping, and returns at once.
  void stop();
  /// Stops, and waits until Agones has been told.
  void join();

 private:
  void run();
  /// Does one round, and returns whether the drain is over.
  bool supervise(std::optional<Time> deadline);
  /// Returns whether the workers and the event loop have both run the last probe, and if so sends
  /// the next.
  bool probe();

  std::chrono::seconds drain_time_;
  Host& host_;
  Listener& listener_;
  OccupancyWatch watch_;
  std::optional<AgonesReporter> agones_;
  /// The number of probes that have not run yet. They may outlive the supervisor.
  std::shared_ptr<std::atomic<int>> open_probes_ = std::make_shared<std::atomic<int>>(0);
  Time probed_at_;
  bool is_stuck_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  /// When the drain that a signal has begun must end.
  std::optional<Time> deadline_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace reprise
