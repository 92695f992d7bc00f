// This header holds the plain types that describe a world's game: what its rules declare, what it
// started with, and its result.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/protocol/enums_generated.h"

namespace reprise {

/// The type of a field in the rules' memory. A Bool is one byte, a Vec3 is three doubles, and a
/// Quat is four.
using FieldType = protocol::MemoryFieldType;

/// A named value, or an array of them, in the rules' memory.
struct MemoryField {
  /// The name that reports show. An array's index goes in place of `[]`, or else at the end, so
  /// `players[].health` is shown as `players[2].health`, and `score` as `score[1]`.
  std::string name;
  FieldType type = FieldType::Bool;
  /// The position of the first item in the memory, in bytes.
  std::uint32_t offset = 0;
  /// The number of items, or 0 if the field is not an array.
  std::uint32_t count = 0;
  /// The number of bytes from one item to the next, or 0 for the size of the type.
  std::uint32_t stride = 0;

  bool operator==(const MemoryField&) const = default;
};

/// What a game's rules declare about themselves. Names are UTF-8 without control characters.
struct RulesInfo {
  /// The name of the game. It is empty only in a world whose rules have declared nothing.
  std::string name;
  std::string version{};
  /// The most bytes that the rules accept in each part of an input, or 0 for the engine's limit.
  std::uint32_t max_input_bytes = 0;
  /// The fields of the rules' memory, which must not overlap.
  std::vector<MemoryField> fields{};

  bool operator==(const RulesInfo&) const = default;
};

/// The result of a finished game.
struct GameResult {
  /// The tick at which `finish_game` was given.
  std::uint64_t tick = 0;
  /// The bytes that `finish_game` was given. The game gives them their meaning.
  std::vector<std::uint8_t> bytes;

  /// Returns the bytes as characters.
  std::string_view text() const {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
  bool operator==(const GameResult&) const = default;
};

/// The game that a world holds. Whatever no command has set is empty or 0.
struct GameInfo {
  RulesInfo rules;
  /// The parameters and the seed that `start_game` has set.
  std::vector<std::uint8_t> parameters;
  std::uint64_t seed = 0;
  /// The tick at which `start_game` was last given.
  std::uint64_t start_tick = 0;
  /// The result, if the game is finished. In a tick that is only predicted, a rollback may undo it.
  std::optional<GameResult> result;

  /// Returns the parameters as characters.
  std::string_view parameters_text() const {
    return {reinterpret_cast<const char*>(parameters.data()), parameters.size()};
  }
  /// Returns whether nothing has been declared, set or finished.
  bool empty() const {
    return rules.name.empty() && parameters.empty() && seed == 0 && start_tick == 0 && !result;
  }
  bool operator==(const GameInfo&) const = default;
};

}  // namespace reprise
