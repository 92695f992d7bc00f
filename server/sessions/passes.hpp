#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "matches/match_controller.hpp"
#include "sessions/admissions.hpp"
#include "worlds/alarm.hpp"

namespace reprise {

/// Returns the world that a pass's token is for, or nothing if it is not such a token.
std::string_view world_of_token(std::string_view token);

/// The passes of one world, which its file holds. Any thread may call `find`. The rest is for the
/// world's strand.
class Passes {
 public:
  Passes(HostedWorld& hosted, MatchController& match, Admissions& admissions);

  /// Takes the passes from the world's file, and rewrites any that it holds in the clear.
  void load();
  /// `asker` is the pass that the request came with, or null for the server's token.
  protocol::PassT invite(const protocol::InviteT& request, const LivePass* asker);
  /// Ends the pass even if the world's file cannot be written yet.
  void revoke(const protocol::Revoke& request);
  /// Returns the pass with this token, or null, in a time that does not depend on how much of a
  /// token matches.
  std::shared_ptr<LivePass> find(std::string_view token) const;

  struct Expiry {
    Time time;
    std::shared_ptr<LivePass> pass;
  };
  /// Returns the spectators' passes that expire, for whoever serves them once the world is gone.
  std::vector<Expiry> expiring_spectators() const;

 private:
  using Key = std::pair<protocol::Role, std::uint64_t>;
  struct Entry {
    /// The hashes of its tokens, or a token in the clear.
    std::vector<std::string> hashes;
    std::string token;
    std::shared_ptr<LivePass> live;
  };

  const protocol::StoredPassT* stored(const Key& key) const;
  /// Returns when an owner's pass expires, by itself or with one that has seen it.
  std::optional<std::uint64_t> latest_end_of(std::uint64_t owner) const;
  /// Lets `find` see the pass as the file has it.
  void publish(const protocol::StoredPassT& pass);
  /// Ends these passes, and all that have been shown to one that ends.
  void end(std::vector<Key> keys, const char* event);
  void withdraw_from_match(const LivePass& pass);
  /// Returns when the time of day is `time_s`, but at most `longest_s` from now.
  Time time_of(std::uint64_t time_s, std::uint64_t longest_s) const;
  void watch_expiry(const protocol::StoredPassT& pass);
  void end_expired();

  HostedWorld& hosted_;
  MatchController& match_;
  Admissions& admissions_;
  Alarm expiry_alarm_;
  mutable std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

}  // namespace reprise
