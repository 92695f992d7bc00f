// Making, stepping, rewinding and reading a world.
#include "c_api/boundary.hpp"
#include "reprise/plain/types.hpp"
#include "reprise/version.hpp"
#include "rollback/verified_message.hpp"
#include "world/facade/world_access.hpp"
#include "world/typed/packing.hpp"

using namespace reprise;
using namespace reprise::c_api;

namespace {

template <class Make>
reprise_status make_world(reprise_world** world, Make make) {
  return guarded([&] {
    required("world", world) = nullptr;
    auto handle = std::make_unique<reprise_world>();
    handle->owned = std::make_unique<World>(make());
    *world = handle.release();
  });
}

template <class Work>
reprise_status on_own_world(reprise_world* world, Work work) {
  return guarded([&] { work(required("world", world).own()); });
}

template <class Work>
reprise_status reading(reprise_world* world, Work work) {
  return guarded([&] { work(required("world", world).read()); });
}

reprise_body body_to_c(const plain::BodyState& body) {
  return {body.id,
          std::bit_cast<reprise_vec3>(body.position),
          std::bit_cast<reprise_quat>(body.rotation),
          std::bit_cast<reprise_vec3>(body.linear_velocity),
          std::bit_cast<reprise_vec3>(body.angular_velocity),
          std::uint32_t(body.type),
          body.awake ? 1U : 0U};
}

World world_of_scene(reprise_bytes scene, std::optional<std::uint32_t> revision,
                     const WorldOptions& options) {
  if (scene.size == 0) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(protocol::SceneBuilder(builder).Finish());
    return World::from_scene_in_revision(
        *flatbuffers::GetRoot<protocol::Scene>(builder.GetBufferPointer()),
        revision.value_or(simulation_revision), options);
  }
  const VerifiedMessage<protocol::Scene> verified("scene", span_of("scene", scene));
  if (size_of(verified.root().script()) > 0)
    refuse("script", "is not played by the library; apply its commands yourself");
  return revision ? World::from_scene_in_revision(verified.root(), *revision, options)
                  : World::from_scene(verified.root(), options);
}

}  // namespace

reprise_status reprise_newest_revision(uint32_t* revision) {
  return guarded([&] { required("revision", revision) = simulation_revision; });
}

reprise_status reprise_world_create(reprise_bytes scene, uint32_t threads, reprise_world** world) {
  return make_world(world,
                    [&] { return world_of_scene(scene, std::nullopt, options_with(threads)); });
}

reprise_status reprise_world_create_in_revision(reprise_bytes scene, uint32_t revision,
                                                uint32_t threads, reprise_world** world) {
  return make_world(world, [&] { return world_of_scene(scene, revision, options_with(threads)); });
}

reprise_status reprise_world_create_with(const reprise_settings_t* settings, uint32_t threads,
                                         reprise_world** world) {
  return make_world(world, [&] {
    PackedBytes bytes;
    return World(&pack_settings(settings, bytes), options_with(threads));
  });
}

reprise_status reprise_world_load(reprise_bytes snapshot, uint32_t threads, reprise_world** world) {
  return make_world(world, [&] {
    return World::from_snapshot(span_of("snapshot", snapshot), options_with(threads));
  });
}

void reprise_world_destroy(reprise_world* world) {
  if (world != nullptr && world->owned) delete world;
}

reprise_status reprise_step(reprise_world* world) {
  return on_own_world(world, [](World& own) { own.step(); });
}

reprise_status reprise_read_tick(reprise_world* world, uint64_t* tick) {
  return reading(world, [&](const World& shown) { required("tick", tick) = shown.tick(); });
}

reprise_status reprise_read_revision(reprise_world* world, uint32_t* revision) {
  return reading(world,
                 [&](const World& shown) { required("revision", revision) = shown.revision(); });
}

reprise_status reprise_read_hash(reprise_world* world, uint64_t* hash) {
  return reading(world, [&](const World& shown) { required("hash", hash) = shown.hash(); });
}

reprise_status reprise_read_digest(reprise_world* world, uint64_t* digest) {
  return reading(world, [&](const World& shown) { required("digest", digest) = shown.digest(); });
}

reprise_status reprise_read_body(reprise_world* world, uint64_t id, reprise_body* body,
                                 size_t item_size) {
  return reading(world, [&](const World& shown) {
    const auto found = shown.body_state(id);
    if (!found) refuse("id", "there is no body " + std::to_string(id), ErrorCode::NotFound);
    write_item(body_to_c(*found), body, item_size);
  });
}

reprise_status reprise_read_bodies(reprise_world* world, reprise_body* items, size_t item_size,
                                   size_t capacity, size_t* count) {
  return reading(world, [&](const World& shown) {
    required("count", count) = shown.body_count();
    if (capacity > 0) write_list(shown.body_states(), body_to_c, items, item_size, capacity, count);
  });
}

