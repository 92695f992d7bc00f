#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// Identifies a finished recording, so that the next recording can refer to it.
struct RecordingLink {
  /// The file's name, without its folder.
  std::string name;
  std::uint64_t last_tick = 0;
  /// The checksum of the last record. Checksums are chained, so it covers the whole file.
  std::uint64_t checksum = 0;
  protocol::LinkReason reason = protocol::LinkReason::Load;
};

struct RecorderOptions {
  /// Whether an existing file may be overwritten. If not, it is refused with AlreadyExists.
  bool overwrite = true;
  /// The number of ticks between keyframes. The default is twenty seconds at 60 Hz, at which
  /// keyframes make up two thirds of a busy match's file. With zero, only the first and the last
  /// snapshot are stored.
  std::uint64_t keyframe_interval_ticks = 1200;
  std::optional<RecordingLink> follows;
  /// The user's own keys and values to store in the header, in UTF-8.
  std::map<std::string, std::string> metadata;
  /// Whether to store each tick's exact body states, events and digest as well. They explain a
  /// divergence down to the bit, and stay readable under any simulation revision. They take about
  /// 60 bytes a tick for each body that moves.
  bool store_states = false;
  /// The number of ticks between syncs to the disk. The file is also synced at the start, so a
  /// power cut loses fewer ticks than this. With zero, only `sync` and `finish` sync the file.
  std::uint64_t sync_interval_ticks = 0;
};

/// Checks a marker without writing it, and throws the Error that `Recorder::mark` would throw.
void check_marker(std::uint64_t tick, std::string_view name, std::string_view text);

class Recovery;

/// A Recorder streams everything that happens to a world into a self-contained file.
///
///     Recorder recorder("match.rpl", world);
///     world.set_observer(&recorder);
///     ... apply and step ...
///     world.set_observer(nullptr);
///     recorder.finish(world);
///
/// When `step` returns, the operating system has that tick's record. If a write fails, `apply` or
/// `step` throws Error after the world has changed. The recorder then writes nothing more, and
/// every later call throws the same error. The file keeps the earlier ticks and reads as cut short.
class Recorder final : public WorldObserver {
 public:
  /// Starts a recording by writing the header and the world's current state, which may be at any
  /// tick. If that fails, no file is left behind.
  Recorder(const std::filesystem::path& path, const World& world,
           const RecorderOptions& options = {});
  Recorder(Disk& disk, const std::filesystem::path& path, const World& world,
           const RecorderOptions& options = {});
  Recorder(std::unique_ptr<OutputFile> file, const World& world,
           const RecorderOptions& options = {});
  /// Continues a recovered recording. It truncates the file after the recovered state and appends
  /// from there. The header stays as it is, so only the two intervals of the options apply.
  explicit Recorder(const Recovery& recovery, const RecorderOptions& options = {});
  /// Closes the file. Unless `finish` was called, the file reads as cut short.
  ~Recorder() override;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  void on_commands(const World& world, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override;
  void on_step(const World& world) override;

  /// Writes a marker, which is a named note on a past or future tick. If the name or the text is
  /// too long or not UTF-8, this throws Error and leaves the recorder as it was.
  void mark(std::uint64_t tick, std::string_view name, std::string_view text = {});
  /// Notes that these rules run from `tick` on, or with null that none do. `reprise verify --rules`
  /// runs them in those ticks only, and the form Inputs needs the note.
  void note_rules(std::uint64_t tick, const protocol::RulesIdentityT* rules);
  /// Sets an item of the recording's metadata after its header has been written. An empty value
  /// removes the item. It throws as `mark` does.
  void set_metadata(std::string_view key, std::string_view value);
  /// Writes a marker of any kind as it is, without checking it. It is meant for one that another
  /// recording holds.
  void copy_marker(const protocol::MarkerT& marker);

  /// Writes the batches that are buffered for the next step, so that they survive a crash of the
  /// program.
  void flush();
  /// Flushes, and waits until everything written would survive a power cut.
  void sync();
  /// Returns the last tick that was written.
  std::uint64_t tick() const;
  /// Returns the last tick that would survive a power cut, or nothing if none would.
  std::optional<std::uint64_t> synced_tick() const;

  /// Ends the recording. It writes the commands since the last step, a keyframe, the index and the
  /// end record, and then syncs. The recorder must observe no change afterwards. The keyframe is
  /// left out if the world is ahead of the last tick written.
  RecordingLink finish(const World& world);
  /// Takes back a call of `finish`, even one that threw, if there was one. It cuts the ending off
  /// the recorder's file, which is at `path`, and goes on from there. The world must not have
  /// changed since that call.
  void reopen(Disk& disk, const std::filesystem::path& path);

  std::uint64_t bytes_written() const;

 private:
  class Stream;
  std::string name_;
  std::unique_ptr<Stream> stream_;
};

}  // namespace reprise
