// The instructions that rules must not use, found with the disassembler Capstone.
#include "platform/inspection/hazard.hpp"

#ifdef REPRISE_HAS_CAPSTONE
#include <capstone.h>

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <new>

namespace reprise {
namespace {

#if CS_API_MAJOR >= 6
constexpr cs_arch capstone_arm64 = CS_ARCH_AARCH64;
#else
constexpr cs_arch capstone_arm64 = CS_ARCH_ARM64;
#endif

/// After bytes that it cannot decode, an x86 decoder reads the middle of instructions, and falls
/// back into step within about this many. What it finds until then is not believed.
constexpr int instructions_to_realign = 4;

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return text.starts_with(start); });
}

std::optional<Hazard> hazard_on_x64(std::string_view mnemonic) {
  if (starts_with_any(mnemonic, {"vfmadd", "vfmsub", "vfnmadd", "vfnmsub", "vfcmadd"})) {
    return Hazard::FusedInstruction;
  }
  if (starts_with_any(mnemonic, {"rcp", "vrcp", "rsqrt", "vrsqrt", "fsin", "fcos", "fptan",
                                 "fpatan", "f2xm1", "fyl2x"})) {
    return Hazard::ApproximateInstruction;
  }
  if (starts_with_any(mnemonic, {"rdrand", "rdseed"})) return Hazard::RandomSource;
  if (mnemonic.starts_with("rdtsc")) return Hazard::Clock;
  return std::nullopt;
}

std::optional<Hazard> hazard_on_arm64(std::string_view mnemonic, std::string_view operands) {
  if (starts_with_any(mnemonic, {"fmad", "fmsub", "fmsb", "fmla", "fmls", "fnmad", "fnmsub",
                                 "fnmsb", "fnmla", "fnmls", "fcmla"})) {
    return Hazard::FusedInstruction;
  }
  if (starts_with_any(mnemonic, {"frecpe", "frecps", "frsqrte", "frsqrts"})) {
    return Hazard::ApproximateInstruction;
  }
  if (mnemonic == "mrs" && operands.ends_with("cntvct_el0")) return Hazard::Clock;
  return std::nullopt;
}

}  // namespace

bool can_decode_instructions() { return true; }

InstructionScanner::InstructionScanner(Processor processor) : processor_(processor) {
  if (processor == Processor::X64) cs_open(CS_ARCH_X86, CS_MODE_64, &decoder_);
  if (processor == Processor::Arm64) cs_open(capstone_arm64, CS_MODE_LITTLE_ENDIAN, &decoder_);
}

InstructionScanner::~InstructionScanner() {
  if (decoder_ != 0) cs_close(&decoder_);
}

void InstructionScanner::scan(std::span<const std::uint8_t> code,
                              const std::function<void(const HazardUse&)>& found) const {
  if (decoder_ == 0) return;
  const auto release = [](cs_insn* held) { cs_free(held, 1); };
  const std::unique_ptr<cs_insn, decltype(release)> instruction(cs_malloc(decoder_), release);
  if (!instruction) throw std::bad_alloc();
  const bool is_x64 = processor_ == Processor::X64;
  const std::uint8_t* next = code.data();
  std::size_t left = code.size();
  std::uint64_t address = 0;
  int doubted = 0;
  while (left > 0) {
    if (!cs_disasm_iter(decoder_, &next, &left, &address, instruction.get())) {
      const std::size_t skipped = std::min<std::size_t>(left, is_x64 ? 1 : 4);
      next += skipped;
      left -= skipped;
      doubted = is_x64 ? instructions_to_realign : 0;
    } else if (doubted > 0) {
      --doubted;
    } else if (const auto hazard =
                   is_x64 ? hazard_on_x64(instruction->mnemonic)
                          : hazard_on_arm64(instruction->mnemonic, instruction->op_str)) {
      found({*hazard, instruction->mnemonic});
    }
  }
}

}  // namespace reprise

#else

namespace reprise {

bool can_decode_instructions() { return false; }
InstructionScanner::InstructionScanner(Processor processor) : processor_(processor) {}
InstructionScanner::~InstructionScanner() = default;
void InstructionScanner::scan(std::span<const std::uint8_t>,
                              const std::function<void(const HazardUse&)>&) const {}

}  // namespace reprise

#endif
