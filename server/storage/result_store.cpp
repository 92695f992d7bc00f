#include "storage/result_store.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "storage/json_of.hpp"
#include "storage/sealed_text.hpp"
#include "storage/small_replay.hpp"

namespace reprise {
namespace {

constexpr const char* results_folder = "results";

Error damaged_result(const std::string& world, const std::string& cause) {
  return {ErrorCode::Damaged, "",
          "the file of the result " + excerpt(world) + " " + cause +
              "; restore it and restart the server, or delete the result"};
}

}  // namespace

ResultStore::ResultStore(const HostContext& context, const DataFolder& folder)
    : context_(context), folder_(folder) {
  folder_.remove_leftovers(results_folder);
  std::vector<std::pair<std::uint64_t, std::string>> by_age;
  for (const std::string& world : folder_.note_names(results_folder)) {
    load(world);
    by_age.emplace_back(entries_[world].ended_at, world);
  }
  std::ranges::sort(by_age);
  for (const auto& [ended_at, world] : by_age) publish(world);
}

void ResultStore::load(const std::string& world) {
  protocol::StoredResultT stored;
  try {
    stored = read_file(world);
  } catch (const Error& error) {
    return report_damage(world, error);
  }
  const bool is_awaited = stored.awaits_webhook && context_.options.webhook;
  const Entry entry = {stored.result->id, stored.result->ended_at,
                       is_awaited ? State::Undelivered : State::Settled};
  enter(*entries_.emplace(world, entry).first);
  try {
    if (!folder_.has_world_file(world)) return;
    const protocol::WorldFileT file = folder_.read_world_file(world);
    if (file.match_id == entry.id) remove_ended_world(folder_, file, *stored.result);
  } catch (const Error&) {
    return;  // The world's recovery then reports the cause, or ends the match once more.
  }
}

protocol::StoredResultT ResultStore::read_file(const std::string& world) const {
  std::optional<std::string> text = folder_.read_note(results_folder, world);
  if (!text) throw damaged_result(world, "is missing, or is not a plain file");
  text = unseal(std::move(*text));
  if (!text) throw damaged_result(world, "does not match its checksum");
  protocol::StoredResultT stored;
  try {
    stored = parse_json<protocol::StoredResultT>(*text);
  } catch (const Error& error) {
    throw damaged_result(world, std::string("is not of this release: ") + error.what());
  }
  if (stored.format_version != format_version || !stored.result)
    throw damaged_result(world, "is not of this release");
  if (stored.result->world != world)
    throw damaged_result(world, "holds the result " + excerpt(stored.result->world));
  return stored;
}

void ResultStore::write_file(const protocol::MatchResultT& result, bool awaits_webhook) const {
  protocol::StoredResultT stored;
  stored.format_version = format_version;
  stored.result = std::make_unique<protocol::MatchResultT>(result);
  stored.awaits_webhook = awaits_webhook;
  folder_.write_note(results_folder, result.world, seal(json_of(stored)));
}

void ResultStore::report_damage(const std::string& world, const Error& error) const {
  context_.options.log(LogLevel::Error, "result_not_read",
                       {{"world", world}, {"cause", error.cause()}});
}

std::mutex& ResultStore::file_mutex(const std::string& world) {
  return file_mutexes_[std::hash<std::string>()(world) % file_mutexes_.size()];
}

void ResultStore::enter(const Entries::value_type& named) {
  const Entry& entry = named.second;
  if (entry.state == State::Undelivered) ++context_.metrics.undelivered_results;
  if (entry.serial == 0 || entry.state == State::Damaged) return;
  by_serial_.emplace(entry.serial, &named);
  if (entry.state == State::Settled) settled_.insert(entry.serial);
}

void ResultStore::withdraw(const Entry& entry) {
  if (entry.state == State::Undelivered) --context_.metrics.undelivered_results;
  by_serial_.erase(entry.serial);
  settled_.erase(entry.serial);
}

void ResultStore::set_state(const std::string& world, State state) {
  const std::lock_guard lock(mutex_);
  auto& named = *entries_.find(world);
  withdraw(named.second);
  named.second.state = state;
  enter(named);
}

bool ResultStore::has(std::string_view world) const {
  const std::lock_guard lock(mutex_);
  return entries_.contains(world);
}

bool ResultStore::awaits_webhook(std::string_view world) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(world);
  return found != entries_.end() && found->second.state == State::Undelivered;
}

std::size_t ResultStore::count() const {
  const std::lock_guard lock(mutex_);
  return entries_.size();
}

