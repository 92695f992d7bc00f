#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/protocol/fleet_generated.h"
#include "reprise/replay/named_rules.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// Returns whether two identities are of the same rules. Rules that declare nothing are the same if
/// their libraries have the same bytes, whatever the files are called.
bool is_same_rules(const protocol::RulesIdentityT& a, const protocol::RulesIdentityT& b);

/// The rules that a server offers to new matches. A match shares its own, and so keeps them when
/// the catalog changes. Any thread may call it.
class RulesCatalog {
 public:
  using Entry = std::shared_ptr<const LoadedRules>;

  /// Loads the rules. The options must outlive the catalog.
  explicit RulesCatalog(const ServerOptions& options);

  /// Replaces the rules by those that the operator's files now hold.
  void reload();
  protocol::RulesListT list() const;
  bool empty() const;

  /// Returns the rules of that name and version. An empty name means that of the first library, and
  /// an empty version the newest. Throws Error, with the field `rules` or `rules_version`.
  Entry choose(std::string_view name, std::string_view version) const;
  /// Returns exactly these rules. Throws Error (VersionMismatch) that names what the server has
  /// instead.
  Entry require(const protocol::RulesIdentityT& identity) const;

 private:
  /// Cites the versions that have this name, or all the rules if none does.
  std::string cite_offered(std::string_view name) const;

  const ServerOptions& options_;
  std::mutex reload_mutex_;
  mutable std::mutex mutex_;
  /// They are sorted by name, and then from the oldest version to the newest.
  std::vector<Entry> entries_;
  std::string default_name_;
  std::vector<std::string> errors_;
};

}  // namespace reprise
