#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "storage/data_folder.hpp"
#include "worlds/host_context.hpp"
#include "worlds/outbox.hpp"

namespace reprise {

/// The results of the matches that have ended on this server, in the folder `results`. It tells its
/// subscribers and the operator's webhook of each. Any thread may call it.
class MatchResults {
 public:
  /// Reads which results the folder has.
  MatchResults(const HostContext& context, const DataFolder& folder);

  /// Goes on delivering the results that the webhook had not accepted before the restart.
  void start();

  /// Stores a result so that it survives a power cut, and then makes it known. Throws Error if the
  /// disk fails. A result whose id is stored already is ignored.
  void add(const protocol::MatchResultT& result);
  bool has(std::string_view world) const;
  std::optional<protocol::MatchResultT> find(std::string_view world) const;
  std::size_t count() const;

  /// Forgets a client that has gone. It may never have subscribed.
  void unsubscribe(const Outbox& client);

 private:
  mutable std::mutex mutex_;
  std::map<std::string, protocol::MatchResultT, std::less<>> results_;
};

}  // namespace reprise
