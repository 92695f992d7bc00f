#include "sessions/match_results.hpp"

#include <utility>

#include "reprise/protocol/framing.hpp"

namespace reprise {
namespace {

constexpr std::chrono::seconds expiry_interval{1};
/// A reply spells out the fields that `pack_frame` leaves at their defaults.
constexpr std::size_t result_defaults_bytes = 256;

}  // namespace

void MatchResults::start() {
  for (ResultKey& key : store_.undelivered()) webhook_.add(std::move(key));
  expire_regularly();
}

void MatchResults::announce(const protocol::MatchResultT& result) {
  const std::optional<ResultKey> key = store_.publish(result.world);
  if (!key) return;
  subscribers_.send(key->serial, result);
  if (context_.options.webhook) webhook_.add(*key);
  expire_soon();
}

std::optional<protocol::MatchResultT> MatchResults::find(std::string_view world) {
  const std::optional<ResultKey> key = store_.key_of(world);
  return key ? store_.read(*key) : std::nullopt;
}

protocol::ResultListT MatchResults::list(std::string after, std::size_t limit,
                                         std::size_t max_bytes) {
  protocol::ResultListT page;
  std::size_t bytes = 0;
  while (const std::optional<ResultKey> key = store_.first_after(after)) {
    after = key->world;
    std::optional<protocol::MatchResultT> result;
    try {
      result = store_.read(*key);
    } catch (const Error& error) {
      // The store has logged it, and ReadResult tells of it.
      if (error.code() != ErrorCode::Damaged) throw;
    }
    if (!result) continue;
    bytes += pack_frame(*result).size() + result_defaults_bytes;
    page.has_more = page.results.size() == limit || (bytes > max_bytes && !page.results.empty());
    if (page.has_more) break;
    page.results.push_back(std::make_unique<protocol::MatchResultT>(std::move(*result)));
  }
  return page;
}

bool MatchResults::remove(std::string_view world) {
  const std::optional<ResultKey> key = store_.key_of(world);
  return key && store_.remove(*key);
}

void MatchResults::expire_regularly() {
  expire_soon();
  if (context_.options.segments.retained_s == 0) return;
  context_.executor.post_at(context_.executor.now() + expiry_interval,
                            [this] { expire_regularly(); });
}

void MatchResults::expire_soon() {
  if (store_.next_to_expire(most_) && !is_expiring_.exchange(true))
    context_.executor.post_blocking([this] { expire_next(); });
}

/// Each task deletes one result, so that the syncs on the same thread do not wait long.
void MatchResults::expire_next() {
  const std::optional<ResultKey> key = store_.next_to_expire(most_);
  try {
    if (key && store_.remove(*key))
      context_.options.log(LogLevel::Info, "result_deleted", {{"world", key->world}});
  } catch (const Error& error) {
    context_.options.log(LogLevel::Warning, "result_not_deleted",
                         {{"world", key->world}, {"cause", error.cause()}});
    is_expiring_ = false;
    return;
  }
  is_expiring_ = false;
  expire_soon();
}

}  // namespace reprise
