#pragma once

#include <string>
#include <string_view>

#include "reprise/replay/recording_cursor.hpp"
#include "reprise/world.hpp"

namespace reprise::cli {

/// Each number is written at the width that the hash reads it at.
void append_real(std::string& out, protocol::Precision width, double value);
/// What stands between the braces of a body's or an event's JSON object.
void append_body_keys(std::string& out, const protocol::BodyState& body, std::string_view name,
                      protocol::Precision width);
void append_event_keys(std::string& out, const protocol::EventT& event, protocol::Precision width);

/// A line like those below, without figures, of the states that a recording stores.
std::string stored_state_line(const RecordingCursor& cursor);

/// Makes the lines of `reprise run --json`.
class StateLines {
 public:
  /// Whether each figure comes with its drawn mesh.
  explicit StateLines(bool meshes = false) : meshes_(meshes) {}

  /// Keeps the events of the world's last step for the next line.
  void note_events(const World& world);
  /// The world as it is, with the events noted since the line before.
  std::string take_line(const World& world);

 private:
  bool meshes_;
  std::string events_;
};

}  // namespace reprise::cli
