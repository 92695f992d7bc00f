// Connects to a match and joins it, on whichever server it has moved to.
#pragma once

#include <atomic>
#include <future>

#include "reprise/match_client.hpp"

namespace reprise::detail {

/// All that a join needs. It holds copies, so that another thread can use it.
struct JoinPlan {
  std::string address, world;
  ClientOptions connection;
  protocol::JoinMatchT request;
};

struct JoinedMatch {
  std::string address;
  Client client;
  Pending<protocol::MatchWelcomeT> request;
  protocol::MatchWelcomeT welcome;
};

protocol::JoinMatchT join_request(const MatchClientOptions& options, std::optional<Id> player);

/// Throws if both the request and the welcome have declared rules, and those differ.
void require_same_rules(const protocol::JoinMatchT& request,
                        const protocol::MatchWelcomeT& welcome);

/// Returns whether a refusal is one that passes, so that the request is worth repeating.
bool is_passing(const Error& refusal);

/// Returns the address, as Client takes it, at which a client of `from` reaches `moved_to`.
std::string address_after_move(std::string_view from, std::string_view moved_to);

/// A failure at the plan's own address is thrown at once, unless it tells of a move.
JoinedMatch join_match(JoinPlan plan);

/// Joins a match at the address that it has moved to, on a thread of its own.
class BackgroundJoin {
 public:
  explicit BackgroundJoin(JoinPlan plan);
  /// Waits for the attempt that is under way, and makes no other.
  ~BackgroundJoin() { is_stopped_ = true; }
  BackgroundJoin(const BackgroundJoin&) = delete;
  BackgroundJoin& operator=(const BackgroundJoin&) = delete;

  bool is_done() const {
    return outcome_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  /// Waits for the outcome, and returns or throws it. It may be called once.
  JoinedMatch take() { return outcome_.get(); }

 private:
  std::atomic<bool> is_stopped_ = false;
  std::future<JoinedMatch> outcome_;
};

}  // namespace reprise::detail
