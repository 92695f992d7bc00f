#include "matches/rules_catalog.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// A message cites no more of the server's rules than this.
constexpr std::size_t most_cited_rules = 8;

/// Splits a version into runs of digits and of other characters, so that 1.10 comes after 1.9. A
/// suffix that starts with a hyphen marks a pre-release, which comes before the plain version.
auto version_order(std::string_view version) {
  enum class Run : std::uint8_t { PreRelease, End, Text, Number };
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::vector<std::tuple<Run, std::size_t, std::string_view>> runs;
  while (!version.empty()) {
    const bool is_number = is_digit(version.front());
    const auto end = std::ranges::find(version, !is_number, is_digit);
    std::string_view run(version.begin(), end);
    version.remove_prefix(run.size());
    if (is_number) {
      run.remove_prefix(std::min(run.find_first_not_of('0'), run.size()));
      runs.emplace_back(Run::Number, run.size(), run);
    } else {
      runs.emplace_back(run.front() == '-' ? Run::PreRelease : Run::Text, 0, run);
    }
  }
  runs.emplace_back(Run::End, 0, "");
  return runs;
}

/// A digest has no order, so rules that declare nothing keep the operator's.
bool comes_before(const RulesCatalog::Entry& a, const RulesCatalog::Entry& b) {
  const auto key = [](const protocol::RulesIdentityT& rules) {
    return std::tuple(std::string_view(rules.name), rules.declared,
                      version_order(rules.declared ? rules.version : std::string_view()));
  };
  return key(a->identity) < key(b->identity);
}

RulesScan scan_of(const ServerOptions& options) {
  if (options.scan_rules) return options.scan_rules();
  if (!options.rules) return {};
  LoadedRules only{.rules = options.rules};
  const RulesInfo* info = rules_info(options.rules);
  only.identity.declared = info != nullptr;
  only.identity.name = info != nullptr ? info->name : "rules";
  if (info != nullptr) only.identity.version = info->version;
  return {.found = {std::move(only)}};
}

}  // namespace

bool is_same_rules(const protocol::RulesIdentityT& a, const protocol::RulesIdentityT& b) {
  return a.declared == b.declared && a.version == b.version && (!a.declared || a.name == b.name);
}

RulesCatalog::RulesCatalog(const ServerOptions& options) : options_(options) { reload(); }

void RulesCatalog::reload() {
  const std::lock_guard reload_lock(reload_mutex_);
  RulesScan scan = scan_of(options_);
  std::vector<Entry> entries;
  entries.reserve(scan.found.size());
  for (LoadedRules& rules : scan.found)
    entries.push_back(std::make_shared<const LoadedRules>(std::move(rules)));
  std::string default_name = entries.empty() ? "" : entries.front()->identity.name;
  std::ranges::stable_sort(entries, comes_before);

  const std::lock_guard lock(mutex_);
  entries_.swap(entries);
  default_name_ = std::move(default_name);
  errors_ = std::move(scan.errors);
}

protocol::RulesListT RulesCatalog::list() const {
  protocol::RulesListT list;
  const std::lock_guard lock(mutex_);
  for (const Entry& entry : entries_)
    list.rules.push_back(std::make_unique<protocol::RulesIdentityT>(entry->identity));
  for (const std::string& error : errors_) list.errors.push_back(printable(error));
  return list;
}

bool RulesCatalog::empty() const {
  const std::lock_guard lock(mutex_);
  return entries_.empty();
}

std::string RulesCatalog::cite_offered(std::string_view name) const {
  const auto has_name = [&](const Entry& entry) { return entry->identity.name == name; };
  const bool is_known = std::ranges::any_of(entries_, has_name);
  std::string text;
  std::size_t count = 0;
  for (const Entry& entry : entries_) {
    if (is_known && !has_name(entry)) continue;
    if (++count > most_cited_rules) return text + " and more";
    text.append(text.empty() ? "" : ", ").append(cite_rules(entry->identity));
  }
  return text.empty() ? "no rules" : text;
}

RulesCatalog::Entry RulesCatalog::choose(std::string_view name, std::string_view version) const {
  const std::lock_guard lock(mutex_);
  if (name.empty()) name = default_name_;
  Entry chosen;
  bool has_name = false;
  for (const Entry& entry : entries_) {
    if (entry->identity.name != name) continue;
    has_name = true;
    if (version.empty() || entry->identity.version == version) chosen = entry;
  }
  if (chosen) return chosen;
  throw Error(ErrorCode::NotFound, has_name ? "rules_version" : "rules",
              "the server has " + cite_offered(name) + ", not " +
                  excerpt(has_name || name.empty() ? version : name));
}

RulesCatalog::Entry RulesCatalog::require(const protocol::RulesIdentityT& identity) const {
  const std::lock_guard lock(mutex_);
  for (const Entry& entry : entries_) {
    if (is_same_rules(entry->identity, identity)) return entry;
  }
  throw Error(ErrorCode::VersionMismatch, "rules",
              "the match runs the rules " + cite_rules(identity) + ", and this server has " +
                  cite_offered(identity.name));
}

}  // namespace reprise
