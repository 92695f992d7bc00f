#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "patient_disk.hpp"
#include "reprise/replay/recorder.hpp"

namespace reprise {

/// All of a world that outlives the server: its running recording, and the WorldFile that names it.
/// The file exists exactly while the world is being recorded. It is written after the recording's
/// start and removed before its end, so a crash never leaves one that names nothing.
///
/// Every World given here is at its confirmed tick.
class WorldStore {
 public:
  WorldStore(const HostContext& context, std::string world_name, protocol::WorldFileT file);

  /// Takes up the recording that the file names, and returns the world where that ends.
  World recover();

  const protocol::WorldFileT& file() const { return file_; }
  /// If the changed file cannot be written, it throws and nothing has changed.
  void amend(const std::function<void(protocol::WorldFileT&)>& change);
  /// For what has happened whether or not it can be written.
  void insist(const std::function<void(protocol::WorldFileT&)>& change);

  bool is_recording() const { return recording_.has_value(); }
  void start_recording(std::string_view name, const World& world);
  /// If it throws after the file is removed, the recording is cut short and has stopped.
  void stop_recording(const World& world);
  /// Finishes the recording and keeps the file, for the server's next start. It throws nothing.
  void close(const World& world);
  /// Ends the script and any running recording, and starts a linked one of `next`: under `name`, or
  /// else under the series' next number. With neither a name nor a running recording, none starts.
  void replace_world(const World& last, const World& next, std::string_view name);

  // These throw nothing for a disk that fails. They leave a `fault`.
  void record(const World& world, std::span<const protocol::Command* const> commands,
              protocol::BatchSource source);
  void record_tick(const World& world);
  /// Writes commands that would otherwise wait for their tick.
  void flush();

  /// Why the recording is behind the world.
  std::optional<Error> fault() const;
  /// Returns whether it has caught up.
  bool retry();
  /// The last tick that a crash of the server would keep.
  std::uint64_t written_tick() const { return written_tick_; }

 private:
  struct Running {
    std::shared_ptr<PatientDisk> disk;
    std::unique_ptr<Recorder> recorder;
  };

  Running create(const std::string& name, const World& world,
                 std::optional<RecordingLink> follows) const;
  void begin(protocol::WorldFileT file, const World& world, std::optional<RecordingLink> follows);
  RecordingLink finish(const World& world);
  void name_next_part(protocol::WorldFileT& file) const;
  void forget_file();

  HostContext context_;
  std::string world_name_;
  protocol::WorldFileT file_;
  std::optional<Running> recording_;
  std::uint64_t written_tick_ = 0;
};

}  // namespace reprise
