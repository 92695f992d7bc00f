#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data_folder.hpp"
#include "reprise/protocol/wire_generated.h"
#include "reprise/replay/recorder.hpp"
#include "reprise/replay/script.hpp"
#include "reprise/world.hpp"
#include "server_options.hpp"

namespace reprise {

/// A world on the server, with its script, its recording and the requests that wait for it.
///
/// A recording that fails is dropped and the world goes on without one. Only `start_recording`,
/// `stop_recording`, `load` and `report_recording_failure` throw that failure.
class HostedWorld final : private WorldObserver {
 public:
  /// `folder` and `log` must outlive it.
  HostedWorld(std::string name, World world, Script script, const DataFolder& folder,
              const Log& log);
  HostedWorld(const HostedWorld&) = delete;
  HostedWorld& operator=(const HostedWorld&) = delete;

  const std::string& name() const { return name_; }
  const World& world() const { return world_; }
  protocol::WorldInfoT info() const;

  void apply(std::span<const protocol::Command* const> commands);
  /// Applies the script's entries for this tick, then steps. If they are refused it throws, and
  /// the next call steps without them.
  void step();
  /// From now on, keeps in `changed` the ascending ids of all bodies that change. Null stops that.
  void note_changes_in(std::vector<Id>* changed) { changed_ = changed; }

  bool is_recording() const { return recorder_ != nullptr; }
  void start_recording(std::string_view name);
  void stop_recording();
  /// Throws, once, the error with which the recording failed during `apply` or `step`.
  void report_recording_failure();

  /// Replaces the world and ends the script. `recording` names the one that starts; if it is
  /// empty, a running recording is followed by a numbered one.
  void load(World world, std::string_view recording);

 private:
  friend class Turn;

  void on_commands(const World& world, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override;
  void on_step(const World& world) override;
  void note_changes();

  std::unique_ptr<Recorder> make_recorder(const std::string& name, const World& world,
                                          std::optional<RecordingLink> follows) const;
  void open_recording(std::string name, const World& world, std::optional<RecordingLink> follows);
  RecordingLink finish_recording();
  Error drop_recording(const Error& cause);
  std::string next_part_name();

  std::string name_;
  World world_;
  Script script_;
  const DataFolder& folder_;
  const Log& log_;

  std::unique_ptr<Recorder> recorder_;
  std::string recording_name_;
  /// The name that a client last gave, and the number last put after it.
  std::string series_name_;
  std::uint64_t series_part_ = 1;
  std::optional<Error> recording_failure_;

  std::vector<Id>* changed_ = nullptr;
  /// Each waiting request's wake-up call. The first has the world.
  std::list<std::function<void()>> queue_;
};

/// A request's place in the queue for a world, which serves one request at a time in the order
/// that they asked. Destroying it gives the place up.
class Turn {
 public:
  /// `wake` is called when the turn comes, unless it has come at once. It must not use the world.
  Turn(std::shared_ptr<HostedWorld> world, std::function<void()> wake);
  ~Turn();
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  bool has_come() const { return place_ == world_->queue_.begin(); }
  HostedWorld& world() const { return *world_; }

 private:
  std::shared_ptr<HostedWorld> world_;
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace reprise
