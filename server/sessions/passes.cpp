#include "sessions/passes.hpp"

#include <algorithm>
#include <set>

#include "platform/secrets/secrets.hpp"
#include "platform/token.hpp"
#include "reprise/protocol/text.hpp"
#include "sessions/stored_pass.hpp"

namespace reprise {
namespace {

using protocol::Role;

/// The time of day can be set, so a far expiry is looked at again after this long.
constexpr std::uint64_t expiry_check_interval_s = 60;

std::pair<Role, std::uint64_t> key_of(const protocol::StoredPassT& pass) {
  return {pass.role, pass.player};
}

void check_new_pass(const protocol::InviteT& request, const protocol::WorldFileT& file) {
  if (request.role == Role::Player && (request.player == 0 || request.player > limits::max_id)) {
    throw Error(ErrorCode::InvalidValue, "player",
                "must be from 1 to " + std::to_string(limits::max_id));
  }
  if (file.stored_passes.size() >= limits::max_passes_per_world) {
    throw Error(ErrorCode::LimitExceeded, "",
                "a world has at most " + std::to_string(limits::max_passes_per_world) + " passes");
  }
}

}  // namespace

std::string_view world_of_token(std::string_view token) {
  const std::size_t colon = token.find(':');
  return colon == std::string_view::npos ? std::string_view() : token.substr(0, colon);
}

Passes::Passes(HostedWorld& hosted, MatchController& match, Admissions& admissions)
    : hosted_(hosted),
      match_(match),
      admissions_(admissions),
      expiry_alarm_(hosted.strand(), [this](Time) { end_expired(); }) {}

void Passes::load() {
  const std::string& key = hosted_.context().options.sealing_key;
  if (has_exposed_tokens(hosted_.store().file(), key)) {
    hosted_.update_file_in_any_case([&](protocol::WorldFileT& file) { hide_tokens(file, key); });
  }
  for (const auto& pass : hosted_.store().file().stored_passes) publish(*pass);
  end_expired();
}

const protocol::StoredPassT* Passes::stored(const Key& key) const {
  const auto& passes = hosted_.store().file().stored_passes;
  const auto found = std::ranges::find(passes, key, [](const auto& pass) { return key_of(*pass); });
  return found == passes.end() ? nullptr : found->get();
}

std::optional<std::uint64_t> Passes::latest_end_of(std::uint64_t owner) const {
  std::optional<std::uint64_t> end;
  std::set<std::uint64_t> seen = {owner};
  for (std::vector<std::uint64_t> owners = {owner}; !owners.empty();) {
    const protocol::StoredPassT* pass = stored({Role::Owner, owners.back()});
    owners.pop_back();
    if (pass == nullptr) continue;
    if (pass->expires_at && (!end || pass->expires_at < end)) end = pass->expires_at;
    for (const std::uint64_t above : pass->shown_to) {
      if (seen.insert(above).second) owners.push_back(above);
    }
  }
  return end;
}

void Passes::publish(const protocol::StoredPassT& pass) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[key_of(pass)];
  entry.hashes = pass.token_hashes;
  entry.token = pass.token;
  if (entry.live) return;
  entry.live = std::make_shared<LivePass>(
      pass.role, pass.player,
      std::make_shared<PassBudget>(hosted_.context().options.limits, pass.role, hosted_.budgets()));
}

std::shared_ptr<LivePass> Passes::find(std::string_view token) const {
  const std::optional<std::string> hash = hash_secret(token);
  const std::lock_guard lock(mutex_);
  for (const auto& [key, entry] : entries_) {
    // The time to compare hashes tells nothing of the token.
    if ((hash && std::ranges::count(entry.hashes, *hash) > 0) ||
        (!entry.token.empty() && matches_token(token, entry.token))) {
      return entry.live;
    }
  }
  return nullptr;
}

protocol::PassT Passes::invite(const protocol::InviteT& request, const LivePass* asker) {
  const Key key{request.role, request.player};
  const protocol::StoredPassT* known = stored(key);
  if (known == nullptr) check_new_pass(request, hosted_.store().file());
  protocol::StoredPassT pass = known != nullptr ? *known : protocol::StoredPassT();
  std::tie(pass.role, pass.player) = key;

  const std::string& sealing_key = hosted_.context().options.sealing_key;
  std::optional<std::string> token = stored_token(pass, sealing_key);
  bool has_changed = !token;
  if (!token) {
    token = hosted_.name() + ":" + random_secret();
    store_token(pass, *token, sealing_key);
  }
  const bool is_own = asker != nullptr && Key(asker->role, asker->player) == key;
  if (const auto lifetime_s = request.lifetime_s) {
    if (*lifetime_s == 0) throw Error(ErrorCode::InvalidValue, "lifetime_s", "must be at least 1");
    if (is_own) throw Error(ErrorCode::Denied, "lifetime_s", "a pass cannot set its own expiry");
    // Rounding up gives the pass its whole lifetime.
    pass.expires_at = hosted_.context().executor.seconds_since_1970() + 1 + *lifetime_s;
    has_changed = true;
  }
  if (asker != nullptr && !is_own && std::ranges::count(pass.shown_to, asker->player) == 0) {
    pass.shown_to.push_back(asker->player);
    has_changed = true;
  }
  // Otherwise two passes could renew each other for ever.
  if (const auto latest = asker ? latest_end_of(asker->player) : std::nullopt;
      latest && pass.expires_at && request.lifetime_s) {
    pass.expires_at = std::min(*pass.expires_at, *latest);
  }

