// This header holds the list of commands that apply all or none.
#pragma once

#include <cstdint>
#include <vector>

#include "reprise/plain/calls.hpp"
#include "reprise/plain/list.hpp"

namespace reprise {
class World;
}  // namespace reprise

namespace reprise::plain {

/// A Batch collects commands, which a World, a Match or a RemoteWorld then applies in order, all or
/// none. It has a call for each command. Their values are checked when the batch is applied.
class Batch : public CommandCalls<Batch, void> {
 public:
  Batch() = default;

  /// Adds a command that is given in the form of C, as `reprise_give` takes it.
  void give(std::uint32_t action, const void* command);

  /// Returns the number of commands.
  std::size_t size() const { return starts_.size(); }
  /// Returns whether the batch has no command.
  bool empty() const { return starts_.empty(); }
  /// Removes the commands, and keeps their memory.
  void clear() {
    commands_.clear();
    starts_.clear();
  }
  /// Returns the batch as a size-prefixed protocol::Batch.
  std::vector<std::uint8_t> message() const;

 private:
  friend class reprise::World;
  List<std::uint8_t> commands_;
  List<std::uint32_t> starts_;
};

}  // namespace reprise::plain
