#include <cstring>

#include "reprise/version.hpp"
#include "world/commands/definitions.hpp"
#include "world/operations/contacts.hpp"
#include "world/operations/game_tables.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/operations/sensor_overlaps.hpp"
#include "world/operations/shapes.hpp"
#include "world/snapshots/character_records.hpp"
#include "world/snapshots/digest.hpp"
#include "world/snapshots/field_values.hpp"
#include "world/snapshots/figure_records.hpp"
#include "world/snapshots/geometry_records.hpp"
#include "world/snapshots/past_pose_records.hpp"
#include "world/snapshots/snapshot.hpp"
#include "world/snapshots/validation.hpp"
#include "world/snapshots/vehicle_records.hpp"
#include "world/state/joint_fields.hpp"

namespace reprise {
namespace {

/// A size-prefixed buffer that has passed FlatBuffers' verifier, aligned.
template <class Table>
class VerifiedBuffer {
 public:
  VerifiedBuffer(std::span<const std::uint8_t> bytes, const char* identifier)
      : data_(bytes.data()) {
    constexpr std::size_t header_bytes = 12;
    if (bytes.size() < header_bytes ||
        (identifier != nullptr && std::memcmp(bytes.data() + 8, identifier, 4) != 0)) {
      refuse("", "this is not a Reprise snapshot", ErrorCode::Malformed);
    }
    if (bytes.size() > limits::max_snapshot_bytes)
      refuse("", "the snapshot is too large", ErrorCode::LimitExceeded);
    std::uint32_t stated = 0;
    std::memcpy(&stated, bytes.data(), sizeof stated);
    if (std::uint64_t{stated} + sizeof stated != bytes.size()) {
      refuse("",
             "the snapshot should have " + std::to_string(std::uint64_t{stated} + sizeof stated) +
                 " bytes, but has " + std::to_string(bytes.size()),
             ErrorCode::Damaged);
    }
    if (reinterpret_cast<std::uintptr_t>(data_) % alignof(std::uint64_t) != 0) {
      copy_.assign(bytes.begin(), bytes.end());
      data_ = copy_.data();
    }
    // No table of ours is smaller, so a buffer that shares tables cannot unfold into a larger world
    // than its size allows.
    constexpr std::size_t least_table_bytes = 16;
    flatbuffers::Verifier verifier(data_, bytes.size(), limits::max_table_depth,
                                   flatbuffers::uoffset_t(bytes.size() / least_table_bytes));
    if (!verifier.VerifySizePrefixedBuffer<Table>(identifier)) {
      refuse("", "the snapshot's structure is broken", ErrorCode::Damaged);
    }
  }

  const Table& root() const { return *flatbuffers::GetSizePrefixedRoot<Table>(data_); }

