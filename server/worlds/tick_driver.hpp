#pragma once

#include <span>

#include "reprise/protocol/wire_generated.h"

namespace reprise {

/// The interface of an object that takes over the commands and the stepping of a hosted world, for
/// example to predict ticks and roll them back.
class TickDriver {
 public:
  virtual ~TickDriver() = default;

  /// Applies the commands of the world's owner or of its script.
  virtual void apply(std::span<const protocol::Command* const> commands) = 0;
  /// Advances the world by one tick. Returns false if it has to wait for input instead.
  virtual bool step() = 0;
  /// Is called when the world stops being stalled.
  virtual void on_resumed() = 0;
  /// Adds the driver's own part to the world's info.
  virtual void describe(protocol::WorldInfoT& info) const = 0;
};

}  // namespace reprise
