// What a library of rules can hold that gives other results on another machine, or in a replay.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace reprise {

enum class Hazard : std::uint8_t {
  InexactFunction,
  RandomSource,
  Clock,
  FusedInstruction,
  ApproximateInstruction,
};

/// One use of something that is a hazard.
struct HazardUse {
  Hazard hazard;
  /// The function or the instruction, as a programmer knows it.
  std::string name;
};

/// Returns what is wrong with importing a symbol, if anything is.
std::optional<HazardUse> hazard_of_import(std::string_view symbol);

enum class Processor : std::uint8_t { X64, Arm64, Other };

/// Returns whether this build has a disassembler.
bool can_decode_instructions();

/// Decodes machine code from its first byte, and calls `found` for each instruction that is a
/// hazard. Without a disassembler for the processor, it finds nothing.
class InstructionScanner {
 public:
  explicit InstructionScanner(Processor processor);
  ~InstructionScanner();
  InstructionScanner(const InstructionScanner&) = delete;
  InstructionScanner& operator=(const InstructionScanner&) = delete;

  void scan(std::span<const std::uint8_t> code,
            const std::function<void(const HazardUse&)>& found) const;

 private:
  [[maybe_unused]] Processor processor_;
  /// The disassembler's handle, or 0 if there is none.
  [[maybe_unused]] std::size_t decoder_ = 0;
};

}  // namespace reprise
