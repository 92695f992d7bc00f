// What `reprise verify` says about recordings that only the library can forge.

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "sample_match.hpp"
#include "scratch_folder.hpp"

namespace reprise {
namespace {

class VerifyProgram : public ScratchFolder {
 protected:
  /// Returns the exit status, and leaves standard output in `printed`.
  int run_verify() {
    replace_file(folder / "forged.rpl", file_of(records));
    std::filesystem::current_path(folder);
    // NOLINTNEXTLINE(bugprone-command-processor): the command is a constant.
    const int status = std::system("\"" REPRISE_BIN_DIR "/reprise\" verify forged.rpl > printed");
    std::filesystem::current_path(folder.parent_path());
    printed = read_file_as_string(folder / "printed", 100000);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  void alter_the_impulse() {
    records[nth_record(records, RecordKind::Tick, sample_impulse_tick)].edit<protocol::TickRecord>(
        [](auto& step) {
          *step.batches[0]->commands[0]->action.AsApplyImpulse()->impulse = {501, 0, 0};
        });
  }

  std::vector<StoredRecord> records = records_of(sample_recording());
  std::string printed;
};

TEST_F(VerifyProgram, OneAlteredCommandGivesStatus1AndTheTick) {
  EXPECT_EQ(run_verify(), 0);
  alter_the_impulse();
  EXPECT_EQ(run_verify(), 1);
  EXPECT_THAT(printed, testing::StartsWith("forged.rpl: diverged at tick 4: the hash is "));
}

TEST_F(VerifyProgram, SaysFirstThatTheRevisionsDiffer) {
  alter_the_impulse();
  raise_revision(records);
  EXPECT_EQ(run_verify(), 1);
  EXPECT_THAT(printed, testing::StartsWith("forged.rpl: the simulation revisions differ"));
}

}  // namespace
}  // namespace reprise
