#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "reprise/protocol/hosting_generated.h"
#include "reprise/world.hpp"

namespace reprise {

/// The interface through which a hosted world persists itself. A store holds the world's recording,
/// if one is running, and its WorldFile, which has its clock, script, passes and other settings.
/// Every World that is passed in is at its confirmed tick.
class WorldStore {
 public:
  using FileChange = std::function<void(protocol::WorldFileT&)>;

  virtual ~WorldStore() = default;

  virtual const protocol::WorldFileT& file() const = 0;
  /// Applies the change. If the changed file cannot be written, it throws and nothing has changed.
  virtual void update_file(const FileChange& change) = 0;
  /// Applies the change even if the file cannot be written. It then logs a warning, and `retry`
  /// writes the file later. An Error that `change` itself throws is passed on.
  virtual void update_file_or_warn(const FileChange& change) = 0;
  /// Returns whether the file on the disk lacks a change.
  virtual bool has_unwritten_file() const = 0;

  virtual bool is_recording() const = 0;
  /// Ends the script and any running recording, and starts a linked one of `next`: under `name`, or
  /// else under the series' next number. With neither a name nor a running recording, none starts.
  virtual void replace_world(const World& last, const World& next, std::string_view name) = 0;
  /// Does the same for a `next` that is `last` in a later revision, and keeps the script.
  virtual void move_world(const World& last, const World& next, std::string_view name) = 0;

  // These four do not throw when the disk fails. They set `fault` instead.
  virtual void record(const World& world, std::span<const protocol::Command* const> commands,
                      protocol::BatchSource source) = 0;
  virtual void record_tick(const World& world) = 0;
  /// Notes that these rules run from `tick` on, or with null that none do.
  virtual void note_rules(std::uint64_t tick, const protocol::RulesIdentityT* rules) = 0;
  /// Writes the commands that would otherwise wait for their tick.
  virtual void flush() = 0;

  /// Returns the reason why the recording is behind the world, if it is.
  virtual std::optional<Error> fault() const = 0;
  /// Tries again to write what a fault has held back, and an unwritten file. It throws nothing.
  virtual void retry() = 0;
  /// Returns the last tick that a crash of the server would keep.
  virtual std::uint64_t written_tick() const = 0;
};

}  // namespace reprise
