// Turns the structs of the typed calls into FlatBuffers, which is the form that the world's one
// door takes. It checks only what it needs to read them, and the handlers check the values.
#pragma once

#include <array>
#include <span>

#include "reprise/plain/list.hpp"
#include "reprise/protocol/commands_generated.h"
#include "reprise/protocol/queries_generated.h"

namespace reprise {

using PackedBytes = plain::List<std::uint8_t>;

/// Appends a protocol::Command, and returns the place of its table. The bytes stay a multiple of 8
/// long, and hold no offset from their start, so they can be copied as they are.
std::uint32_t pack_command(std::uint32_t action, const void* command, PackedBytes& bytes);
const protocol::Query& pack_query(std::uint32_t kind, const void* query, PackedBytes& bytes);
/// Takes a reprise_settings_t.
const protocol::Settings& pack_settings(const void* settings, PackedBytes& bytes);

/// One command in the form that `pack_command` gives.
class PackedCommand {
 public:
  /// A command of numbers and vectors alone fits in so many bytes.
  static constexpr std::size_t flat_bytes = 192;

  PackedCommand(std::uint32_t action, const void* command);
  PackedCommand(const PackedCommand&) = delete;
  PackedCommand& operator=(const PackedCommand&) = delete;

  const protocol::Command& command() const { return *command_; }
  std::span<const std::uint8_t> bytes() const { return bytes_; }

 private:
  alignas(8) std::array<std::uint8_t, flat_bytes> flat_;
  PackedBytes other_;
  std::span<const std::uint8_t> bytes_;
  const protocol::Command* command_;
};

}  // namespace reprise
