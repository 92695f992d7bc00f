#include "storage/move_notes.hpp"

#include <algorithm>
#include <utility>

#include "platform/secrets/secrets.hpp"
#include "platform/token.hpp"
#include "storage/json_of.hpp"

namespace reprise {
namespace {

constexpr const char* moves_folder = "moves";

}  // namespace

void MoveNotes::load(const std::vector<std::string>& worlds) {
  for (const std::string& world : folder_.note_names(moves_folder)) {
    try {
      const std::string text = folder_.read_note(moves_folder, world).value_or("");
      notes_.emplace(world, parse_json<protocol::MoveNoteT>(text));
    } catch (const Error& error) {
      // The cause could cite a token.
      context_.options.log(LogLevel::Warning, "move_note_not_read",
                           {{"world", world}, {"field", error.field()}});
    }
    if (std::ranges::find(worlds, world) == worlds.end()) remove_unowned_recordings(world);
  }
  remove_old_notes();
}

protocol::MoveNoteT MoveNotes::note_about(const std::string& world,
                                          const std::string& match) const {
  const std::lock_guard lock(mutex_);
  const auto found = notes_.find(world);
  if (found != notes_.end() && found->second.match == match) return found->second;
  protocol::MoveNoteT note;
  note.match = match;
  return note;
}

void MoveNotes::write(const std::string& world, protocol::MoveNoteT note) {
  note.written_at = context_.executor.seconds_since_1970();
  folder_.write_note(moves_folder, world, json_of(note));
  const std::lock_guard lock(mutex_);
  notes_[world] = std::move(note);
}

void MoveNotes::write_or_warn(const std::string& world, protocol::MoveNoteT note) {
  try {
    write(world, note);
  } catch (const Error& error) {
    context_.options.log(LogLevel::Warning, "move_note_not_written",
                         {{"world", world}, {"cause", error.what()}});
    note.written_at = context_.executor.seconds_since_1970();
    const std::lock_guard lock(mutex_);
    notes_[world] = std::move(note);
  }
}

void MoveNotes::note_copies(const protocol::MoveIdT& move, std::vector<std::string> recordings) {
  protocol::MoveNoteT note = note_about(move.world, move.match);
  note.unowned_recordings = std::move(recordings);
  write(move.world, std::move(note));
}

void MoveNotes::note_arrival(const protocol::MoveIdT& move) {
  protocol::MoveNoteT note;
  note.match = move.match;
  note.arrived_by = move.number;
  write(move.world, std::move(note));
}

std::uint64_t MoveNotes::arrived_by(const std::string& world, const std::string& match) const {
  return note_about(world, match).arrived_by;
}

void MoveNotes::note_departure(const std::string& world, const protocol::WorldFileT& file,
                               std::vector<std::string> recordings) {
  protocol::MoveNoteT note = note_about(world, file.match_id);
  note.moved_to = file.move->client_address;
  note.unowned_recordings = std::move(recordings);
  note.passes.clear();
  for (const auto& pass : file.stored_passes) {
    auto& kept = *note.passes.emplace_back(std::make_unique<protocol::StoredPassT>(*pass));
    kept.sealed_token.clear();
  }
  write_or_warn(world, std::move(note));
  remove_old_notes();
}

void MoveNotes::remove_unowned_recordings(const std::string& world) {
  std::unique_lock lock(mutex_);
  const auto found = notes_.find(world);
  if (found == notes_.end() || found->second.unowned_recordings.empty()) return;
  protocol::MoveNoteT note = found->second;
  lock.unlock();
  std::erase_if(note.unowned_recordings, [&](const std::string& name) {
    return !is_hosted_name(name) || folder_.remove_recording(name);
  });
  write_or_warn(world, std::move(note));
}

void MoveNotes::remove_old_notes() {
  const std::uint64_t now_s = context_.executor.seconds_since_1970();
  const std::lock_guard lock(mutex_);
  std::erase_if(notes_, [&](const auto& entry) {
    if (entry.second.written_at + limits::max_move_note_s > now_s) return false;
    try {
      folder_.remove_note(moves_folder, entry.first);
      return true;
    } catch (const Error&) {
      return false;
    }
  });
}

std::optional<std::string> MoveNotes::address_of(std::string_view world) const {
  const std::lock_guard lock(mutex_);
  const auto found = notes_.find(world);
  if (found == notes_.end() || found->second.moved_to.empty()) return std::nullopt;
  return found->second.moved_to;
}

std::optional<std::string> MoveNotes::address_for_pass(std::string_view token) const {
  const std::optional<std::string> hash = hash_secret(token);
  const std::lock_guard lock(mutex_);
  const auto found = notes_.find(token.substr(0, token.find(':')));
  if (found == notes_.end()) return std::nullopt;
  for (const auto& pass : found->second.passes) {
    if ((hash && std::ranges::count(pass->token_hashes, *hash) > 0) ||
        (!pass->token.empty() && matches_token(token, pass->token))) {
      return found->second.moved_to;
    }
  }
  return std::nullopt;
}

}  // namespace reprise
