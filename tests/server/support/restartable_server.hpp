// A host on a fake disk and clock, which can die and start again.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/support/local_client.hpp"
#include "support/fake_disk.hpp"

namespace reprise {

struct RestartableServer {
  explicit RestartableServer(SyncMode sync = SyncMode::Interval) {
    options.data_folder = "data";
    options.disk = &disk;
    disk.clock = [this] { return executor.wall_time(); };
    options.sync = sync;
    options.log = [this](LogLevel, std::string_view event, std::initializer_list<LogField> fields) {
      log.append(event);
      for (const LogField& field : fields) log.append(" ").append(field.value);
      log.append("\n");
    };
    start();
  }
  ~RestartableServer() { kill(); }

  /// As `kill -9` does. Any other client must have gone.
  void kill() {
    client.reset();
    executor.ready.clear();
    executor.timers.clear();
    host.reset();
  }
  void start(const std::string& token = "") {
    host.emplace(options, executor);
    while (!host->is_ready()) executor.run_one();
    client.emplace(*host, token);
  }
  void restart() {
    kill();
    start();
  }
  void fill_disk() { disk.fail_operations(disk.operations()); }

  FakeDisk disk;
  FakeExecutor executor;
  ServerOptions options;
  std::string log;
  std::optional<Host> host;
  std::optional<LocalClient> client;
};

/// The kinds of the notices among the pushes, and "Update" for each run of updates.
inline std::vector<std::string> push_kinds_of(const std::vector<protocol::ReplyT>& pushes) {
  std::vector<std::string> news;
  for (const protocol::ReplyT& push : pushes) {
    const protocol::NoticeT* notice = push.outcome.AsNotice();
    std::string kind = notice ? protocol::EnumNameNoticeKind(notice->kind) : verdict(push);
    if (notice || news.empty() || news.back() != kind) news.push_back(std::move(kind));
  }
  return news;
}

}  // namespace reprise
