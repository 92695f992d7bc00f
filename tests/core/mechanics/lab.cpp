#include "core/mechanics/lab.hpp"

#include "reprise/protocol/json.hpp"

namespace reprise::mechanics {
namespace {

World world_under(const Conditions& c) {
  const Bytes settings = from_json<protocol::Settings>(
      fill(R"({"gravity": $, "substeps": $, "sleep": $, "continuous": $, "tick_rate": $, $})",
           V{0, -c.gravity, 0}, c.substeps, c.sleep, c.continuous, c.tick_rate, c.more));
  return World(flatbuffers::GetSizePrefixedRoot<protocol::Settings>(settings.data()));
}

void report(bool met, const std::string& line, Where where) {
  fmt::print("  {}\n", line);
  if (!met) ADD_FAILURE_AT(where.file_name(), int(where.line())) << line;
}

}  // namespace

Lab::Lab(const Conditions& conditions) : world(world_under(conditions)) {}

void Lab::apply(const std::string& commands) {
  const Bytes batch = from_json<protocol::Batch>(fill(R"({"commands": [$]})", commands));
  world.apply(*flatbuffers::GetSizePrefixedRoot<protocol::Batch>(batch.data()));
}

void Lab::add(Id id, V position, const std::string& shapes, const std::string& more) {
  apply(fill(R"({"create_body": {"id": $, "position": $, "shapes": [$], $}})", id, position, shapes,
             more));
}

void Lab::add_static(Id id, V position, const std::string& shapes, const std::string& more) {
  add(id, position, shapes, R"("type": "static",)" + more);
}

void Lab::add_ground(const std::string& material) {
  add_static(ground, {0, -1, 0}, box({100, 1, 100}, material));
}

void Lab::add_joint(Id id, Id body_a, Id body_b, const std::string& more) {
  apply(fill(R"({"create_joint": {"id": $, "body_a": $, "body_b": $, $}})", id, body_a, body_b,
             more));
}

void Lab::add_brick_geometry(Id id, V half) {
  std::string points;
  for (int i = 0; i < 8; ++i) {
    const auto sign = [&](int bit) { return (i & bit) != 0 ? 1.0 : -1.0; };
    points += fill("$,", each_times(half, {sign(1), sign(2), sign(4)}));
  }
  apply(fill(R"({"create_geometry": {"id": $, "hull": {"points": [$]}}})", id, points));
}

void Lab::add_sheet_geometry(Id id, double half_side) {
  const double s = half_side;
  apply(fill(R"({"create_geometry": {"id": $, "mesh": {"vertices": [$, $, $, $],
                                                       "triangles": [[0, 1, 2], [0, 2, 3]]}}})",
             id, V{-s, 0, -s}, V{-s, 0, s}, V{s, 0, s}, V{s, 0, -s}));
}

void Lab::destroy(Id id) { apply(fill(R"({"destroy_body": {"body": $}})", id)); }

void Lab::move(Id id, V position) {
  apply(fill(R"({"set_pose": {"body": $, "position": $}})", id, position));
}

void Lab::set_velocity(Id id, V linear, V angular) {
  apply(fill(R"({"set_velocity": {"body": $, "linear": $, "angular": $}})", id, linear, angular));
}

void Lab::step(int ticks) {
  for (int i = 0; i < ticks; ++i) world.step();
}

void Lab::reload() { world = World::from_snapshot(world.snapshot()); }

Reading Lab::operator[](Id id) const {
  const std::optional<protocol::BodyState> body = world.body(id);
  if (!body) throw std::logic_error(fill("no body $", id));
  return {read(body->position()), read(body->rotation()), read(body->linear_velocity()),
          read(body->angular_velocity()), body->awake()};
}

void expect_between(const std::string& what, double measured, double low, double high,
                    Where where) {
  report(measured >= low && measured <= high,
         fmt::format("{}: {:.8g} (from {:.8g} to {:.8g})", what, measured, low, high), where);
}

void expect_near(const std::string& what, double measured, double expected, double tolerance,
                 Where where) {
  report(std::abs(measured - expected) <= tolerance,
         fmt::format("{}: {:.8g} ({:.8g} within {:.2g})", what, measured, expected, tolerance),
         where);
}

void expect_near(const std::string& what, V measured, V expected, double tolerance, Where where) {
  const double error = norm(measured - expected);
  report(error <= tolerance,
         fmt::format("{}: {:.3g} from [{:.6g}, {:.6g}, {:.6g}] (within {:.2g})", what, error,
                     expected.x, expected.y, expected.z, tolerance),
         where);
}

void expect_at_most(const std::string& what, double measured, double most, Where where) {
  report(measured <= most, fmt::format("{}: {:.4g} (at most {:.4g})", what, measured, most), where);
}

}  // namespace reprise::mechanics
