#include "storage/move_notes.hpp"

#include <algorithm>
#include <utility>

#include "platform/secrets/secrets.hpp"
#include "platform/token.hpp"
#include "storage/json_of.hpp"

namespace reprise {
namespace {

constexpr const char* moves_folder = "moves";
/// The time between attempts to write or delete what the disk has refused.
constexpr std::chrono::seconds move_note_retry_time{1};

bool says_nothing(const protocol::MoveNoteT& note) {
  return note.arrived_by == 0 && note.moved_to.empty() && note.unowned_recordings.empty();
}

}  // namespace

void MoveNotes::load(const std::vector<std::string>& worlds) {
  for (const std::string& world : folder_.note_names(moves_folder)) {
    Entry entry;
    try {
      entry.note =
          parse_json<protocol::MoveNoteT>(folder_.read_note(moves_folder, world).value_or(""));
    } catch (const Error& error) {
      // The cause could cite a token.
      context_.options.log(LogLevel::Warning, "move_note_not_read",
                           {{"world", world}, {"field", error.field()}});
      continue;
    }
    entry.is_removing = std::ranges::find(worlds, world) == worlds.end();
    const std::lock_guard change(change_mutex(world));
    tidy(world, std::move(entry));
  }
}

std::mutex& MoveNotes::change_mutex(const std::string& world) {
  return change_mutexes_[std::hash<std::string>()(world) % change_mutexes_.size()];
}

MoveNotes::Entry MoveNotes::entry_of(const std::string& world) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(world);
  return found == entries_.end() ? Entry() : found->second;
}

protocol::MoveNoteT MoveNotes::note_about(const std::string& world,
                                          const std::string& match) const {
  protocol::MoveNoteT note = entry_of(world).note;
  if (note.match != match) note = {};
  note.match = match;
  return note;
}

void MoveNotes::write(const std::string& world, protocol::MoveNoteT note) {
  Entry entry = entry_of(world);
  note.written_at = context_.executor.seconds_since_1970();
  try {
    folder_.write_note(moves_folder, world, json_of(note));
  } catch (const Error&) {
    // Even a write that fails may reach the disk.
    entry.is_unwritten = true;
    keep(world, std::move(entry));
    throw;
  }
  keep(world, {.note = std::move(note), .next_tidying = entry.next_tidying});
}

void MoveNotes::tidy(const std::string& world, Entry entry) {
  std::vector<std::string>& recordings = entry.note.unowned_recordings;
  try {
    if (entry.is_removing && !recordings.empty()) {
      entry.is_unwritten = true;
      // A name that has become free must leave the list at once, since any world may take it.
      std::vector<std::string> left;
      for (const std::string& name : recordings) {
        if (is_hosted_name(name) && !folder_.remove_recording(name) && folder_.has_recording(name))
          left.push_back(name);
      }
      recordings = std::move(left);
    }
    const std::uint64_t now_s = context_.executor.seconds_since_1970();
    const std::uint64_t age_s = now_s - std::min(now_s, entry.note.written_at);
    if (recordings.empty() && age_s >= limits::max_move_note_s) entry.note = {};
    if (says_nothing(entry.note)) {
      entry.is_unwritten = true;
      folder_.remove_note(moves_folder, world);
    } else if (entry.is_unwritten) {
      folder_.write_note(moves_folder, world, json_of(entry.note));
    }
    entry.is_unwritten = false;
  } catch (const Error& error) {
    if (!entry_of(world).is_unwritten) {
      context_.options.log(LogLevel::Warning, "move_note_not_written",
                           {{"world", world}, {"cause", error.what()}});
    }
  }
  if (recordings.empty()) entry.is_removing = false;
  keep(world, std::move(entry));
}

