// What `reprise` says about recordings that only the library can forge.

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "platform/scratch_folder.hpp"
#include "replay/recording/sample_match.hpp"

namespace reprise {
namespace {

class VerifyProgram : public testing::Test {
 protected:
  /// Returns the exit status, and leaves what was printed in `printed`.
  int run_program(const std::string& arguments) {
    replace_file(folder / "forged.rpl", file_of(records));
    std::filesystem::current_path(folder.path());
    const std::string command =
        "\"" REPRISE_BIN_DIR "/reprise\" " + arguments + " forged.rpl > printed 2>&1";
    // NOLINTNEXTLINE(bugprone-command-processor): the command is made of constants.
    const int status = std::system(command.c_str());
    std::filesystem::current_path(folder.path().parent_path());
    printed = read_file_as_string(folder / "printed", 100000);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  const ScratchFolder folder;
  std::vector<StoredRecord> records = records_of(sample_recording());
  std::string printed;
};

TEST_F(VerifyProgram, OneAlteredCommandGivesStatus1AndTheTick) {
  EXPECT_EQ(run_program("verify"), 0);
  alter_impulse(records, 501);
  EXPECT_EQ(run_program("verify"), 1);
  EXPECT_THAT(printed, testing::StartsWith("forged.rpl: diverged at tick 4: the hash is "));
  EXPECT_THAT(printed, testing::HasSubstr("--store-states"));
  EXPECT_THAT(printed, testing::HasSubstr("reprise extract forged.rpl --tick 3 "));
  EXPECT_EQ(run_program("extract --tick 3"), 0);
  EXPECT_EQ(run_program("extract --tick 4"), 1);
  EXPECT_EQ(run_program("export --output poses.csv"), 1);
  EXPECT_FALSE(std::filesystem::exists(folder / "poses.csv"));
}

TEST_F(VerifyProgram, SaysFirstThatTheRevisionsDiffer) {
  alter_impulse(records, 501);
  raise_revision(records);
  EXPECT_EQ(run_program("verify"), 1);
  EXPECT_THAT(printed, testing::StartsWith("forged.rpl: the simulation revisions differ"));
}

TEST_F(VerifyProgram, WhatIsSimulatedFromAnotherRevisionIsShownOnlyOnRequestAndLabelled) {
  raise_revision(records);
  for (const std::string simulating : {"extract --tick 4", "export", "export --data events"}) {
    EXPECT_EQ(run_program(simulating), 2);
    EXPECT_THAT(printed, testing::HasSubstr("--resimulate"));
    EXPECT_EQ(run_program(simulating + " --resimulate"), 0);
    EXPECT_THAT(printed, testing::HasSubstr(R"("resimulated": true)"));
    EXPECT_THAT(printed, testing::HasSubstr("not the match that was recorded"));
  }
  for (const char* reading : {"extract --tick 5", "extract --tick 5 --save five.snap", "info",
                              "export --data commands", "repair --output copy.rpl"}) {
    EXPECT_EQ(run_program(reading), 0) << printed;
  }
  records = records_of(full_recording());
  raise_revision(records);
  for (const char* reading : {"extract --tick 4", "export", "export --data events"}) {
    EXPECT_EQ(run_program(reading), 0) << printed;
    EXPECT_THAT(printed, testing::Not(testing::HasSubstr("simulated")));
  }
}

}  // namespace
}  // namespace reprise
