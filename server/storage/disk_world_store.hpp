#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reprise/replay/recorder.hpp"
#include "storage/data_folder.hpp"
#include "storage/retrying_log_file.hpp"
#include "worlds/world_store.hpp"

namespace reprise {

/// Says that a recovered state is older than ticks that may have been confirmed.
struct LostTicks {
  std::string reason;
  /// No later tick number was handed out. It is absent if that cannot be told.
  std::optional<std::uint64_t> last_tick;
};

/// Keeps a world's running recording in the data folder, with the WorldFile that names it. The file
/// exists exactly while the world is being recorded. It is written after the recording's start and
/// removed before its end, so a crash never leaves a file that names no recording.
class DiskWorldStore final : public WorldStore {
 public:
  DiskWorldStore(const HostContext& context, const DataFolder& folder, std::string world_name,
                 protocol::WorldFileT file);

  /// Returns the world at the latest tick that can be rebuilt, and goes on recording it unless
  /// ticks are lost. Throws Error with the code InUse if the recording belongs to another world,
  /// and with VersionMismatch if this build cannot simulate it. Stores may recover in parallel.
  World recover();
  /// While this is set, the world counts as being recorded, but no recording is open or changed.
  const std::optional<LostTicks>& lost_ticks() const { return lost_ticks_; }
  /// Clears `lost_ticks`, and starts a linked segment from `world`, whose tick must be past the
  /// lost ones. If it throws, nothing has changed.
  void resume_after_loss(const World& world);
  void start_recording(std::string_view name, const World& world);
  /// If this throws after the file is removed, the recording is cut short and has stopped.
  void stop_recording(const World& world);
  /// Finishes the recording and keeps the file, for the server's next start. It throws nothing.
  void close(const World& world);

  const protocol::WorldFileT& file() const override { return file_; }
  void update_file(const FileChange& change) override;
  void update_file_or_warn(const FileChange& change) override;
  bool has_unwritten_file() const override { return has_unwritten_file_; }
  bool is_recording() const override { return recording_ || lost_ticks_; }
  void replace_world(const World& last, const World& next, std::string_view name) override;
  void record(const World& world, std::span<const protocol::Command* const> commands,
              protocol::BatchSource source) override;
  void record_tick(const World& world) override;
  void flush() override;
  std::optional<Error> fault() const override;
  void retry() override;
  std::uint64_t written_tick() const override { return written_tick_; }

 private:
  struct ActiveRecording {
    std::shared_ptr<RetryingLogFile> disk;
    std::unique_ptr<Recorder> recorder;
  };

  ActiveRecording create(const std::string& name, const World& world,
                         std::optional<RecordingLink> follows) const;
  void begin(protocol::WorldFileT file, const World& world, std::optional<RecordingLink> follows);
  RecordingLink finish(const World& world);
  void name_next_part(protocol::WorldFileT& file) const;
  void write_file_or_warn();
  void remove_file_or_warn();

  HostContext context_;
  const DataFolder& folder_;
  std::string world_name_;
  protocol::WorldFileT file_;
  std::optional<ActiveRecording> recording_;
  std::optional<LostTicks> lost_ticks_;
  bool has_unwritten_file_ = false;
  std::uint64_t written_tick_ = 0;
};

}  // namespace reprise
