// Rules that make every call of the table, with every form of field, and keep a checksum of all
// that they read. Player 1 holds a Batch message, and player 2 holds a Query message.
#include <cstdio>
#include <reprise/kit.hpp>
#include <reprise/plain/math.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace {

using namespace reprise::plain;

struct Memory {
  Random random, checksum;
  /// The calls that were to succeed and did not, and the reverse.
  std::uint64_t surprises;
};

struct Tour {
  const reprise_rules_api& api;
  reprise_world* world;
  Memory& memory;
  Tick tick{api, world};

  void note(double value) {
    memory.checksum.state = memory.checksum.bits() ^ std::bit_cast<std::uint64_t>(value);
  }
  void note(Vec3 v) { note(dot(v, {1, 2, 3})); }
  void note(std::string_view text) {
    for (const char byte : text) note(std::uint8_t(byte));
  }
  void expect(bool is_so) {
    if (is_so) return;
    std::fprintf(stderr, "a surprise, after the error \"%s\"\n", api.last_error());
    ++memory.surprises;
  }
  void accepted(reprise_status status) { expect(status == REPRISE_OK); }
  void refused(reprise_status status) {
    expect(status != REPRISE_OK);
    note(status);
    note(api.last_error());
  }

  void build() {
    const List<Vec3> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    expect(tick.create_geometry(
        {.id = 1,
         .name = "crème",
         .kind =
             Compound{{{.kind = Hull{points}}, {.kind = Sphere{0.4}, .position = {1, 0, 0}}}}}));
    expect(tick.create_geometry({.id = 2, .kind = Hull{points}}));
    expect(tick.create_body(
        {.id = 7, .type = BodyType::Static, .position = {6, 0, 0}, .shapes = {geometry(1)}}));
    expect(tick.create_body({.id = 3,
                             .name = "tool " + std::to_string(3),
                             .position = {3, 1, 0},
                             .shapes = {geometry(2), capsule(0.2, 0.5)}}));
    expect(tick.create_character({.id = 4, .position = {-3, 1, 0}}));
    expect(tick.create_figure({.id = 100, .name = "walker", .position = {0, 0, 5}}));
    reprise_body_def ball = REPRISE_BODY_DEF_DEFAULTS;
    ball.radius = 0.3;
    ball.name = "released";
    for (ball.id = 5; ball.id <= 6; ++ball.id) accepted(api.create_body(world, &ball));
    accepted(api.destroy_body(world, 6));
  }

  void command() {
    const reprise_vec3 v = reprise::math::to_c(memory.random.direction());
    const reprise_vec3 above{v.x, 3, -5};
    const reprise_quat q = reprise::math::to_c(memory.random.rotation());
    accepted(api.apply_impulse(world, 2, v, nullptr));
    accepted(api.apply_force(world, 3, v, &above));
    accepted(api.set_velocity(world, 5, &v, nullptr));
    accepted(api.set_pose(world, 5, &above, &q));
    accepted(api.move_character(world, 4, {v.x, 0, v.z}, 1));
    accepted(api.raise_event(world, 7, tick.number()));
    reprise_apply_torque_t torque = REPRISE_APPLY_TORQUE_INIT;
    torque.body = 2;
    torque.torque = v;
    accepted(api.commands->apply_torque(world, &torque));
    // A struct from an earlier release ends before its later fields, so this pointer is not read.
    reprise_apply_impulse_t older = REPRISE_APPLY_IMPULSE_INIT;
    older.struct_size = offsetof(reprise_apply_impulse_t, point);
    older.body = 3;
    older.point = reinterpret_cast<const reprise_vec3*>(~std::uintptr_t{7});
    accepted(api.commands->apply_impulse(world, &older));
  }

  void read() {
    for (const BodyState& body : tick.body_states()) note(body.position);
    for (const Event& event : tick.read_events()) note(double(event.body_a + event.subject));
    note(tick.body_state(2)->linear_velocity);
    reprise_hit hit;
    accepted(api.cast_ray(world, {0, 9, 0}, {0, -20, 0}, UINT64_MAX, &hit, sizeof hit));
    note(hit.fraction);
    for (const Hit& found : tick.overlap({.shape = {.kind = Box{{9, 9, 9}}}}))
      note(double(found.body));
    for (const Contact& contact : tick.read_contacts(3)) {
      for (const ContactPoint& point : contact.points) note(point.position);
    }
    expect(tick.read_body(3)->shapes.size() == 2 && tick.read_figure(100)->name == "walker");

    reprise_body first[2] = {};
    std::size_t count = 0;
    accepted(api.read_bodies(world, first, sizeof *first, 1, &count));
    expect(count > 2 && first[0].id == 1 && first[1].id == 0);

    const List<Player> players = tick.read_players();
    accepted(api.apply(world, {players.at(0).held.data(), players.at(0).held.size()}));
    reprise_bytes answer{};
    accepted(api.query(world, {players.at(1).held.data(), players.at(1).held.size()}, &answer));
    note({static_cast<const char*>(answer.data), answer.size});
  }

  void err() {
    const reprise_query_result_t* result = nullptr;
    reprise_read_body_t query = REPRISE_READ_BODY_INIT;
    query.body = 2;
    accepted(api.queries->read_body(world, &query, &result));
    note(result->body->mass);
    refused(api.queries->read_body(world, &query, nullptr));
    refused(api.ask(world, 999, &query, &result));
    refused(api.commands->create_body(world, nullptr));
    reprise_body_def_t body = REPRISE_BODY_DEF_INIT;
    body.shapes_count = 1;
    refused(api.commands->create_body(world, &body));
    const reprise_shape_def_t zeroed{};
    body.shapes = &zeroed;
    refused(api.commands->create_body(world, &body));
    refused(api.destroy_body(world, 999));
    refused(api.apply(world, {nullptr, 8}));
    refused(api.read_tick(nullptr, &query.body));
    refused(api.read_events(world, nullptr, sizeof(reprise_event), 0, nullptr));
    refused(api.use_memory(world, 1, nullptr));
  }
};

}  // namespace

int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void*) {
  void* memory = nullptr;
  if (api->use_memory(world, sizeof(Memory), &memory) != REPRISE_OK) return 1;
  Tour tour{*api, world, *static_cast<Memory*>(memory)};
  if (tour.tick.number() == 0) tour.build();
  tour.command();
  tour.read();
  // The module's memory grows in the middle of a call, and so does the rules' memory.
  const std::vector<char> ballast(tour.tick.number() == 5 ? 40 << 20 : 1, 1);
  tour.note({ballast.data(), 1});
  tour.err();
  const std::size_t size = sizeof(Memory) + 1 + std::size_t(tour.tick.number());
  if (api->use_memory(world, size, &memory) != REPRISE_OK) return 1;
  static_cast<char*>(memory)[size - 1] = 1;
  return int(static_cast<Memory*>(memory)->surprises);
}

const reprise_rules_info* reprise_rules_info_v1() {
  static const reprise_memory_field fields[] = {
      REPRISE_MEMORY_FIELD(Memory, random, REPRISE_FIELD_U64),
      {"checksum", REPRISE_FIELD_U16, offsetof(Memory, checksum), 2, 4}};
  static const reprise_rules_info info{sizeof info, "tour", "1.5", 200, fields, 2};
  return &info;
}