reprise_status reprise_read_events(reprise_world* world, reprise_event* items, size_t item_size,
                                   size_t capacity, size_t* count) {
  return reading(world, [&](const World& shown) {
    const auto convert = [](const protocol::EventT& event) { return to_c(event); };
    write_list(shown.events(), convert, items, item_size, capacity, count);
  });
}

reprise_status reprise_read_players(reprise_world* world, reprise_player* items, size_t item_size,
                                    size_t capacity, size_t* count) {
  return reading(world, [&](const World& shown) {
    const auto convert = [](const protocol::PlayerT& player) {
      return reprise_player{player.id, player.joined, to_c(player.held), to_c(player.once),
                            player.leaving ? 1U : 0U};
    };
    write_list(shown.players(), convert, items, item_size, capacity, count);
  });
}

reprise_status reprise_read_memory(reprise_world* world, reprise_bytes* memory) {
  return reading(world, [&](const World& shown) {
    // A copy, since reading another tick would change the world's own.
    world->given_bytes.assign(shown.memory().begin(), shown.memory().end());
    required("memory", memory) = to_c(world->given_bytes);
  });
}

reprise_status reprise_read_snapshot(reprise_world* world, reprise_bytes* snapshot) {
  return reading(world, [&](const World& shown) {
    required("snapshot", snapshot) = to_c(world->given_bytes = shown.snapshot());
  });
}

reprise_status reprise_cast_ray(reprise_world* world, reprise_vec3 origin, reprise_vec3 translation,
                                uint64_t mask, reprise_hit* hit, size_t item_size) {
  return reading(world, [&](const World& shown) {
    const protocol::HitT found =
        shown.cast_ray(from_c(origin), from_c(translation), mask).value_or(protocol::HitT{});
    write_item(reprise_hit{found.body, found.shape, found.fraction, to_c(found.point),
                           to_c(found.normal), found.triangle},
               hit, item_size);
  });
}

reprise_status reprise_ask(reprise_world* world, uint32_t kind, const void* query,
                           const reprise_query_result_t** result) {
  return reading(world, [&](const World& shown) {
    required("result", result) = nullptr;
    // The query may point into the last result, so that is dropped only once it has been read.
    PackedBytes bytes;
    const protocol::Query& packed = pack_query(kind, query, bytes);
    world->answer.clear();
    *result = WorldAccess::ask(shown, packed, world->answer);
  });
}

#define REPRISE_DEFINE_QUERY(name, type, number)                               \
  reprise_status reprise_query_##name(reprise_world* world, const type* query, \
                                      const reprise_query_result_t** result) { \
    return reprise_ask(world, number, query, result);                          \
  }
REPRISE_EACH_QUERY(REPRISE_DEFINE_QUERY)

reprise_status reprise_query(reprise_world* world, reprise_bytes query, reprise_bytes* result) {
  return reading(world, [&](const World& shown) {
    const VerifiedMessage<protocol::Query> verified("query", span_of("query", query));
    required("result", result) =
        to_c(world->given_bytes = pack_message(shown.query(verified.root())));
  });
}

reprise_status reprise_set_history(reprise_world* world, uint32_t ticks, int confirm_on_request) {
  return on_own_world(world, [&](World& own) {
    own.set_history(
        {ticks, confirm_on_request != 0 ? Confirming::OnRequest : Confirming::EachTick});
  });
}

reprise_status reprise_rewind(reprise_world* world, uint64_t tick) {
  return on_own_world(world, [&](World& own) { own.rewind(tick); });
}

reprise_status reprise_confirm(reprise_world* world, uint64_t tick) {
  return on_own_world(world, [&](World& own) { own.confirm(tick); });
}

reprise_status reprise_read_history(reprise_world* world, uint64_t* oldest, uint64_t* confirmed) {
  return reading(world, [&](const World& shown) {
    required("oldest", oldest) = shown.oldest_tick();
    required("confirmed", confirmed) = shown.confirmed_tick();
  });
}

reprise_status reprise_world_at(reprise_world* world, uint64_t tick, reprise_world** past) {
  return reading(world, [&](const World& shown) {
    required("past", past) = nullptr;
    shown.at(tick);
    if (!world->past) world->past = std::make_unique<reprise_world>();
    world->past->present = world;
    world->past->tick = tick;
    *past = world->past.get();
  });
}

reprise_status reprise_save_state(reprise_world* world, const char* name) {
  return on_own_world(world, [&](World& own) { own.save_state(&required("name", name)); });
}

reprise_status reprise_load_state(reprise_world* world, const char* name) {
  return on_own_world(world, [&](World& own) { own.load_state(&required("name", name)); });
}

reprise_status reprise_drop_state(reprise_world* world, const char* name) {
  return on_own_world(world, [&](World& own) { own.drop_state(&required("name", name)); });
}

reprise_status reprise_move_to_revision(reprise_world* world, uint32_t revision) {
  return on_own_world(world, [&](World& own) { own.move_to_revision(revision); });
}
