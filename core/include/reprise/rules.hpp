// Rules are a game's logic. They run inside every tick, including ticks that are re-simulated.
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

/// A game's logic, which runs once in every tick. It must depend only on what the RulesTick shows:
/// it may use no clock, no random device and no variable that outlives the call. It keeps what it
/// needs to remember in `RulesTick::memory`.
using Rules = std::function<void(RulesTick&)>;

/// Returns the same rules with a declaration, which `run_rules` and a Match give to their world.
/// Throws Error if the declaration is not valid. A function that wraps the result does not carry
/// the declaration, so declare that one again.
Rules declare_rules(Rules rules, RulesInfo info);
/// Returns the declaration that the rules carry, or null. It is valid for as long as they are.
const RulesInfo* rules_info(const Rules& rules);

/// Runs the rules on the world's present state, unless its game is finished. Call it just before a
/// step; a Match does so by itself. If the rules carry another declaration than the world's, the
/// world first takes theirs. If the rules throw, the commands that they have given stay applied,
/// and their changes to the memory are lost.
void run_rules(World& world, const Rules& rules);

/// The interface through which the rules read and change a world. It is valid for one call of the
/// rules. It has the typed calls of a World, whose commands here return false if they are refused.
class RulesTick : public plain::CommandCalls<RulesTick, bool>, public plain::QueryCalls<RulesTick> {
 public:
  RulesTick(const RulesTick&) = delete;
  RulesTick& operator=(const RulesTick&) = delete;

  /// Returns the world, which holds this tick's players and inputs and the last step's events.
  const World& world() const { return world_; }

  /// Returns the rules' memory, which is saved, rewound and digested with the world. When the rules
  /// return, the bytes that they changed become `write_memory` commands.
  std::span<std::uint8_t> memory() { return memory_; }
  /// Resizes the rules' memory and fills new bytes with 0. The memory may move to another address.
  void resize_memory(std::size_t size);
  /// Returns the start of the rules' memory as a `T`, and grows the memory to fit one. Give `T`
  /// fields of fixed width and no padding, so that its bytes are the same on every peer.
  template <class T>
  T& memory_as() {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));
    if (memory_.size() < sizeof(T)) resize_memory(sizeof(T));
    return *reinterpret_cast<T*>(memory_.data());
  }

  /// Applies one command at once. Returns false if the world refuses it, which is to be expected in
  /// a predicted tick. Commands that change the players or the rules' memory, `declare_rules` and
  /// `start_game` are always refused.
  bool apply(const protocol::Command& command);
  bool apply(const protocol::CommandT& command);
  /// Applies one member of the union Action, such as a protocol::ApplyImpulseT. Returns false if
  /// the world refuses it.
  template <class Action>
    requires(protocol::ActionUnionTraits<Action>::enum_value != protocol::Action::NONE)
  bool apply(Action action) {
    protocol::CommandT command;
    command.action.Set(std::move(action));
    return apply(command);
  }
  /// Applies a command that is given in the form of C, as `reprise_give` takes it.
  bool give(std::uint32_t action, const void* command);
  /// Answers a query that is given in the form of C, as `World::ask` does. If the query is refused,
  /// it returns null, so that the typed call finds nothing.
  const reprise_query_result_t* ask(std::uint32_t kind, const void* query,
                                    plain::Scratch& scratch) const;
  /// These are the world's calls of the same names, which a library's `Tick` has too.
  std::uint64_t number() const { return world_.tick(); }
  std::optional<plain::BodyState> body_state(Id id) const;
  plain::List<plain::BodyState> body_states() const;
  plain::List<plain::Event> read_events() const;
  plain::List<plain::Player> read_players() const;
  /// Returns the error with which the last command or typed query was refused, or nothing if it was
  /// accepted.
  const std::optional<Error>& refusal() const { return refusal_; }

 private:
  friend void run_rules(World& world, const Rules& rules);
  RulesTick(World& world, Bytes& memory) : world_(world), memory_(memory) {}

  World& world_;
  Bytes& memory_;
  mutable std::optional<Error> refusal_;
};

}  // namespace reprise
