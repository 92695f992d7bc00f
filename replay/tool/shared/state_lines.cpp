#include "tool/shared/state_lines.hpp"

#include <fmt/format.h>

#include <initializer_list>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "tool/shared/game_fields.hpp"

namespace reprise::cli {
namespace {

void append_reals(std::string& out, const char* key, protocol::Precision width,
                  std::initializer_list<double> values) {
  out += fmt::format(", \"{}\": ", key);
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

/// Returns the start of a state line, up to the end of the list of bodies.
template <class Source>
std::string line_with_bodies(const Source& source, std::uint64_t digest,
                             protocol::Precision width) {
  std::string line = fmt::format(R"({{"tick": {}, "hash": "{}", "digest": "{}", "bodies": [)",
                                 source.tick(), format_hash(source.hash()), format_hash(digest));
  const char* separator = "{";
  for (const protocol::BodyState& body : source.bodies()) {
    line += separator;
    separator = ", {";
    append_body_keys(line, body, source.body_name(body.id()), width);
    line += '}';
  }
  return line;
}

void append_events(std::string& out, std::span<const protocol::EventT> events,
                   protocol::Precision width) {
  for (const protocol::EventT& event : events) {
    out += out.empty() ? "{" : ", {";
    append_event_keys(out, event, width);
    out += '}';
  }
}

void append_figure(std::string& out, const protocol::FigureStateT& figure) {
  out += fmt::format(R"({{"id": {}, "mode": "{}")", figure.id,
                     enum_name(figure.mode, protocol::EnumNameFigureMode));
  if (figure.failure != protocol::FigureFailure::None) {
    out += fmt::format(R"(, "failure": "{}")",
                       enum_name(figure.failure, protocol::EnumNameFigureFailure));
  }
  const char* separator = R"(, "vertices": [[)";
  for (const protocol::Vec3& vertex : figure.vertices) {
    for (const double part : {vertex.x(), vertex.y(), vertex.z()}) {
      out += std::exchange(separator, ", ");
      append_number(out, part);
    }
    separator = "], [";
  }
  separator = R"(]], "triangles": [)";
  for (const protocol::Triangle& corners : figure.triangles) {
    out += fmt::format("{}[{}, {}, {}]", std::exchange(separator, ", "), corners.a(), corners.b(),
                       corners.c());
  }
  if (!figure.triangles.empty()) out += ']';
  out += '}';
}

void append_wheel(std::string& out, const protocol::WheelStateT& wheel, protocol::Precision width) {
  out += fmt::format(R"({{"ground_body": {})", wheel.ground_body);
  const protocol::Quat& q = wheel.rotation;
  append_vector(out, "position", protocol::Precision::Double, wheel.position);
  append_reals(out, "rotation", width, {q.x(), q.y(), q.z(), q.w()});
  for (const auto& [key, value] : {std::pair{"load", wheel.load},
                                   {"spin", wheel.spin},
                                   {"forward_slip", wheel.forward_slip},
                                   {"side_slip", wheel.side_slip}}) {
    out += fmt::format(R"(, "{}": )", key);
    append_real(out, width, value);
  }
  out += '}';
}

void append_vehicle(std::string& out, const protocol::VehicleStateT& vehicle,
                    protocol::Precision width) {
  out += fmt::format(R"({{"id": {}, "body": {}, "speed": )", vehicle.id, vehicle.body);
  append_real(out, width, vehicle.speed);
  const char* separator = R"(, "wheels": [)";
  for (const auto& wheel : vehicle.wheels) {
    out += std::exchange(separator, ", ");
    append_wheel(out, *wheel, width);
  }
  out += "]}";
}

}  // namespace

void append_real(std::string& out, protocol::Precision width, double value) {
  if (width == protocol::Precision::Double) {
    append_number(out, value);
  } else {
    append_number(out, static_cast<float>(value));
  }
}

void append_body_keys(std::string& out, const protocol::BodyState& body, std::string_view name,
                      protocol::Precision width) {
  out +=
      fmt::format(R"("id": {}, "name": {}, "type": "{}", "awake": {})", body.id(), quote_json(name),
                  enum_name(body.type(), protocol::EnumNameBodyType), body.awake());
  const protocol::Quat& q = body.rotation();
  append_vector(out, "position", protocol::Precision::Double, body.position());
  append_reals(out, "rotation", width, {q.x(), q.y(), q.z(), q.w()});
  append_vector(out, "linear_velocity", width, body.linear_velocity());
  append_vector(out, "angular_velocity", width, body.angular_velocity());
}

void append_event_keys(std::string& out, const protocol::EventT& event, protocol::Precision width) {
  out += fmt::format(R"("tick": {}, "kind": "{}", "body_a": {}, "body_b": {}, )"
                     R"("shape_a": {}, "shape_b": {}, "triangle": {})",
                     event.tick, enum_name(event.kind, protocol::EnumNameEventKind), event.body_a,
                     event.body_b, event.shape_a, event.shape_b, event.triangle);
  if (event.kind == protocol::EventKind::Hit) {
    append_vector(out, "point", protocol::Precision::Double, event.point);
    append_vector(out, "normal", width, event.normal);
    out += R"(, "speed": )";
    append_real(out, width, event.speed);
  }
  if (event.joint != 0) out += fmt::format(R"(, "joint": {})", event.joint);
  if (event.kind == protocol::EventKind::Game) {
    out += fmt::format(R"(, "code": {}, "subject": {})", event.code, event.subject);
  }
}

std::string stored_state_line(const RecordingCursor& cursor) {
  const protocol::Precision width = cursor.recording().header().precision;
  std::string events;
  append_events(events, cursor.events(), width);
  return line_with_bodies(cursor, cursor.digest().value(), width) + "], \"events\": [" + events +
         "]}\n";
}

void StateLines::note_events(const World& world) {
  append_events(events_, world.events(), precision());
}

std::string StateLines::take_line(const World& world) {
  std::string line = line_with_bodies(world, world.digest(), precision());
  line += fmt::format(R"(], "events": [{}], "figures": [)", events_);
  const char* separator = "";
  for (const protocol::FigureStateT& figure : world.figures()) {
    line += std::exchange(separator, ", ");
    append_figure(line, meshes_ ? *world.figure(figure.id, {.mesh = true}) : figure);
  }
  // A world without vehicles has no such key.
  separator = R"(], "vehicles": [)";
  for (const protocol::VehicleStateT& vehicle : world.vehicles()) {
    line += std::exchange(separator, ", ");
    append_vehicle(line, vehicle, precision());
  }
  line += "]" + game_keys(world) + "}\n";
  events_.clear();
  return line;
}

}  // namespace reprise::cli
