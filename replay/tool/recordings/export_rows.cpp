#include "tool/recordings/export_rows.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/state_lines.hpp"

namespace reprise::cli {
namespace {

constexpr std::size_t export_buffer_bytes = std::size_t{64} << 10;

/// In the order of ExportData.
constexpr std::array<const char*, 4> csv_headings = {
    "tick,id,name,type,awake,position_x,position_y,position_z,rotation_x,rotation_y,rotation_z,"
    "rotation_w,linear_velocity_x,linear_velocity_y,linear_velocity_z,angular_velocity_x,"
    "angular_velocity_y,angular_velocity_z",
    "tick,kind,body_a,body_b,shape_a,shape_b,triangle,joint,code,subject,point_x,point_y,point_z,"
    "normal_x,normal_y,normal_z,speed",
    "tick,batch,source,kind,command",
    "tick,name,text",
};

/// A spreadsheet would run such a cell as a formula, even in quotes and after blanks. An apostrophe
/// counts too, so that dropping one from the start always gives the text back.
bool needs_apostrophe(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n'").find(text[first]) != std::string_view::npos;
}

}  // namespace

ExportRows::ExportRows(std::unique_ptr<OutputFile> file, ExportData data, bool csv,
                       protocol::Precision width, bool labelled)
    : file_(std::move(file)), csv_(csv), width_(width), labelled_(labelled) {
  if (!csv) return;
  out_ = csv_headings[static_cast<std::size_t>(data)];
  out_ += labelled ? ",resimulated\n" : "\n";
}

void ExportRows::add_pose(std::uint64_t tick, const protocol::BodyState& body,
                          std::string_view name) {
  if (!csv_) {
    out_ += fmt::format(R"({{"tick": {}, )", tick);
    append_body_keys(out_, body, name, width_);
    return end_row();
  }
  out_ += fmt::format("{},{}", tick, body.id());
  add_text_cell(name);
  out_ += fmt::format(",{},{}", enum_name(body.type(), protocol::EnumNameBodyType), body.awake());
  const protocol::Quat& q = body.rotation();
  add_cells(protocol::Precision::Double, body.position());
  add_cells(width_, {q.x(), q.y(), q.z()});
  append_real(out_ += ',', width_, q.w());
  add_cells(width_, body.linear_velocity());
  add_cells(width_, body.angular_velocity());
  end_row();
}

void ExportRows::add_event(const protocol::EventT& event) {
  if (!csv_) {
    append_event_keys(out_ += '{', event, width_);
    return end_row();
  }
  out_ += fmt::format("{},{},{},{},{},{},{},{},{},{}", event.tick,
                      enum_name(event.kind, protocol::EnumNameEventKind), event.body_a,
                      event.body_b, event.shape_a, event.shape_b, event.triangle, event.joint,
                      event.code, event.subject);
  if (event.kind == protocol::EventKind::Hit) {
    add_cells(protocol::Precision::Double, event.point);
    add_cells(width_, event.normal);
    append_real(out_ += ',', width_, event.speed);
  } else {
    out_ += ",,,,,,,";
  }
  end_row();
}

void ExportRows::add_command(std::uint64_t tick, std::size_t batch, protocol::BatchSource source,
                             const protocol::Command& command) {
  const std::string source_name = enum_name(source, protocol::EnumNameBatchSource);
  const std::string kind = enum_name(command.action_type(), protocol::EnumNameAction);
  if (csv_) {
    out_ += fmt::format("{},{},{},{}", tick, batch, source_name, kind);
    add_text_cell(to_json(command));
  } else {
    out_ += fmt::format(R"({{"tick": {}, "batch": {}, "source": "{}", "kind": "{}", "command": {})",
                        tick, batch, source_name, kind, to_json(command));
  }
  end_row();
}

void ExportRows::add_marker(const protocol::MarkerT& marker) {
  if (csv_) {
    out_ += std::to_string(marker.tick);
    add_text_cell(marker.name);
    add_text_cell(marker.text);
  } else {
    out_ += fmt::format(R"({{"tick": {}, "name": {}, "text": {})", marker.tick,
                        quote_json(marker.name), quote_json(marker.text));
  }
  end_row();
}

void ExportRows::finish() {
  flush();
  if (file_) file_->commit();
}

void ExportRows::add_cells(protocol::Precision width, const protocol::Vec3& vector) {
  for (const double value : {vector.x(), vector.y(), vector.z()}) {
    append_real(out_ += ',', width, value);
  }
}

void ExportRows::add_text_cell(std::string_view text) {
  out_ += needs_apostrophe(text) ? ",\"'" : ",\"";
  for (const char byte : text) out_.append(byte == '"' ? 2 : 1, byte);
  out_ += '"';
}

void ExportRows::end_row() {
  if (labelled_) {
    out_ += csv_ ? "," : R"(, "resimulated": )";
    out_ += resimulated_ ? "true" : "false";
  }
  out_ += csv_ ? "\n" : "}\n";
  if (out_.size() >= export_buffer_bytes) flush();
}

void ExportRows::flush() {
  if (file_) {
    file_->write(bytes_of(out_));
  } else {
    print(out_);
  }
  out_.clear();
}

}  // namespace reprise::cli
