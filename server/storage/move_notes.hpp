#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/data_folder.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// What a server remembers of the matches that have arrived or left, in the folder `moves`. It lets
/// the server answer a repeated SettleMove, send late clients on, and clean up after a crash in the
/// middle of a move. Any thread may call it.
class MoveNotes {
 public:
  MoveNotes(const HostContext& context, const DataFolder& folder)
      : context_(context), folder_(folder) {}

  /// Reads the notes at the server's start, and deletes the recordings that they list for any world
  /// but these.
  void load(const std::vector<std::string>& worlds);

  /// Lists the recordings that an arriving match is about to put in the data folder. Throws Error.
  void note_copies(const protocol::MoveIdT& move, std::vector<std::string> recordings);
  /// Makes it final that this server runs the match. If this throws Error, it may not run it yet.
  void note_arrival(const protocol::MoveIdT& move);
  /// Returns the number of the latest move that has brought this match here, or 0.
  std::uint64_t arrived_by(const std::string& world, const std::string& match) const;
  /// Notes where a match has gone, and which recordings it has taken. It throws nothing.
  void note_departure(const std::string& world, const protocol::WorldFileT& file,
                      std::vector<std::string> recordings);
  /// Deletes the recordings that a note lists, once their world has no file. It throws nothing.
  void remove_unowned_recordings(const std::string& world);

  /// Returns the address that the match of this world has left for.
  std::optional<std::string> address_of(std::string_view world) const;
  /// Returns the address that the match which this token was a pass for has left for.
  std::optional<std::string> address_for_pass(std::string_view token) const;

 private:
  /// Returns the world's note if it is about this match, and otherwise a new one.
  protocol::MoveNoteT note_about(const std::string& world, const std::string& match) const;
  void write(const std::string& world, protocol::MoveNoteT note);
  void write_or_warn(const std::string& world, protocol::MoveNoteT note);
  void remove_old_notes();

  const HostContext& context_;
  const DataFolder& folder_;
  /// It is not held while the disk is used. The changes to one world's note come one at a time.
  mutable std::mutex mutex_;
  std::map<std::string, protocol::MoveNoteT, std::less<>> notes_;
};

}  // namespace reprise
