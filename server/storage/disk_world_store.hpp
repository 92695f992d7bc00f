#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "storage/data_folder.hpp"
#include "storage/running_segment.hpp"
#include "storage/world_recovery.hpp"
#include "worlds/world_store.hpp"

namespace reprise {

/// Keeps a world's running recording in the data folder, with the WorldFile that names it. The file
/// exists exactly while the world is being recorded. It is written after a segment's start is
/// synced and removed before the last one ends, so a crash never leaves a file that names no
/// recording.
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
  /// Removes the world's file, and drops the recording unfinished, for a caller that deletes it. It
  /// does nothing unless the world is being recorded. If it throws, the recording goes on.
  void drop_recording();
  /// Finishes the recording and keeps the file, for the server's next start. It throws nothing.
  void close(const World& world);
  /// Does the same, but if the disk refuses the recording's end, it throws Error and the recording
  /// goes on.
  void close_whole(const World& world);
  /// Flushes, and waits until the recording would survive a power cut. A failure sets `fault`.
  void sync();

  /// Returns the names of the recordings of the running one's run that the folder has, oldest
  /// first.
  std::vector<std::string> run_recordings() const;
  /// Returns those, and any that the world has begun and its file does not name.
  std::vector<std::string> owned_recordings() const;
  /// Returns the bytes from `offset` on that the running recording would have if it were finished
  /// now. The recording itself goes on. Throws Error.
  RecordingEnd read_ending(const World& world, std::uint64_t offset);
  /// Returns the name of the recording that `continue_run` would start.
  std::string next_recording() const { return next_segment().recording; }
  /// Starts to record a world that another server has recorded up to `link`, and that has its file.
  void continue_run(const World& world, const RecordingLink& link);

  // These two do nothing unless a recording is running, and throw Error for bad text.
  void mark(std::uint64_t tick, std::string_view name, std::string_view text);
  /// Notes a change of the file's metadata. Each later segment starts with all of it.
  void note_metadata(std::string_view key, std::string_view value);

  const protocol::WorldFileT& file() const override { return file_; }
  void update_file(const FileChange& change) override;
  void update_file_or_warn(const FileChange& change) override;
  /// Changes the file, and leaves it unwritten until the next change or `retry`.
  void update_file_later(const FileChange& change);
  bool has_unwritten_file() const override { return has_unwritten_file_; }
  bool is_recording() const override { return segment_ || lost_ticks_; }
  void replace_world(const World& last, const World& next, std::string_view name) override;
  void move_world(const World& last, const World& next, std::string_view name) override;
  void record(const World& world, std::span<const protocol::Command* const> commands,
              protocol::BatchSource source) override;
  void record_tick(const World& world) override;
  void note_rules(std::uint64_t tick, const protocol::RulesIdentityT* rules) override;
  void flush() override;
  std::optional<Error> fault() const override;
  void retry() override;
  std::uint64_t written_tick() const override { return written_tick_; }

 private:
  void begin_run(protocol::WorldFileT file, const World& last, const World& next,
                 std::string_view name, protocol::LinkReason reason);
  SegmentId first_segment(std::string_view name) const;
  /// Returns the id of the segment after the running one, under `name` or the next free number.
  SegmentId next_segment(std::string_view name = {}) const;
  RecordingLink link_to_damaged() const;
  void name_segment(protocol::WorldFileT& file, const SegmentId& id) const;
  /// Starts a segment and writes the file that names it. `follows` is called once the segment's
  /// file exists. If this throws, nothing has changed but what `follows` did.
  void begin(protocol::WorldFileT file, const SegmentId& id, const World& world,
             const std::function<std::optional<RecordingLink>()>& follows = {});
  /// Writes the file for a segment that has just begun. If it throws, the old file still stands.
  void write_file_naming(const protocol::WorldFileT& file);
  /// Gives a segment the rules and the metadata that hold at its start. The file must name it
  /// first, since recovery takes a segment with anything after its start to be in use.
  void annotate();
  void remove_unused_recordings();
  /// Finishes the running segment and begins a linked one. If it throws, the old one goes on.
  void switch_segment(protocol::WorldFileT file, const SegmentId& id, const World& last,
                      const World& next, protocol::LinkReason reason);
  bool is_due_to_roll_over() const;
  void roll_over(const World& world);
  void adopt_recovery_segment();
  void remove_files();
  void finish(const World& world);
  void write_file_or_warn();
  void log_segment(const char* event, const std::string& recording, std::uint64_t tick) const;

  HostContext context_;
  const DataFolder& folder_;
  std::string world_name_;
  protocol::WorldFileT file_;
  std::unique_ptr<RunningSegment> segment_;
  std::optional<LostTicks> lost_ticks_;
  bool has_unwritten_file_ = false;
  std::uint64_t written_tick_ = 0;
  /// The recordings that were begun in vain and could not be removed at once.
  std::vector<std::string> unused_recordings_;
  /// After a failed rollover, no other is tried before this time.
  WallTime next_rollover_try_;
};

}  // namespace reprise
