// A short recorded match, and ways to take a recording apart and forge it.
#pragma once

#include <string_view>
#include <vector>

#include "recording/log_reader.hpp"
#include "recording/log_writer.hpp"
#include "replay/recording/memory_disk.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/replay/recorder.hpp"
#include "reprise/replay/scene.hpp"
#include "reprise/replay/verify.hpp"

namespace reprise {

using protocol::RecordKind;

inline constexpr std::uint64_t sample_ticks = 12;
inline constexpr std::uint64_t sample_keyframe_ticks = 5;
inline constexpr std::uint64_t sample_impulse_tick = 3;
inline constexpr std::uint64_t sample_spawn_tick = 6;

inline void apply_json(World& world, std::string_view command) {
  world.apply(parse_json<protocol::BatchT>("{\"commands\": [" + std::string(command) + "]}"));
}

inline World sample_world() {
  return Scene::from_json(R"({
    "geometry": [{"id": 1, "mesh": {"vertices": [[-9, 0, -9], [-9, 0, 9], [9, 0, 0]],
                                    "triangles": [[0, 1, 2]]}}],
    "bodies": [{"id": 1, "type": "static", "shapes": [{"geometry": 1}]},
               {"id": 2, "position": [0, 0.52, 0], "shapes": [{"sphere": {"radius": 0.5}}]}]})")
      .make_world();
}

/// The spawned body touches nothing before the match ends.
inline void play_sample_tick(World& world) {
  if (world.tick() == sample_impulse_tick) {
    apply_json(world, R"({"apply_impulse": {"body": 2, "impulse": [500, 0, 0]}})");
  }
  if (world.tick() == sample_spawn_tick) {
    apply_json(world, R"({"create_geometry": {"id": 2, "hull":
                           {"points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}}})");
    apply_json(world, R"({"create_body": {"id": 3, "position": [0, 9, 0],
                                          "shapes": [{"geometry": 2}]}})");
  }
  world.step();
}

/// Records whatever `play` does to the world, and finishes the recording.
template <class Play>
Bytes record(World& world, const Play& play,
             const RecorderOptions& options = {.keyframe_interval_ticks = sample_keyframe_ticks}) {
  MemoryDisk disk;
  Recorder recorder(output_to(disk), world, options);
  world.set_observer(&recorder);
  play();
  world.set_observer(nullptr);
  recorder.finish(world);
  return disk.bytes;
}

inline Bytes sample_recording() {
  World world = sample_world();
  return record(world, [&] {
    while (world.tick() < sample_ticks) play_sample_tick(world);
  });
}

/// The sample match, with edits that only stored states and digests show.
inline void play_full_tick(World& world) {
  if (world.tick() == 8) apply_json(world, R"({"set_body": {"body": 1, "name": "ground"}})");
  if (world.tick() == 9) {
    apply_json(world, R"({"destroy_body": {"body": 3}},
                         {"create_body": {"id": 4, "name": "late", "position": [0, 20, 0]}})");
  }
  play_sample_tick(world);
}

inline RecorderOptions full_options() {
  return {.keyframe_interval_ticks = sample_keyframe_ticks,
          .metadata = {{"map", "yard"}},
          .store_states = true};
}

/// Has a record of every kind, and a closing keyframe.
inline Bytes full_recording() {
  World world = sample_world();
  MemoryDisk disk;
  Recorder recorder(output_to(disk), world, full_options());
  world.set_observer(&recorder);
  recorder.mark(11, "end", "written ahead");
  while (world.tick() < sample_ticks) {
    play_full_tick(world);
    if (world.tick() == 7) recorder.mark(3, "kick");
  }
  apply_json(world, R"({"destroy_body": {"body": 2}})");
  recorder.finish(world);
  return disk.bytes;
}

/// The snapshot of each tick of the full match, from a world that no recorder watched.
inline std::vector<Bytes> full_snapshots() {
  World world = sample_world();
  std::vector<Bytes> snapshots = {world.snapshot()};
  while (world.tick() < sample_ticks) {
    play_full_tick(world);
    snapshots.push_back(world.snapshot());
  }
  return snapshots;
}

inline Verdict verdict_on(const Bytes& file) { return verify_recording(input_of(file)); }

struct StoredRecord {
  RecordKind kind;
  Bytes payload;
  protocol::RecordPlace place = {};

