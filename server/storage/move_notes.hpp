#pragma once

#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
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

  // If the disk fails, these four throw Error and leave the note as it was.

  /// Adds to the recordings that an arriving match has put in the data folder, or is about to.
  void note_copies(const protocol::MoveIdT& move, const std::vector<std::string>& recordings);
  /// Makes it final that this server runs the match.
  void note_arrival(const protocol::MoveIdT& move);
  /// Notes where a match has gone, and which recordings it has taken.
  void note_departure(const std::string& world, const protocol::WorldFileT& file,
                      std::vector<std::string> recordings);
  void forget_departure(const protocol::MoveIdT& move);

  /// Forgets where a match has gone, since another world has taken its name. It throws nothing.
  void stop_forwarding(const std::string& world);
  /// Deletes the recordings that a note lists, but for the `spared` ones. Their world must have no
  /// file. It throws nothing, and goes on trying in the background if the disk fails.
  void remove_unowned_recordings(const std::string& world,
                                 const std::set<std::string>& spared = {});
  /// Returns whether it is still trying.
  bool is_removing_recordings(std::string_view world) const;

  /// Returns the number of the latest move that has brought this match here, or 0.
  std::uint64_t arrived_by(const std::string& world, const std::string& match) const;
  /// Returns the address that the match of this world has left for.
  std::optional<std::string> address_of(std::string_view world) const;
  /// Returns the address that the match which this token was a pass for has left for.
  std::optional<std::string> address_for_pass(std::string_view token) const;

 private:
  struct Entry {
    protocol::MoveNoteT note;
    /// Whether the note's file may say something else.
    bool is_unwritten = false;
    /// Whether the note's recordings are to be deleted now.
    bool is_removing = false;
    Time next_tidying = Time::max();
  };

  std::mutex& change_mutex(const std::string& world);
  Entry entry_of(const std::string& world) const;
  /// Returns the world's note if it is about this match, and otherwise a new one.
  protocol::MoveNoteT note_about(const std::string& world, const std::string& match) const;

  // These need the world's `change_mutex`.
  void write(const std::string& world, protocol::MoveNoteT note);
  /// Deletes the recordings that are due, lets an old note go, brings the file up to date, and
  /// keeps the entry.
  void tidy(const std::string& world, Entry entry);
  /// Stores the entry, and sees to it that it is tidied in time.
  void keep(const std::string& world, Entry entry);

  const HostContext& context_;
  const DataFolder& folder_;
  /// One of these, picked by the world's name, is held throughout a change of its note.
  std::array<std::mutex, 64> change_mutexes_;
  /// It guards the entries. The event loop takes it, so it is never held while the disk is used.
  mutable std::mutex mutex_;
  std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace reprise
