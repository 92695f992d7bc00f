// The real process, killed or left without room on the real disk.

#include <sys/resource.h>

#include <random>
#include <thread>

#include "reprise/client.hpp"
#include "server/support/child_process.hpp"
#include "server/support/kicked_world.hpp"

namespace reprise {
namespace {

/// Empty if the server died first.
std::string listening_address(const ChildProcess& server) {
  const std::string line = server.read_until('\n');
  return line.substr(line.rfind(' ') + 1);
}

TEST(Crashes, FiftyKillsAtRandomMomentsLoseNoConfirmedTick) {
  const ScratchFolder scratch;
  KickedWorld truth;
  std::uint64_t confirmed = 0;
  const auto check_and_step = [&](Client& client, std::uint64_t last_tick) {
    const auto info = client.read_state("w").info;
    ASSERT_GE(info->tick, confirmed);
    ASSERT_EQ(info->hash, truth.hash_at(info->tick));
    for (confirmed = info->confirmed_tick; confirmed < last_tick;) {
      const auto result = client.step("w", KickedWorld::step_from(confirmed));
      ASSERT_EQ(result.hash, truth.hash_at(result.confirmed_tick));
      confirmed = result.confirmed_tick;
    }
  };
  {
    const ChildProcess first(server_command(scratch));
    Client(listening_address(first)).create_world("w", ball_scene, "r");
  }

  std::mt19937_64 random(6);
  for (int round = 0; round < 50; ++round) {
    ChildProcess server(server_command(scratch));
    // Every fifth may come while the server is still recovering.
    std::string address = round % 5 == 0 ? "" : listening_address(server);
    if (!address.empty()) Client(address).read_state("w");
    const std::chrono::microseconds delay(random() % 20'000);
    std::thread killer([&] {
      std::this_thread::sleep_for(delay);
      kill(server.id(), SIGKILL);
    });
    try {
      if (address.empty()) address = listening_address(server);
      if (!address.empty()) {
        Client client(address);
        check_and_step(client, limits::max_tick);
      }
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::Io) << error.what();
    }
    killer.join();
    ASSERT_EQ(server.finish(), -1) << server.errors;
  }

  ChildProcess last(server_command(scratch));
  Client client(listening_address(last));
  EXPECT_GT(confirmed, 0U);
  check_and_step(client, confirmed + 1);
  ASSERT_EQ(last.stop(), 0) << last.errors;
  EXPECT_EQ(verify_status(scratch / "data/r.rpl"), 0);
}

TEST(Disks, WriteInPlaceAlikeWithTheSystemsCallAndWithTheDefault) {
  const ScratchFolder scratch;
  Disk& disk = system_disk();
  for (const bool is_default : {false, true}) {
    const std::filesystem::path path = scratch / (is_default ? "default" : "system");
    const auto write_at = [&](std::uint64_t offset, std::string_view text) {
      is_default ? disk.Disk::write_at(path, offset, bytes_of(text))
                 : disk.write_at(path, offset, bytes_of(text));
    };
    EXPECT_THAT([&] { write_at(1, "b"); }, fails_with(ErrorCode::NotFound));
    EXPECT_FALSE(disk.modified_time(path));
    write_at(0, "abcd");
    write_at(0, "A");
    write_at(3, "DE");
    EXPECT_EQ(read_file_as_string(path, 100), "AbcDE");
    EXPECT_GT(disk.modified_time(path).value(), std::chrono::system_clock::time_point());
  }
}

TEST(Crashes, ASecondServerOnTheSameFolderExitsWithTwo) {
  const ScratchFolder scratch;
  const ChildProcess first(server_command(scratch));
  ASSERT_NE(listening_address(first), "");
  ChildProcess second(server_command(scratch));
  EXPECT_EQ(second.finish(), 2);
  EXPECT_THAT(second.errors, ::testing::HasSubstr("another server"));
}

TEST(FullDisks, HoldTheRealServersWorldUntilThereIsRoom) {
  ServerProgram server;
  Client client(server.address);
  client.create_world("w", ball_scene, "r");
  const auto limit_files = [&](rlim_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    ASSERT_EQ(prlimit(server.process.id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };

  limit_files(std::filesystem::file_size(server.recording("r")) + 1000);
  EXPECT_THAT([&] { client.step("w", 500); }, fails_with(ErrorCode::Io, "the world waits"));
  const auto stalled = client.read_state("w").info;
  EXPECT_EQ(stalled->confirmed_tick + 1, stalled->tick);
  limit_files(10);
  EXPECT_THAT([&] { client.step("w"); }, fails_with(ErrorCode::Io, "the world waits"));
  EXPECT_THAT([&] { client.create_world("u", ball_scene, "new"); }, fails_with(ErrorCode::Io));
  EXPECT_THAT([&] { client.call("w", parse_json<protocol::SaveSnapshotT>(R"({"name": "s"})")); },
              fails_with(ErrorCode::Io));
  EXPECT_THAT(
      server.scratch.entries(),
      ::testing::ElementsAre("data", "data/r.rpl", "data/worlds", "data/worlds/.reserve",
                             "data/worlds/w.json", "data/worlds/w.spare", "data/worlds/w.synced"));

  limit_files(RLIM_INFINITY);
  EXPECT_EQ(client.step("w").confirmed_tick, stalled->tick + 1);
  EXPECT_EQ(server.process.stop(), 0);
  EXPECT_EQ(verify_status(server.recording("r")), 0);
}

}  // namespace
}  // namespace reprise