  template <class Table>
  const Table& table() const {
    return *flatbuffers::GetSizePrefixedRoot<Table>(payload.data());
  }

  /// Rebuilds the payload after `change` has edited the unpacked table.
  template <class Table, class Change>
  void edit(const Change& change) {
    typename Table::NativeTableType object;
    table<Table>().UnPackTo(&object);
    change(object);
    flatbuffers::FlatBufferBuilder builder;
    builder.ForceDefaults(true);
    const bool identified = kind == RecordKind::Keyframe;
    builder.FinishSizePrefixed(Table::Pack(builder, &object),
                               identified ? protocol::SnapshotIdentifier() : nullptr);
    payload.assign(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
  }
};

inline std::vector<StoredRecord> records_of(const Bytes& file) {
  std::vector<StoredRecord> records;
  LogReader reader(input_of(file));
  while (const std::optional<LogRecord> found = reader.next()) {
    records.push_back({found->kind, {found->payload.begin(), found->payload.end()}, found->place});
  }
  return records;
}

/// Returns the index in `records` of the nth record of that kind, counting from 0.
inline std::size_t nth_record(const std::vector<StoredRecord>& records, RecordKind kind,
                              std::size_t n = 0) {
  for (std::size_t i = 0;; ++i) {
    if (records.at(i).kind == kind && n-- == 0) return i;
  }
}

/// Changes the recorded impulse of the sample match to another along x.
inline void alter_impulse(std::vector<StoredRecord>& records, double x) {
  StoredRecord& stored = records[nth_record(records, RecordKind::Tick, sample_impulse_tick)];
  stored.edit<protocol::TickRecord>([x](auto& step) {
    *step.batches[0]->commands[0]->action.AsApplyImpulse()->impulse = {x, 0, 0};
  });
}

/// Makes the records those that the next simulation revision would have written.
inline void raise_revision(std::vector<StoredRecord>& records) {
  records[0].edit<protocol::RecordingHeader>([](auto& header) { ++header.simulation_revision; });
  for (StoredRecord& stored : records) {
    if (stored.kind != RecordKind::Keyframe) continue;
    // In place, since packing an object again would drop its empty lists.
    const auto& state = stored.table<protocol::Snapshot>();
    const auto raise = [&](const void* table, flatbuffers::voffset_t field) {
      const std::uint8_t* place =
          static_cast<const flatbuffers::Table*>(table)->GetAddressOf(field);
      ++stored.payload[static_cast<std::size_t>(place - stored.payload.data())];
    };
    raise(&state, protocol::Snapshot::VT_SIMULATION_REVISION);
    raise(state.solver(), protocol::SolverCache::VT_SIMULATION_REVISION);
  }
}

/// A file of the records with right checksums, and unless told otherwise a right index and end.
inline Bytes file_of(std::vector<StoredRecord> records, bool mend_index = true) {
  MemoryDisk disk;
  LogWriter writer(output_to(disk));
  protocol::RecordingIndexT index;
  protocol::RecordPlace index_place;
  bool after_commands = false;
  for (StoredRecord& stored : records) {
    if (stored.kind == RecordKind::Commands || stored.kind == RecordKind::Tick) {
      after_commands = stored.kind == RecordKind::Commands;
    } else if (mend_index && stored.kind == RecordKind::Keyframe && !after_commands) {
      index.keyframes.emplace_back(stored.table<protocol::Snapshot>().tick(), writer.place());
    } else if (mend_index && stored.kind == RecordKind::Marker) {
      index.markers.emplace_back(stored.table<protocol::Marker>().tick(), writer.place());
    } else if (mend_index && stored.kind == RecordKind::Geometry) {
      index.geometry.emplace_back(stored.table<protocol::GeometryData>().content_hash(),
                                  writer.place());
    } else if (mend_index && stored.kind == RecordKind::Index) {
      index_place = writer.place();
      stored.edit<protocol::RecordingIndex>([&](auto& object) { object = index; });
    } else if (mend_index && stored.kind == RecordKind::End) {
      stored.edit<protocol::RecordingEnd>([&](auto& end) { end.index = index_place; });
    }
    writer.append(stored.kind, stored.payload);
  }
  return disk.bytes;
}

}  // namespace reprise
