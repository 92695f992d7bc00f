#include "reprise/version.hpp"
#include "world/operations/game_tables.hpp"
#include "world/snapshots/digest.hpp"
#include "world/snapshots/figure_records.hpp"
#include "world/snapshots/geometry_records.hpp"
#include "world/snapshots/snapshot.hpp"
#include "world/snapshots/state_walk.hpp"

namespace reprise {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

void check_snapshot_size(std::size_t bytes) {
  if (bytes > limits::max_snapshot_bytes) {
    refuse("",
           "the snapshot would be larger than " + std::to_string(limits::max_snapshot_bytes) +
               " bytes",
           ErrorCode::LimitExceeded);
  }
}

Bytes finished_bytes(const Builder& builder) {
  check_snapshot_size(builder.GetSize());
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

/// Every offset is made in a statement of its own: the order of a call's arguments is the
/// compiler's choice, and would show in the bytes.
class SnapshotWriter : public FieldWriter<SnapshotWriter> {
 public:
  explicit SnapshotWriter(Builder& builder) : builder_(builder) {}

  void see(std::string_view, const auto&, Bounds) {}

  void finish(Section section, const auto& record) { records_[section].push_back(pack(record)); }
  void finish(Section section, const auto& record, const auto& cache) {
    finish(section, record);
    caches_[section].push_back(pack(cache));
  }

  template <class Table>
  flatbuffers::Offset<Table> record(Section section) {
    return records_[section].at(0);
  }
  template <class Table>
  auto records(Section section) {
    return vector_of<Table>(records_[section]);
  }
  template <class Table>
  auto caches(Section section) {
    return vector_of<Table>(caches_[section]);
  }

 private:
  template <class Record>
  flatbuffers::uoffset_t pack(const Record& record) {
    check_snapshot_size(builder_.GetSize());
    return Record::TableType::Pack(builder_, &record).o;
  }
  template <class Table>
  auto vector_of(const std::vector<flatbuffers::uoffset_t>& offsets) {
    return builder_.CreateVector(
        std::vector<flatbuffers::Offset<Table>>(offsets.begin(), offsets.end()));
  }

  Builder& builder_;
  std::map<Section, std::vector<flatbuffers::uoffset_t>> records_, caches_;
};

}  // namespace

Bytes save_geometry(const Geometry& geometry) {
  Builder builder;
  builder.FinishSizePrefixed(write_geometry(builder, geometry));
  return finished_bytes(builder);
}

Bytes save_snapshot(const WorldState& world, std::uint64_t hash, bool with_geometry) {
  namespace p = protocol;
  Builder builder;
  // Otherwise a -0 would be dropped as a default and come back as 0.
  builder.ForceDefaults(true);
  std::vector<flatbuffers::Offset<p::GeometryData>> contents;
  for (const auto& [content_hash, content] : world.geometry.contents()) {
    check_snapshot_size(builder.GetSize());
    if (with_geometry) contents.push_back(write_geometry(builder, *content.geometry));
  }
  SnapshotWriter writer(builder);
  walk_state(world, writer);

  const auto geometry_data = builder.CreateVector(contents);
  const auto geometry = writer.records<p::GeometryRecord>(Section::Geometry);
  const auto bodies = writer.records<p::BodyRecord>(Section::Bodies);
  const auto shapes = writer.records<p::ShapeRecord>(Section::Shapes);
  const auto joints = writer.records<p::JointRecord>(Section::Joints);
  const auto characters = writer.records<p::CharacterRecord>(Section::Characters);
  const auto players = writer.records<p::Player>(Section::Players);
  const auto memory = builder.CreateVector(world.memory);
  const auto figures = writer.records<p::FigureRecord>(Section::Figures);
  const auto skins = builder.CreateVector(write_skins(builder, world));
  const auto contacts = writer.records<p::ContactRecord>(Section::Contacts);
  const auto overlaps = writer.records<p::SensorOverlap>(Section::Overlaps);
  const auto events = writer.records<p::Event>(Section::Events);
  const auto pending_events = writer.records<p::Event>(Section::PendingEvents);
  flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<p::VehicleRecord>>> vehicles;
  if (!world.vehicles.by_body.empty())
    vehicles = writer.records<p::VehicleRecord>(Section::Vehicles);
  flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<p::PastPoseRecord>>> past_poses;
  if (!world.pose_histories.all().empty())
    past_poses = writer.records<p::PastPoseRecord>(Section::PastPoses);
  flatbuffers::Offset<p::GameState> game;
  if (world.game) {
    p::GameStateT table;
    fill_game_table(world.game->info, true, table);
    game = p::GameState::Pack(builder, &table);
  }
  const auto contact_caches = writer.caches<p::ContactCache>(Section::Contacts);
  const auto joint_caches = writer.caches<p::JointCache>(Section::Joints);
  const std::uint32_t revision = world.revision().number;
  const auto solver = p::CreateSolverCache(builder, revision, contact_caches, joint_caches);
  p::FinishSizePrefixedSnapshotBuffer(
      builder, p::CreateSnapshot(builder, format_version, revision, built_precision, world.tick,
                                 world.after_commands, hash, digest_afresh(world),
                                 writer.record<p::SettingsRecord>(Section::Settings), geometry,
                                 geometry_data, bodies, shapes, joints, contacts, overlaps, events,
                                 pending_events, solver, characters, players, memory, figures,
                                 skins, vehicles, past_poses, game));
  return finished_bytes(builder);
}

}  // namespace reprise
