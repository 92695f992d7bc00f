#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "sessions/call.hpp"
#include "storage/result_store.hpp"

namespace reprise {

/// The connections that have sent SubscribeResults. Each is only a position among the stored
/// results, so one that is slow reads them from the disk later and costs no memory. One that would
/// miss a result, because that was deleted meanwhile, is disconnected with the reason. Any thread
/// may call it.
class ResultSubscribers {
 public:
  ResultSubscribers(const HostContext& context, ResultStore& store)
      : context_(context), store_(store) {}

  /// Answers the call, and replaces its connection's earlier subscription.
  void add(const Call& call, bool with_stored);
  void remove(const Outbox& client);
  /// Tells the subscribers of a result that the store has just published.
  void send(std::uint64_t serial, const protocol::MatchResultT& result);

 private:
  struct Subscriber {
    std::shared_ptr<Outbox> outbox;
    std::uint64_t request_id = 0;
    /// The serial of the first result that was published after the subscription began.
    std::uint64_t first_new = 0;
    /// The serial from which results are still to be sent.
    std::uint64_t next = 0;
    /// While this is set, only `catch_up` sends to the subscriber and changes `next`.
    bool is_catching_up = true;
  };

  /// Has `catch_up` run once the client has room for more.
  void catch_up_later(const std::shared_ptr<Subscriber>& subscriber);
  void catch_up(const std::shared_ptr<Subscriber>& subscriber);
  /// Returns false once the subscriber has all results, or has gone. Throws Error.
  bool send_next(Subscriber& subscriber);
  /// `mutex_` must be held.
  bool is_current(const Subscriber& subscriber) const;

  const HostContext& context_;
  ResultStore& store_;
  /// It is never held while the disk is used.
  std::mutex mutex_;
  std::map<const Outbox*, std::shared_ptr<Subscriber>> subscribers_;
};

}  // namespace reprise
