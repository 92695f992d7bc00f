// The rows of `reprise export`, as JSON Lines or CSV.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/file.hpp"

namespace reprise::cli {

enum class ExportData : std::uint8_t { Poses, Events, Commands, Markers };

class ExportRows {
 public:
  /// Without a file the rows go to standard output. If `labelled`, each says whether it was
  /// re-simulated.
  ExportRows(std::unique_ptr<OutputFile> file, ExportData data, bool csv, protocol::Precision width,
             bool labelled);

  /// For the rows from now on.
  void set_resimulated(bool resimulated) { resimulated_ = resimulated; }

  void add_pose(std::uint64_t tick, const protocol::BodyState& body, std::string_view name);
  void add_event(const protocol::EventT& event);
  /// `batch` counts from 0 within the tick.
  void add_command(std::uint64_t tick, std::size_t batch, protocol::BatchSource source,
                   const protocol::Command& command);
  void add_marker(const protocol::MarkerT& marker);
  void finish();

 private:
  void add_cells(protocol::Precision width, const protocol::Vec3& vector);
  void add_text_cell(std::string_view text);
  void end_row();
  void flush();

  std::unique_ptr<OutputFile> file_;
  bool csv_;
  protocol::Precision width_;
  bool labelled_;
  bool resimulated_ = false;
  std::string out_;
};

}  // namespace reprise::cli
