#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "worlds/outbox.hpp"

namespace reprise {

/// A pass, as its connections see it.
struct LivePass {
  protocol::Role role;
  std::uint64_t player;
  std::shared_ptr<PassBudget> budget;
  /// It is set once the pass has been revoked or has expired.
  std::atomic<bool> has_ended = false;

  // What the pass has sent to its world's match. Only the world's strand uses these.

  std::set<Id> players_acted_for = {};
  /// The tick, sender and sequence of each batch.
  std::set<std::tuple<std::uint64_t, Id, std::uint64_t>> scheduled_batches = {};
};

/// The error for a request or a connection whose pass has ended.
Error pass_has_ended();

/// Decides which clients get the server's connections. No set of passes can keep out the server's
/// token, or a pass that has fewer connections than they do. Any thread may call it.
class Admissions {
 public:
  explicit Admissions(const ServerLimits& allowed) : allowed_(allowed) {}

  /// Gives the client a place, which is one of the pass's unless that is null. Returns the reason
  /// if the server is full, and throws Error if the pass is.
  std::optional<Error> admit(const LivePass* pass, const std::shared_ptr<Outbox>& client);
  /// Returns the reason why no client would be admitted now, whatever its token, if there is one.
  std::optional<Error> refusal_of_anyone();
  /// Frees the client's place, if it has one.
  void release(const LivePass* pass, const Outbox& client);
  /// Marks the pass as ended, and ends its connections.
  void end(LivePass& pass);

 private:
  /// These are in the order of their arrival.
  using Clients = std::vector<std::shared_ptr<Outbox>>;

  std::size_t count_of(const LivePass* pass) const;
  /// Ends the newest connection of the pass that has the most, if that is more than `count` + 1.
  bool evict_for(std::size_t count);
  Error server_is_full() const;

  const ServerLimits& allowed_;
  std::mutex mutex_;
  std::map<const LivePass*, Clients> clients_;
  std::size_t total_ = 0;
};

}  // namespace reprise
