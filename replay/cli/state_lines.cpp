#include "state_lines.hpp"

#include <fmt/core.h>

#include <initializer_list>
#include <iterator>

#include "reprise/protocol/text.hpp"

namespace reprise::cli {
namespace {

/// Each number is written at the width that the hash reads it at.
void append_real(std::string& out, protocol::Precision width, double value) {
  if (width == protocol::Precision::Double) {
    append_number(out, value);
  } else {
    append_number(out, static_cast<float>(value));
  }
}

void append_reals(std::string& out, const char* key, protocol::Precision width,
                  std::initializer_list<double> values) {
  fmt::format_to(std::back_inserter(out), ", \"{}\": ", key);
  const char* separator = "[";
  for (const double value : values) {
    out += separator;
    separator = ", ";
    append_real(out, width, value);
  }
  out += ']';
}

void append_vector(std::string& out, const char* key, protocol::Precision width,
                   const protocol::Vec3& v) {
  append_reals(out, key, width, {v.x(), v.y(), v.z()});
}

void append_body(std::string& out, const World& world, const protocol::BodyState& body) {
  fmt::format_to(std::back_inserter(out), R"({{"id": {}, "name": {}, "type": "{}", "awake": {})",
                 body.id(), quote_json(world.body_name(body.id())),
                 enum_name(body.type(), protocol::EnumNameBodyType), body.awake());
  const protocol::Quat& q = body.rotation();
  append_vector(out, "position", protocol::Precision::Double, body.position());
  append_reals(out, "rotation", precision(), {q.x(), q.y(), q.z(), q.w()});
  append_vector(out, "linear_velocity", precision(), body.linear_velocity());
  append_vector(out, "angular_velocity", precision(), body.angular_velocity());
  out += '}';
}

}  // namespace

void StateLines::note_events(const World& world) {
  for (const protocol::EventT& event : world.events()) {
    if (!events_.empty()) events_ += ", ";
    fmt::format_to(std::back_inserter(events_),
                   R"({{"tick": {}, "kind": "{}", "body_a": {}, "body_b": {}, )"
                   R"("shape_a": {}, "shape_b": {}, "triangle": {})",
                   event.tick, enum_name(event.kind, protocol::EnumNameEventKind), event.body_a,
                   event.body_b, event.shape_a, event.shape_b, event.triangle);
    if (event.kind == protocol::EventKind::Hit) {
      append_vector(events_, "point", protocol::Precision::Double, event.point);
      append_vector(events_, "normal", precision(), event.normal);
      events_ += R"(, "speed": )";
      append_real(events_, precision(), event.speed);
    }
    if (event.joint != 0)
      fmt::format_to(std::back_inserter(events_), R"(, "joint": {})", event.joint);
    if (event.kind == protocol::EventKind::Game) {
      fmt::format_to(std::back_inserter(events_), R"(, "code": {}, "subject": {})", event.code,
                     event.subject);
    }
    events_ += '}';
  }
}

std::string StateLines::take_line(const World& world) {
  std::string line =
      fmt::format(R"({{"tick": {}, "hash": "{}", "digest": "{}", "bodies": [)", world.tick(),
                  format_hash(world.hash()), format_hash(world.digest()));
  const char* separator = "";
  for (const protocol::BodyState& body : world.bodies()) {
    line += separator;
    separator = ", ";
    append_body(line, world, body);
  }
  fmt::format_to(std::back_inserter(line), "], \"events\": [{}], \"figures\": []}}\n", events_);
  events_.clear();
  return line;
}

}  // namespace reprise::cli
