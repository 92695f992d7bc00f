// One recorded world and its store on a fake disk and clock, without the rest of a server.
#pragma once

#include <map>
#include <optional>
#include <random>
#include <string>

#include "reprise/replay/recorder.hpp"
#include "reprise/replay/scene.hpp"
#include "server/support/fake_executor.hpp"
#include "server/support/messages.hpp"
#include "storage/disk_world_store.hpp"
#include "support/fake_disk.hpp"

namespace reprise {

/// The contents of files, by their paths.
using FolderImage = std::map<std::string, Bytes>;

/// A ball on a bumpy height field of `side` by `side` samples.
inline World hilly_world(int side = 4) {
  std::string heights;
  std::mt19937 random(1);
  for (int i = 0; i < side * side; ++i) {
    heights += (i == 0 ? "0.0" : ", 0.0") + std::to_string(random());
  }
  const std::string size = std::to_string(side);
  return Scene::from_json(R"({"geometry": [{"id": 1, "height_field": {"columns": )" + size +
                          R"(, "rows": )" + size + R"(, "heights": [)" + heights + R"(]}}],
    "bodies": [{"id": 1, "type": "static", "shapes": [{"geometry": 1}]},
      {"id": 2, "position": [1, 2, 1], "shapes": [{"sphere": {"radius": 0.5}}]}]})")
      .make_world();
}

/// Kicks the ball at every seventh tick, each time in another way, and steps.
inline void kick_and_step(World& world) {
  if (world.tick() % 7 == 0) {
    world.apply(parse_json<protocol::BatchT>(
        R"({"commands": [{"set_velocity": {"body": 2, "linear": [0, 0.)" +
        std::to_string(world.tick()) + ", 0]}}]}"));
  }
  world.step();
}

class StoredWorld final : private WorldObserver {
 public:
  explicit StoredWorld(const FolderImage& files = {}, SyncMode sync = SyncMode::Interval) {
    for (const auto& [path, bytes] : files) disk.put(path, bytes);
    disk.clock = [this] { return executor.wall_time(); };
    options.sync = sync;
    options.log = [this](LogLevel, std::string_view event, std::initializer_list<LogField> fields) {
      log.append(event);
      for (const LogField& field : fields) log.append(" ").append(field.value);
      log.append("\n");
    };
    folder.emplace("data", &disk);
  }

  void create(World start = hilly_world(), const std::string& name = "w",
              const std::string& recording = "r") {
    store.emplace(context, *folder, name, protocol::WorldFileT());
    store->start_recording(recording, start);
    observe(std::move(start));
  }

  /// As `kill -9` does.
  void kill() {
    world.reset();
    store.reset();
    executor.ready.clear();
    executor.timers.clear();
  }

  /// Recovers a world as a new server does.
  void restart(const std::string& name = "w") {
    kill();
    folder.emplace("data", &disk);
    folder->worlds();
    store.emplace(context, *folder, name, folder->read_world_file(name));
    observe(store->recover());
  }

  void observe(World next) {
    world.emplace(std::move(next));
    world->set_observer(this);
  }

  void run(std::uint64_t ticks) {
    for (std::uint64_t i = 0; i < ticks; ++i) kick_and_step(*world);
  }
  /// Lets the sync in the background happen.
  void settle() { executor.pass(2 * options.sync_interval); }
  void close() { store->close(*world); }

  FolderImage image() {
    FolderImage files;
    for (const std::string parent : {"data/", "data/worlds/"}) {
      for (const std::string& name : disk.list(parent)) {
        const std::string path = parent + name;
        if (disk.exists(path) && name != ".reserve") files[path] = disk.content(path);
      }
    }
    return files;
  }

  FakeDisk disk;
  FakeExecutor executor;
  ServerOptions options;
  HostMetrics metrics;
  HostContext context{options, executor, metrics};
  std::string log;
  std::optional<DataFolder> folder;
  std::optional<DiskWorldStore> store;
  std::optional<World> world;

 private:
  void on_commands(const World& changed, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override {
    store->record(changed, commands, source);
  }
  void on_step(const World& stepped) override { store->record_tick(stepped); }
};

inline Bytes bytes_from(std::string_view text) { return {text.begin(), text.end()}; }

/// Returns the files that this build, or release 0.1.0, keeps of the world `w` after these ticks.
inline FolderImage folder_after(World world, std::uint64_t ticks, bool is_closed,
                                bool is_of_0_1_0) {
  StoredWorld stored;
  if (!is_of_0_1_0) {
    stored.create(std::move(world));
    stored.run(ticks);
    is_closed ? stored.close() : stored.settle();
    return stored.image();
  }
  Recorder recorder(stored.disk, "data/r.rpl", world, {.metadata = {{"world", "w"}}});
  world.set_observer(&recorder);
  while (world.tick() < ticks) kick_and_step(world);
  if (is_closed) recorder.finish(world);
  stored.disk.put("data/worlds/w.json",
                  bytes_from(R"({"format_version":1,"recording":"r","series":"r","series_part":1,)"
                             R"("clock":"by_request","speed":1})"));
  return stored.image();
}

/// Returns the digest of a world that has run undisturbed until a tick.
inline std::uint64_t digest_after(std::uint64_t ticks, World world = hilly_world()) {
  while (world.tick() < ticks) kick_and_step(world);
  return world.digest();
}

}  // namespace reprise