 private:
  const std::uint8_t* data_;
  Bytes copy_;
};

void expect_version(std::string_view field, std::uint32_t found, std::uint32_t own) {
  if (found == own) return;
  refuse(field, "is " + std::to_string(found) + ", but this build's is " + std::to_string(own),
         ErrorCode::VersionMismatch);
}

void check_versions(const protocol::Snapshot& snapshot) {
  expect_version("format_version", snapshot.format_version(), format_version);
  if (snapshot.precision() != built_precision) {
    refuse("precision",
           built_precision == protocol::Precision::Double
               ? "is not double, as this build's is; a build in single precision may load it"
               : "is not single, as this build's is; a build in double precision may load it",
           ErrorCode::VersionMismatch);
  }
  if (snapshot.solver() == nullptr) refuse("solver", "is missing");
  expect_version("solver.simulation_revision", snapshot.solver()->simulation_revision(),
                 snapshot.simulation_revision());
}

Contents read_contents(const protocol::Snapshot& snapshot, std::size_t unread_bytes,
                       Contents contents) {
  for (Index i = 0; i < size_of(snapshot.geometry_data()); ++i) {
    const protocol::GeometryData& data = *snapshot.geometry_data()->Get(i);
    within("geometry_data", i, [&] {
      if (contents.contains(data.content_hash())) refuse("", "is repeated");
      contents.emplace(data.content_hash(), read_content(data, data.content_hash(), unread_bytes));
    });
  }
  return contents;
}

void load_geometry(WorldState& world, const protocol::Snapshot& snapshot, Contents contents,
                   const GeometrySource& source) {
  check_count("geometry", size_of(snapshot.geometry()), 0, limits::max_geometries);
  Id last = 0;
  read_records("geometry", snapshot.geometry(), [&](protocol::GeometryRecordT& record, Index) {
    FieldReader reader;
    GeometryEntry entry;
    std::uint64_t content_hash = 0;
    geometry_fields(reader, entry, content_hash, record);
    check_ascending(last, entry.id);
    SharedGeometry& content = contents[content_hash];
    if (!content) {
      const auto bytes = source ? source(content_hash) : std::span<const std::uint8_t>{};
      if (bytes.empty()) refuse("content_hash", "names geometry that is not stored");
      std::size_t unread_bytes = bytes.size();
      content = read_content(VerifiedBuffer<protocol::GeometryData>(bytes, nullptr).root(),
                             content_hash, unread_bytes);
    }
    require_collider(world.revision(), content->collider());
    entry.geometry = content;
    world.geometry.add(std::move(entry));
    if (world.geometry.counted_bytes() > world.settings.max_geometry_bytes)
      refuse("", "is more than settings.max_geometry_bytes allows");
  });
}

void load_bodies(WorldState& world, const protocol::Snapshot& snapshot) {
  check_count("bodies", size_of(snapshot.bodies()), 0, world.settings.max_bodies);
  FieldReader reader;
  const auto* shapes = snapshot.shapes();
  Index next_shape = 0;
  std::size_t parts = 0;
  Id last = 0;
  read_records("bodies", snapshot.bodies(), [&](protocol::BodyRecordT& record, Index) {
    NewBody made;
    body_fields(reader, made.body, made.name, made.given_mass, record);
    check_ascending(last, made.body.id);
    check_pose_history(made.body.pose_history_ticks, world.revision());
    check_pose_history_total(world.pose_history_ticks + made.body.pose_history_ticks);
    Id last_shape = 0;
    for (; next_shape < size_of(shapes) && shapes->Get(next_shape)->body() == last; ++next_shape) {
      within("shapes", made.shapes.size(), [&] {
        auto shape_record = unpacked(*shapes->Get(next_shape));
        Shape& shape = made.shapes.emplace_back();
        shape_fields(reader, last, shape, shape_record);
        check_ascending(last_shape, shape.id);
        validate_shape(world, shape);
        if (shape.geometry != 0) {
          const SharedGeometry& base = world.geometry.find(shape.geometry)->geometry;
          check_scaled_parts(
              parts += scaled_parts(base->collider(), check_scale(convert<double>(shape.scale))));
          shape.instance = scaled(base, shape.scale);
          shape.collider = shape.instance->collider();
        }
        check_shape_fits(shape, made.body.type);
      });
      check_count("shapes", made.shapes.size(), 0, limits::max_shapes_per_body);
    }
    if (made.body.awake && !made.body.enabled) refuse("awake", "is set, but the body is disabled");
    add_body(world, std::move(made));
  });
  if (next_shape != size_of(shapes))
    refuse("shapes", "has one that is out of order or has no body");
}

Index find_body(const WorldState& world, Id id) {
  const Index slot = world.order.find(id);
  if (slot == no_index) refuse("", "names body " + std::to_string(id) + ", which is not there");
  return slot;
}

Index require_shape(const WorldState& world, Id body_id, Id id) {
  const Body& body = world.bodies[find_body(world, body_id)];
  if (!body.enabled) refuse("", "names body " + std::to_string(body_id) + ", which is disabled");
  const Index slot = find_shape(world, body, id);
  if (slot == no_index) refuse("", "names shape " + std::to_string(id) + ", which is not there");
  return slot;
}

void load_joints(WorldState& world, const protocol::Snapshot& snapshot) {
  const auto* caches = snapshot.solver()->joints();
  const Index count =
      check_count("joints", size_of(snapshot.joints()), 0, world.settings.max_joints);
  check_count("solver.joints", size_of(caches), count, count);
  Id last = 0;
  read_records("joints", snapshot.joints(), [&](protocol::JointRecordT& record, Index i) {
    FieldReader reader;
    JointSlot joint;
    auto cache = unpacked(*caches->Get(i));
    joint_fields(reader, joint, record);
    joint_cache_fields(reader, joint.joint, cache);
    require_joint_features(joint.joint, world.revision());
    check_ascending(last, joint.joint.id);
    if (find_body(world, joint.body_a) == find_body(world, joint.body_b))
      refuse("", "joins a body to itself");
    add_joint(world, std::move(joint));
  });
}

void load_contacts(WorldState& world, const protocol::Snapshot& snapshot) {
  const auto* caches = snapshot.solver()->contacts();
  const Index count = size_of(snapshot.contacts());
  check_count("solver.contacts", size_of(caches), count, count);
  ContactKey last;
  read_records("contacts", snapshot.contacts(), [&](protocol::ContactRecordT& record, Index i) {
    FieldReader reader;
    ContactKey key;
    key_fields(reader, key, record);
    check_ascending(last, key);
    const Index a = require_shape(world, key.body_a, key.shape_a),
                b = require_shape(world, key.body_b, key.shape_b);
    if (key.body_a >= key.body_b || !should_collide(world, world.shapes[a], world.shapes[b])) {
      refuse("", "is between shapes that cannot meet");
    }
    const Index slot = add_pair(world, a, b);
    auto cache = unpacked(*caches->Get(i));
    const bool composite = is_composite(world.shapes[world.pairs[slot].shape[0]].collider.kind);
    const std::size_t most = composite ? max_manifolds : 1, room = min(cache.patches.size(), most);
    Patch* patches = room_for_patches(world, slot, room);
    std::fill_n(patches, room, Patch{});
    contact_cache_fields(reader, world.pairs[slot], patches, cache, double(most));
    world.pairs[slot].touching = true;
    derive_contact(world, slot);
  });
}

void load_overlaps(WorldState& world, const protocol::Snapshot& snapshot) {
  ContactKey last;
  read_records("overlaps", snapshot.overlaps(), [&](protocol::SensorOverlapT& record, Index) {
    FieldReader reader;
    ContactKey key;
    key_fields(reader, key, record);
    check_ascending(last, key);
    if (!world.shapes[require_shape(world, key.body_a, key.shape_a)].sensor ||
        world.shapes[require_shape(world, key.body_b, key.shape_b)].sensor ||
        key.body_a == key.body_b) {
      refuse("", "is not between a sensor and a solid shape of another body");
    }
    add_overlap(world, key);
  });
}

void load_events(std::string_view name,
                 const flatbuffers::Vector<flatbuffers::Offset<protocol::Event>>* list,
                 std::uint64_t tick, EventList& events) {
  read_records(name, list, [&](protocol::EventT& record, Index) {
    if (record.tick != tick) refuse("tick", "does not agree with the snapshot's");
    FieldReader reader;
    Event event;
    event_fields(reader, event, record);
    events.push_back(event);
  });
  if (!events.is_sorted()) refuse(name, "are out of order");
}

SharedGame load_game_info(const WorldState& world, const protocol::GameState& table) {
  require_feature("", world.revision(), &Revision::games);
  if (table.start_tick() > world.tick) refuse("start_tick", "is after the snapshot's tick");
  if (table.finish_tick() > world.tick) refuse("finish_tick", "is after the snapshot's tick");
  return store_game(read_game_info(table));
}

void load_game(WorldState& world, const protocol::Snapshot& snapshot) {
  if (snapshot.game() != nullptr)
    world.game = within("game", [&] { return load_game_info(world, *snapshot.game()); });
  const std::size_t max_input_bytes = input_limit(game_in(world.game).rules);
  check_count("players", size_of(snapshot.players()), 0, limits::max_players);
  Id last = 0;
  read_records("players", snapshot.players(), [&](protocol::PlayerT& record, Index) {
    FieldReader reader;
    player_fields(reader, world.players.emplace_back(), record);
    check_ascending(last, record.id);
    if (record.joined > world.tick) refuse("joined", "is after the snapshot's tick");
    check_declared_input("held", record.held.size(), max_input_bytes);
    check_declared_input("once", record.once.size(), max_input_bytes);
  });
  if (check_count("memory", size_of(snapshot.memory()), 0, limits::max_memory_bytes) > 0)
    world.memory.assign(snapshot.memory()->begin(), snapshot.memory()->end());
}

void load_state(WorldState& world, const protocol::Snapshot& snapshot, std::size_t bytes,
                const GeometrySource& source, const Contents& built) {
  check_versions(snapshot);
  const Revision* revision = find_revision(snapshot.simulation_revision());
  world.settings.revision = revision != nullptr ? revision : &newest_revision;
  if (snapshot.tick() > limits::max_tick) refuse("tick", "is too large");
  world.tick = snapshot.tick();
  world.after_commands = snapshot.after_commands();
  if (snapshot.settings() == nullptr) refuse("settings", "is missing");
  FieldReader reader;
  auto settings = unpacked(*snapshot.settings());
  within("settings", [&] { settings_fields(reader, world.settings, settings); });
  load_geometry(world, snapshot, read_contents(snapshot, bytes, built), source);
  load_bodies(world, snapshot);
  load_characters(world, snapshot);
  load_figures(world, snapshot, bytes);
  load_vehicles(world, snapshot);
  load_past_poses(world, snapshot);
  load_joints(world, snapshot);
  load_contacts(world, snapshot);
  load_overlaps(world, snapshot);
  load_game(world, snapshot);
  load_events("events", snapshot.events(), world.tick, world.events);
  load_events("pending_events", snapshot.pending_events(), world.tick + 1, world.pending_events);

  world.hash = world.order.hash(world.bodies.slots());
  if (world.hash != snapshot.hash()) refuse("hash", "does not match the stored bodies");
  // An unknown revision may hold other fields in its digest.
  if (revision != nullptr && digest_afresh(world) != snapshot.digest())
    refuse("digest", "does not match the stored state");
  validate_links(world);
}

}  // namespace

void check_snapshot_revision(std::span<const std::uint8_t> bytes) {
  const VerifiedBuffer<protocol::Snapshot> buffer(bytes, protocol::SnapshotIdentifier());
  expect_version("format_version", buffer.root().format_version(), format_version);
  require_revision("simulation_revision", buffer.root().simulation_revision());
}

void load_snapshot(WorldState& world, std::span<const std::uint8_t> bytes,
                   const GeometrySource& source, const Contents& built) {
  const VerifiedBuffer<protocol::Snapshot> buffer(bytes, protocol::SnapshotIdentifier());
  try {
    load_state(world, buffer.root(), bytes.size(), source, built);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::VersionMismatch || error.code() == ErrorCode::Io) throw;
    refuse(error.field(), error.cause(), ErrorCode::Damaged);
  }
}

}  // namespace reprise
