#include "platform/inspection/rules_warnings.hpp"

#include <gmock/gmock.h>

#include <random>

#include "platform/inspection/elf_file.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

using MachineCode = std::vector<std::uint8_t>;

std::vector<std::string> hazards_in_code(Processor processor, const MachineCode& code) {
  std::vector<std::string> names;
  InstructionScanner(processor).scan(code,
                                     [&](const HazardUse& use) { names.push_back(use.name); });
  return names;
}

TEST(RulesWarnings, EveryFormOfAnInexactFunctionIsAHazard) {
  for (const char* name : {"sin", "cosf", "tanl", "erf", "erff", "sincosf", "atan2f128", "expf32x",
                           "__pow_finite", "__lgammaf_r_finite", "_ZGVdN4vv_pow", "_ZGVnN4v_logf",
                           "_ZGVbN2v___exp_finite", "hypot", "cabs", "j0"}) {
    ASSERT_TRUE(hazard_of_import(name)) << name;
    EXPECT_EQ(hazard_of_import(name)->hazard, Hazard::InexactFunction) << name;
  }
}

TEST(RulesWarnings, ExactFunctionsAndSimilarNamesAreNoHazard) {
  for (const char* name : {"",
                           "f",
                           "l",
                           "sqrt",
                           "sqrtf",
                           "floor",
                           "ceill",
                           "fmod",
                           "modf",
                           "remainder",
                           "ldexp",
                           "frexp",
                           "logb",
                           "ilogb",
                           "lrint",
                           "fma",
                           "__sqrt_finite",
                           "syslog",
                           "sin cos",
                           "timer_create",
                           "nanosleep",
                           "erand48",
                           "_ZGV",
                           "_Znwm",
                           "_ZGVZ4mainE3sin",
                           "_ZNSt8ios_base4InitC1Ev"}) {
    EXPECT_FALSE(hazard_of_import(name)) << name;
  }
}

TEST(RulesWarnings, TheClocksAndRandomDevicesOfBothStandardLibrariesAreNamed) {
  for (const auto& [symbol, name] : std::map<std::string, std::string>{
           {"_ZNSt13random_device9_M_getvalEv", "std::random_device"},
           {"_ZNSt3__113random_deviceclEv", "std::random_device"},
           {"_ZNSt6chrono3_V212system_clock3nowEv", "std::chrono::system_clock"},
           {"_ZNSt3__16chrono12steady_clock3nowEv", "std::chrono::steady_clock"}}) {
    EXPECT_EQ(hazard_of_import(symbol).value_or(HazardUse{}).name, name);
  }
}

TEST(RulesWarnings, X64InstructionsAreDecodedSoThatAConstantIsNotTakenForOne) {
  if (!can_decode_instructions()) GTEST_SKIP() << "built without Capstone";
  const MachineCode faults = {0xC4, 0xE2, 0xF1, 0xA9, 0xC2, 0x0F, 0x52, 0xC0};
  EXPECT_THAT(hazards_in_code(Processor::X64, faults),
              testing::ElementsAre("vfmadd213sd", "rsqrtps"));
  MachineCode load_constant = {0x48, 0xB8};
  for (const std::uint8_t byte : faults) load_constant.push_back(byte);
  EXPECT_THAT(hazards_in_code(Processor::X64, load_constant), testing::IsEmpty());
  // 0x06 is no instruction, so what follows it may be the middle of one.
  EXPECT_THAT(hazards_in_code(Processor::X64, {0x06, 0x0F, 0x31, 0x90, 0x90, 0x90, 0xD9, 0xFE}),
              testing::ElementsAre("fsin"));
}

TEST(RulesWarnings, Arm64sFusedAndEstimatingInstructionsAreFound) {
  if (!can_decode_instructions()) GTEST_SKIP() << "built without Capstone";
  MachineCode code;
  // The first four are fmul, fnmul, fsqrt and a word that is no instruction.
  for (const std::uint32_t word :
       {0x1E610800U, 0x1E618800U, 0x1E61C000U, 0xFFFFFFFFU, 0x1F410800U, 0x1F618800U, 0x4E62CC20U,
        0x5EE1D800U, 0x6EA1D800U, 0xD53BE040U}) {
    for (int shift = 0; shift < 32; shift += 8) code.push_back(std::uint8_t(word >> shift));
  }
  EXPECT_THAT(hazards_in_code(Processor::Arm64, code),
              testing::ElementsAre("fmadd", "fnmsub", "fmla", "frecpe", "frsqrte", "mrs"));
}

TEST(RulesWarnings, ADamagedLibraryIsReadSafely) {
  const MachineCode sound = read_file(REPRISE_BIN_DIR "/../tests/bin/fickle_rules.so", 1 << 24);
  EXPECT_THAT(warnings_about_library(sound), testing::IsEmpty());
  EXPECT_FALSE(is_cut_short_elf_file(sound));
  for (std::size_t size = 0; size < sound.size(); size += 1 + size / 8) {
    EXPECT_THAT(warnings_about_library(MachineCode(sound.data(), sound.data() + size)),
                testing::ElementsAre(testing::StartsWith("was not checked")));
  }
  // The headers and the tables of symbols are at the two ends of the file.
  std::mt19937 random(1);
  int unreadable = 0;
  for (int trial = 0; trial < 300; ++trial) {
    MachineCode bytes = sound;
    for (int i = 0; i < 8; ++i) {
      const std::size_t depth = random() % std::min<std::size_t>(bytes.size(), i < 2 ? 1000 : 3000);
      bytes[i < 2 ? depth : bytes.size() - 1 - depth] = i % 2 == 0 ? 0xFF : std::uint8_t(random());
    }
    is_cut_short_elf_file(bytes);
    unreadable += int(!warnings_about_library(bytes).empty());
  }
  EXPECT_GT(unreadable, 0);
}

}  // namespace
}  // namespace reprise
