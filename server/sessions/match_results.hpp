#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "sessions/result_subscribers.hpp"
#include "sessions/webhook_queue.hpp"
#include "storage/result_store.hpp"

namespace reprise {

/// The results of the matches that have ended on this server, in the folder `results`. It tells its
/// subscribers and the operator's webhook of each. Any thread may call it.
class MatchResults {
 public:
  /// Reads which results the folder has. Beyond `most`, the oldest that no webhook awaits is
  /// deleted. The executor must stop before this object is destroyed.
  MatchResults(const HostContext& context, const DataFolder& folder,
               std::size_t most = limits::max_stored_results)
      : context_(context), most_(most), store_(context, folder) {}

  /// Goes on delivering the results that the webhook had not accepted before the restart.
  void start();

  /// Stores a result so that it survives a power cut. Throws Error if the disk fails. A result
  /// whose id is stored already is ignored.
  void add(const protocol::MatchResultT& result) { store_.add(result); }
  /// Makes a result known that has been added. It is called once the match's world is gone, so that
  /// whoever hears of the result can at once delete its recordings and use its name again.
  void announce(const protocol::MatchResultT& result);

  /// Returns whether a result takes up the name, even one that is damaged or not yet announced.
  bool has(std::string_view world) const { return store_.has(world); }
  bool awaits_webhook(std::string_view world) const { return store_.awaits_webhook(world); }
  /// Reads a result that has been announced. Throws Error if its file cannot be read.
  std::optional<protocol::MatchResultT> find(std::string_view world);
  /// Returns a page that holds at least one result if any is left, and then none past `max_bytes`.
  protocol::ResultListT list(std::string after, std::size_t limit, std::size_t max_bytes);
  /// Deletes a result that has been announced, and returns whether there was one. If the webhook
  /// has not accepted it, it is not tried again.
  bool remove(std::string_view world);
  std::size_t count() const { return store_.count(); }

  /// Answers a SubscribeResults.
  void subscribe(const Call& call, bool with_stored) { subscribers_.add(call, with_stored); }
  /// Forgets a client that has gone. It may never have subscribed.
  void unsubscribe(const Outbox& client) { subscribers_.remove(client); }

 private:
  void expire_regularly();
  void expire_soon();
  void expire_next();

  const HostContext& context_;
  const std::size_t most_;
  ResultStore store_;
  ResultSubscribers subscribers_{context_, store_};
  WebhookQueue webhook_{context_, store_, [this] { expire_soon(); }};
  std::atomic<bool> is_expiring_ = false;
};

}  // namespace reprise
