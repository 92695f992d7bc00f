#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// Names a finished recording, for the one that follows it.
struct RecordingLink {
  /// The file's name, without its folder.
  std::string name;
  std::uint64_t last_tick = 0;
  /// Of the last record, and through the chain of the whole file.
  std::uint64_t checksum = 0;
};

struct RecorderOptions {
  /// If false, an existing file is refused with AlreadyExists.
  bool overwrite = true;
  /// Twenty seconds at 60 Hz, at which keyframes are two thirds of a busy match's file. Zero leaves
  /// only the first and the last snapshot.
  std::uint64_t keyframe_interval_ticks = 1200;
  std::optional<RecordingLink> follows;
  /// The user's own facts, in UTF-8.
  std::map<std::string, std::string> metadata;
  /// Also store each tick's exact body states, events and digest. They explain a divergence to the
  /// bit and outlive the simulation revision, at about 60 bytes a tick for each body that moves.
  bool store_states = false;
  /// Sync at the start and after every this many ticks, so that a power cut loses fewer than that.
  /// Zero leaves it to `sync` and `finish`.
  std::uint64_t sync_interval_ticks = 0;
};

/// Throws what `Recorder::mark` would throw for these values.
void check_marker(std::uint64_t tick, std::string_view name, std::string_view text);

class Recovery;

/// Streams everything that happens to a world into a file that needs no other.
///
///     Recorder recorder("match.rpl", world);
///     world.set_observer(&recorder);
///     ... apply and step ...
///     world.set_observer(nullptr);
///     recorder.finish(world);
///
/// When `step` returns, the operating system has that tick's record. If a write fails, `apply` or
/// `step` throws Error after the world has changed. The recorder then writes nothing more and
/// every later call throws the same error; the file holds the earlier ticks and reads as cut short.
class Recorder final : public WorldObserver {
 public:
  /// Writes the header and the world as it is, at any tick. If that fails, it leaves no file.
  Recorder(const std::filesystem::path& path, const World& world,
           const RecorderOptions& options = {});
  Recorder(Disk& disk, const std::filesystem::path& path, const World& world,
           const RecorderOptions& options = {});
  Recorder(std::unique_ptr<OutputFile> file, const World& world,
           const RecorderOptions& options = {});
  /// Drops what follows the recovered world in its file, and appends from there. Of the options,
  /// only the two intervals count; the header stays.
  explicit Recorder(const Recovery& recovery, const RecorderOptions& options = {});
  /// Without `finish`, the file reads as cut short.
  ~Recorder() override;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  void on_commands(const World& world, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override;
  void on_step(const World& world) override;

  /// Writes a note on a tick, which may be past or still to come. A name or text that is too long
  /// or not UTF-8 throws Error and leaves the recorder as it was.
  void mark(std::uint64_t tick, std::string_view name, std::string_view text = {});

  /// Writes the batches that wait for the next step, so that a crash of the program keeps them.
  void flush();
  /// Flushes, and waits until all that is written would survive a power cut.
  void sync();
  /// The last tick written.
  std::uint64_t tick() const;
  /// The last tick that would survive a power cut, if any would.
  std::optional<std::uint64_t> synced_tick() const;

  /// Writes the commands since the last step, a keyframe, the index and the end record, then
  /// syncs. The recorder must see no change afterwards. A world that is ahead of the last tick
  /// written gives no keyframe.
  RecordingLink finish(const World& world);

  std::uint64_t bytes_written() const;

 private:
  class Stream;
  std::string name_;
  std::unique_ptr<Stream> stream_;
};

}  // namespace reprise
