// A game's logic, which runs inside every tick, re-simulated or not.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "reprise/world.hpp"

namespace reprise {

class RulesTick;

/// Must be a function of what the RulesTick shows and of nothing else: no clock, no random device,
/// no variable that outlives the call. What is to be remembered goes in the memory.
using Rules = std::function<void(RulesTick&)>;

/// Runs the rules on the world as it is, just before a step. A Match does this by itself. If the
/// rules throw, their commands so far stand and their changes to the memory are lost.
void run_rules(World& world, const Rules& rules);

/// What the rules see and may do. It lasts for one call.
class RulesTick {
 public:
  RulesTick(const RulesTick&) = delete;
  RulesTick& operator=(const RulesTick&) = delete;

  /// With this tick's players and inputs, and the last step's events.
  const World& world() const { return world_; }

  /// Saved, rewound and digested with the world. What differs when the rules return becomes
  /// `write_memory` commands.
  std::span<std::uint8_t> memory() { return memory_; }
  /// New bytes are 0. May move the memory.
  void resize_memory(std::size_t size);
  /// The start of the memory, which grows to hold it. Give the struct fields of fixed width and no
  /// padding, so that its bytes are the same on every peer.
  template <class T>
  T& memory_as() {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));
    if (memory_.size() < sizeof(T)) resize_memory(sizeof(T));
    return *reinterpret_cast<T*>(memory_.data());
  }

  /// Applies one command at once. Gives false if the world refuses it, as it may well do in a
  /// predicted tick. The players and the memory are not the rules' to command.
  bool apply(const protocol::Command& command);
  bool apply(const protocol::CommandT& command);
  /// Takes one member of the union Action, such as protocol::ApplyImpulseT.
  template <class Action>
    requires(protocol::ActionUnionTraits<Action>::enum_value != protocol::Action::NONE)
  bool apply(Action action) {
    protocol::CommandT command;
    command.action.Set(std::move(action));
    return apply(command);
  }
  /// Why the last command was refused, if it was.
  const std::optional<Error>& refusal() const { return refusal_; }

 private:
  friend void run_rules(World& world, const Rules& rules);
  RulesTick(World& world, Bytes& memory) : world_(world), memory_(memory) {}

  World& world_;
  Bytes& memory_;
  std::optional<Error> refusal_;
};

}  // namespace reprise
