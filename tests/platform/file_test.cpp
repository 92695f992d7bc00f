#include "reprise/replay/file.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include "platform/scratch_folder.hpp"
#include "replay/recording/sample_match.hpp"

namespace reprise {
namespace {

namespace fs = std::filesystem;

class SystemFiles : public testing::Test {
 protected:
  std::string content() const { return read_file_as_string(path, 100); }

  const ScratchFolder scratch;
  const fs::path folder = scratch.path();
  const fs::path path = folder / "file";
};

TEST_F(SystemFiles, ReadsAFileUpToTheLimitAndNoLarger) {
  replace_file(path, bytes_of("12345"));
  EXPECT_EQ(read_file_as_string(path, 5), "12345");
  EXPECT_EQ(code_thrown_by([&] { read_file(path, 4); }), ErrorCode::LimitExceeded);
}

TEST_F(SystemFiles, ReadsOnlyRegularFiles) {
  EXPECT_EQ(code_thrown_by([&] { content(); }), ErrorCode::NotFound);
  EXPECT_EQ(code_thrown_by([&] { read_file(folder, 100); }), ErrorCode::Io);
  ASSERT_EQ(::mkfifo(path.c_str(), 0600), 0);
  EXPECT_EQ(code_thrown_by([&] { content(); }), ErrorCode::Io);
}

TEST_F(SystemFiles, ANameWithANulIsNotTakenForAShorterOne) {
  replace_file(path, bytes_of("old"));
  const fs::path longer = path.string() + std::string(1, '\0') + "more";
  EXPECT_THROW(read_file(longer, 100), Error);
  EXPECT_THROW(replace_file(longer, bytes_of("new")), Error);
  EXPECT_EQ(content(), "old");
}

TEST_F(SystemFiles, AReplacementChangesNothingUntilItIsCommitted) {
  replace_file(path, bytes_of("old"));
  open_output(path, WriteMode::Replace)->write(bytes_of("abandoned"));
  EXPECT_EQ(content(), "old");
  EXPECT_EQ(scratch.entries().size(), 1U);

  const std::unique_ptr<OutputFile> file = open_output(path, WriteMode::Replace);
  file->write(bytes_of("new"));
  EXPECT_EQ(content(), "old");
  file->commit();
  EXPECT_EQ(content(), "new");
  EXPECT_EQ(scratch.entries().size(), 1U);
}

TEST_F(SystemFiles, AReplacementKeepsLinksAndPermissions) {
  replace_file(path, bytes_of("old"));
  constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, owner_only);
  fs::create_symlink(path, folder / "link");
  replace_file(folder / "link", bytes_of("new"));
  EXPECT_EQ(content(), "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(fs::status(path).permissions(), owner_only);
}

TEST_F(SystemFiles, ARecorderFailsAtOnceInAMissingFolder) {
  EXPECT_EQ(code_thrown_by([&] { const Recorder recorder(folder / "missing" / "file", World()); }),
            ErrorCode::NotFound);
}

TEST_F(SystemFiles, ARecorderOverwritesOnlyIfItMay) {
  const World world;
  replace_file(path, bytes_of("old"));
  fs::create_symlink(folder / "nowhere", folder / "link");
  for (const fs::path& taken : {path, folder / "link"}) {
    EXPECT_EQ(code_thrown_by([&] { const Recorder recorder(taken, world, {.overwrite = false}); }),
              ErrorCode::AlreadyExists);
  }
  EXPECT_EQ(content(), "old");
  EXPECT_EQ(scratch.entries().size(), 2U);

  EXPECT_EQ(Recorder(path, world).finish(world).name, "file");
  EXPECT_EQ(verify_recording(open_input(path)).outcome, Outcome::Matched);
}

TEST_F(SystemFiles, TheDiskAppendsFromACutAndRenamesListsAndRemoves) {
  Disk& disk = system_disk();
  const std::filesystem::path deep = folder / "a" / "b";
  disk.create_folder(deep);
  disk.create_folder(deep);
  replace_file(deep / "log", bytes_of("kept, torn"));
  disk.open_append(deep / "log", 4)->write(bytes_of(" on"));
  disk.rename(deep / "log", deep / "moved");
  EXPECT_EQ(read_file_as_string(deep / "moved", 100), "kept on");
  EXPECT_EQ(disk.list(deep), std::vector<std::string>{"moved"});
  EXPECT_EQ(code_thrown_by([&] { disk.open_append(deep / "log", 0); }), ErrorCode::NotFound);
  EXPECT_EQ(code_thrown_by([&] { disk.create_folder(deep / "moved"); }), ErrorCode::AlreadyExists);
  EXPECT_FALSE(disk.remove(deep));
  EXPECT_TRUE(disk.remove(deep / "moved"));
  EXPECT_TRUE(disk.list(deep).empty());
}

}  // namespace
}  // namespace reprise
