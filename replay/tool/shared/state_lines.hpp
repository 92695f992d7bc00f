#pragma once

#include <string>
#include <string_view>

#include "reprise/replay/recording_cursor.hpp"
#include "reprise/world.hpp"

namespace reprise::cli {

/// Appends a number in the precision in which the hash reads it.
void append_real(std::string& out, protocol::Precision width, double value);
/// These two append the members of a body's or an event's JSON object, without the braces.
void append_body_keys(std::string& out, const protocol::BodyState& body, std::string_view name,
                      protocol::Precision width);
void append_event_keys(std::string& out, const protocol::EventT& event, protocol::Precision width);

/// Returns a line like those of StateLines, without figures, from the states that a recording
/// stores.
std::string stored_state_line(const RecordingCursor& cursor);

/// Makes the lines of `reprise run --json`.
class StateLines {
 public:
  /// Whether each figure comes with its drawn mesh.
  explicit StateLines(bool meshes = false) : meshes_(meshes) {}

  /// Keeps the events of the world's last step for the next line.
  void note_events(const World& world);
  /// Returns the line for the world's current state, with the events noted since the line before.
  std::string take_line(const World& world);

 private:
  bool meshes_;
  std::string events_;
};

}  // namespace reprise::cli