  if (has_changed) {
    hosted_.store().update_file([&](protocol::WorldFileT& file) {
      std::erase_if(file.stored_passes, [&](const auto& other) { return key_of(*other) == key; });
      file.stored_passes.push_back(std::make_unique<protocol::StoredPassT>(pass));
    });
    publish(pass);
    watch_expiry(pass);
  }
  protocol::PassT answer;
  std::tie(answer.role, answer.player) = key;
  answer.token = *token;
  answer.expires_at = pass.expires_at;
  return answer;
}

void Passes::revoke(const protocol::Revoke& request) {
  const Key key{request.role(), request.player()};
  if (stored(key) == nullptr) throw Error(ErrorCode::NotFound, "", "there is no such pass");
  end({key}, "pass_revoked");
}

void Passes::end(std::vector<Key> keys, const char* event) {
  std::multimap<std::uint64_t, Key> shown_to_owner;
  for (const auto& pass : hosted_.store().file().stored_passes) {
    for (const std::uint64_t owner : pass->shown_to) shown_to_owner.emplace(owner, key_of(*pass));
  }
  std::set<Key> ended;
  while (!keys.empty()) {
    const Key key = keys.back();
    keys.pop_back();
    if (!ended.insert(key).second || key.first != Role::Owner) continue;
    for (auto [shown, last] = shown_to_owner.equal_range(key.second); shown != last; ++shown) {
      keys.push_back(shown->second);
    }
  }

  for (const Key& key : ended) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<LivePass> live = entries_.extract(key).mapped().live;
    lock.unlock();
    admissions_.end(*live);
    withdraw_from_match(*live);
    hosted_.context().options.log(LogLevel::Info, event,
                                  {{"world", hosted_.name()},
                                   {"role", enum_name(key.first, protocol::EnumNameRole)},
                                   {"player", std::to_string(key.second)}});
  }
  hosted_.update_file_in_any_case([&](protocol::WorldFileT& file) {
    std::erase_if(file.stored_passes,
                  [&](const auto& pass) { return ended.contains(key_of(*pass)); });
  });
}

void Passes::withdraw_from_match(const LivePass& pass) {
  if (!match_.is_running()) return;
  Match& match = match_.get().match();
  for (const Id player : pass.players_acted_for) match.withdraw_inputs(player);
  for (const auto& [tick, sender, sequence] : pass.scheduled_batches) {
    match.unschedule(tick, sender, sequence);
  }
}

Time Passes::time_of(std::uint64_t time_s, std::uint64_t longest_s) const {
  Executor& executor = hosted_.context().executor;
  const std::uint64_t left_s = time_s - std::min(time_s, executor.seconds_since_1970());
  const auto into_second = executor.wall_time().time_since_epoch() % std::chrono::seconds(1);
  return executor.now() - into_second + std::chrono::seconds(std::min(left_s, longest_s));
}

void Passes::watch_expiry(const protocol::StoredPassT& pass) {
  if (pass.expires_at) expiry_alarm_.ring_by(time_of(*pass.expires_at, expiry_check_interval_s));
}

std::vector<Passes::Expiry> Passes::expiring_spectators() const {
  std::vector<Expiry> expiries;
  const std::lock_guard lock(mutex_);
  for (const auto& pass : hosted_.store().file().stored_passes) {
    if (pass->role != Role::Spectator) continue;
    std::optional<std::uint64_t> end = pass->expires_at;
    for (const std::uint64_t owner : pass->shown_to) {
      if (const auto other = latest_end_of(owner); other && (!end || other < end)) end = other;
    }
    if (!end) continue;
    expiries.push_back({time_of(*end, static_cast<std::uint64_t>(limits::max_match_time_s)),
                        entries_.at(key_of(*pass)).live});
  }
  return expiries;
}

void Passes::end_expired() {
  if (hosted_.is_destroyed()) return;
  const std::uint64_t now_s = hosted_.context().executor.seconds_since_1970();
  std::vector<Key> expired;
  for (const auto& pass : hosted_.store().file().stored_passes) {
    if (pass->expires_at && *pass->expires_at <= now_s) expired.push_back(key_of(*pass));
  }
  if (!expired.empty()) end(std::move(expired), "pass_expired");
  for (const auto& pass : hosted_.store().file().stored_passes) watch_expiry(*pass);
}

}  // namespace reprise
