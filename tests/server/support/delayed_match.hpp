// What the tests of delayed spectators share.
#pragma once

#include <map>

#include "server/support/life_server.hpp"

namespace reprise {

/// The fields of a CreateMatch whose spectators are `test_delay_ticks` behind.
inline const std::string delayed_match = R"("spectator_delay_s": 0.5, "wait_for_players_s": 0, )";
inline constexpr std::uint64_t test_delay_ticks = 30;

/// A client that subscribes to the world `w`, and keeps what it is told.
struct Watcher {
  Watcher(Host& host, const std::string& token) : link(host, token) {
    link.info(R"("subscribe": {"with_match_news": true})");
    read();
  }

  /// Returns the tick of the latest update.
  std::uint64_t read() {
    for (protocol::ReplyT& push : link.take_pushes()) {
      if (const auto* update = push.outcome.AsUpdate()) hashes.emplace(update->tick, update->hash);
      if (auto* notice = push.outcome.AsNotice()) notices.push_back(std::move(*notice));
    }
    return hashes.empty() ? 0 : hashes.rbegin()->first;
  }

  LocalClient link;
  std::map<std::uint64_t, std::uint64_t> hashes;
  std::vector<protocol::NoticeT> notices;
};

}  // namespace reprise