std::optional<ResultKey> ResultStore::key_of(std::string_view world) const {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(world);
  if (found == entries_.end() || found->second.serial == 0) return std::nullopt;
  return ResultKey{found->second.serial, found->first};
}

bool ResultStore::holds(const ResultKey& key) const {
  const std::optional<ResultKey> present = key_of(key.world);
  return present && present->serial == key.serial;
}

std::uint64_t ResultStore::next_serial() const {
  const std::lock_guard lock(mutex_);
  return next_serial_;
}

std::optional<ResultKey> ResultStore::first_from(std::uint64_t serial) const {
  const std::lock_guard lock(mutex_);
  const auto found = by_serial_.lower_bound(serial);
  if (found == by_serial_.end()) return std::nullopt;
  return ResultKey{found->first, found->second->first};
}

std::optional<ResultKey> ResultStore::first_after(std::string_view world) const {
  const std::lock_guard lock(mutex_);
  for (auto at = entries_.upper_bound(world); at != entries_.end(); ++at) {
    if (by_serial_.contains(at->second.serial)) return ResultKey{at->second.serial, at->first};
  }
  return std::nullopt;
}

std::vector<ResultKey> ResultStore::undelivered() const {
  std::vector<ResultKey> keys;
  const std::lock_guard lock(mutex_);
  for (const auto& [serial, named] : by_serial_) {
    if (named->second.state == State::Undelivered) keys.push_back({serial, named->first});
  }
  return keys;
}

std::optional<ResultKey> ResultStore::publish(const std::string& world) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(world);
  if (found == entries_.end() || found->second.serial != 0) return std::nullopt;
  // The entry is withdrawn last, so that the metric is never seen too low.
  const Entry before = found->second;
  found->second.serial = next_serial_++;
  enter(*found);
  withdraw(before);
  return ResultKey{found->second.serial, world};
}

std::optional<ResultKey> ResultStore::next_to_expire(std::size_t most) const {
  const std::uint64_t retained_s = context_.options.segments.retained_s;
  const std::uint64_t now_s = context_.executor.seconds_since_1970();
  const std::lock_guard lock(mutex_);
  if (settled_.empty()) return std::nullopt;
  const auto& [world, entry] = *by_serial_.at(*settled_.begin());
  const std::uint64_t age_s = now_s - std::min(now_s, entry.ended_at);
  if (entries_.size() <= most && (retained_s == 0 || age_s < retained_s)) return std::nullopt;
  return ResultKey{entry.serial, world};
}

void ResultStore::add(const protocol::MatchResultT& result) {
  const std::lock_guard file_lock(file_mutex(result.world));
  std::unique_lock lock(mutex_);
  const auto found = entries_.find(result.world);
  if (found != entries_.end() && found->second.state != State::Damaged) {
    if (found->second.id == result.id) return;
    throw Error(ErrorCode::AlreadyExists, "",
                "another match has left a result " + excerpt(result.world) + "; delete it");
  }
  lock.unlock();
  const bool is_awaited = static_cast<bool>(context_.options.webhook);
  write_file(result, is_awaited);
  lock.lock();
  const Entry entry = {result.id, result.ended_at,
                       is_awaited ? State::Undelivered : State::Settled};
  enter(*entries_.insert_or_assign(result.world, entry).first);
}

std::optional<protocol::MatchResultT> ResultStore::read(const ResultKey& key) {
  const std::lock_guard file_lock(file_mutex(key.world));
  return read_locked(key);
}

std::optional<protocol::MatchResultT> ResultStore::read_locked(const ResultKey& key) {
  if (!holds(key)) return std::nullopt;
  try {
    return std::move(*read_file(key.world).result);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Damaged) throw;
    report_damage(key.world, error);
    set_state(key.world, State::Damaged);
    throw;
  }
}

void ResultStore::note_delivered(const ResultKey& key) {
  const std::lock_guard file_lock(file_mutex(key.world));
  const std::optional<protocol::MatchResultT> result = read_locked(key);
  if (!result) return;
  write_file(*result, false);
  set_state(key.world, State::Settled);
}

bool ResultStore::remove(const ResultKey& key) {
  const std::lock_guard file_lock(file_mutex(key.world));
  if (!holds(key)) return false;
  folder_.remove_note(results_folder, key.world);
  const std::lock_guard lock(mutex_);
  withdraw(entries_.extract(key.world).mapped());
  return true;
}

}  // namespace reprise