void MoveNotes::keep(const std::string& world, Entry entry) {
  if (says_nothing(entry.note) && !entry.is_unwritten) {
    const std::lock_guard lock(mutex_);
    entries_.erase(world);
    return;
  }
  // An old note is noticed within a tenth of its lifetime.
  const Time due =
      context_.executor.now() + (entry.is_unwritten || entry.is_removing
                                     ? move_note_retry_time
                                     : std::chrono::seconds(limits::max_move_note_s / 10));
  if (due < entry.next_tidying) {
    entry.next_tidying = due;
    context_.executor.post_at(due, [this, world, due] {
      const std::lock_guard change(change_mutex(world));
      Entry kept = entry_of(world);
      if (std::exchange(kept.next_tidying, Time::max()) == due) tidy(world, std::move(kept));
    });
  }
  const std::lock_guard lock(mutex_);
  entries_[world] = std::move(entry);
}

void MoveNotes::note_copies(const protocol::MoveIdT& move,
                            const std::vector<std::string>& recordings) {
  const std::lock_guard change(change_mutex(move.world));
  protocol::MoveNoteT note = note_about(move.world, move.match);
  std::set<std::string> all(note.unowned_recordings.begin(), note.unowned_recordings.end());
  const std::size_t known = all.size();
  all.insert(recordings.begin(), recordings.end());
  if (all.size() == known) return;
  note.unowned_recordings.assign(all.begin(), all.end());
  write(move.world, std::move(note));
}

void MoveNotes::note_arrival(const protocol::MoveIdT& move) {
  protocol::MoveNoteT note;
  note.match = move.match;
  note.arrived_by = move.number;
  const std::lock_guard change(change_mutex(move.world));
  write(move.world, std::move(note));
}

void MoveNotes::note_departure(const std::string& world, const protocol::WorldFileT& file,
                               std::vector<std::string> recordings) {
  const std::lock_guard change(change_mutex(world));
  protocol::MoveNoteT note = note_about(world, file.match_id);
  note.moved_to = file.move->client_address;
  note.unowned_recordings = std::move(recordings);
  note.passes.clear();
  for (const auto& pass : file.stored_passes) {
    auto& kept = *note.passes.emplace_back(std::make_unique<protocol::StoredPassT>(*pass));
    kept.sealed_token.clear();
  }
  write(world, std::move(note));
}

void MoveNotes::forget_departure(const protocol::MoveIdT& move) {
  const std::lock_guard change(change_mutex(move.world));
  const protocol::MoveNoteT departed = note_about(move.world, move.match);
  if (departed.moved_to.empty()) return;
  protocol::MoveNoteT note;
  note.match = move.match;
  note.arrived_by = departed.arrived_by;
  write(move.world, std::move(note));
}

void MoveNotes::stop_forwarding(const std::string& world) {
  const std::lock_guard change(change_mutex(world));
  Entry entry = entry_of(world);
  if (std::exchange(entry.note.moved_to, {}).empty()) return;
  entry.note.passes.clear();
  entry.is_unwritten = true;
  tidy(world, std::move(entry));
}

void MoveNotes::remove_unowned_recordings(const std::string& world,
                                          const std::set<std::string>& spared) {
  const std::lock_guard change(change_mutex(world));
  Entry entry = entry_of(world);
  if (entry.note.unowned_recordings.empty()) return;
  std::erase_if(entry.note.unowned_recordings,
                [&](const std::string& name) { return spared.contains(name); });
  entry.is_removing = entry.is_unwritten = true;
  tidy(world, std::move(entry));
}

bool MoveNotes::is_removing_recordings(std::string_view world) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(world);
  return found != entries_.end() && found->second.is_removing;
}

std::uint64_t MoveNotes::arrived_by(const std::string& world, const std::string& match) const {
  return note_about(world, match).arrived_by;
}

std::optional<std::string> MoveNotes::address_of(std::string_view world) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(world);
  if (found == entries_.end() || found->second.note.moved_to.empty()) return std::nullopt;
  return found->second.note.moved_to;
}

std::optional<std::string> MoveNotes::address_for_pass(std::string_view token) const {
  const std::optional<std::string> hash = hash_secret(token);
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(token.substr(0, token.find(':')));
  if (found == entries_.end()) return std::nullopt;
  for (const auto& pass : found->second.note.passes) {
    if ((hash && std::ranges::count(pass->token_hashes, *hash) > 0) ||
        (!pass->token.empty() && matches_token(token, pass->token))) {
      return found->second.note.moved_to;
    }
  }
  return std::nullopt;
}

}  // namespace reprise
