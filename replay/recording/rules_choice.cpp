#include "recording/rules_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

using protocol::RulesIdentityT;

/// This keeps a message to a few lines.
constexpr std::size_t most_cited_rules = 8;

template <class Item>
std::set<std::string> citations_of(std::span<const Item> items, RulesIdentityT Item::* identity) {
  std::set<std::string> citations;
  for (const Item& item : items) {
    if (citations.size() < most_cited_rules) citations.insert(cite_rules(item.*identity));
  }
  return citations;
}

}  // namespace

std::string cite_rules(const RulesIdentityT& rules) {
  if (rules.version.empty()) return excerpt(rules.name);
  return excerpt(rules.name) + (rules.declared ? " version " : " with the digest ") +
         excerpt(rules.version);
}

MissingRules missing_rules(protocol::RecordingForm form, std::span<const RulesSpan> wanted,
                           std::span<const NamedRules> given) {
  std::string text = form == protocol::RecordingForm::Inputs
                         ? "it keeps only inputs, and replays only with "
                         : "it was made with ";
  text += wanted.empty() ? "rules that it does not name"
                         : fmt::format("the rules {}",
                                       fmt::join(citations_of(wanted, &RulesSpan::rules), " and "));
  if (!given.empty()) {
    text += fmt::format(", but those given are {}",
                        fmt::join(citations_of(given, &NamedRules::identity), " and "));
  }
  return MissingRules(text + (wanted.empty() && !given.empty()
                                  ? "; give only their library with --rules"
                                  : "; give their library with --rules"));
}

RulesChoice::RulesChoice(const Recording& recording, TickRange range, std::vector<NamedRules> given)
    : form_(recording.header().form),
      annotations_(Annotations::of(recording.run())),
      given_(std::move(given)) {
  const std::vector<RulesSpan> spans = annotations_.rules_spans(range);
  // Every command of the form Full is compared, so it can be checked against a library of another
  // name, as a build under test may have.
  allows_stand_in_ = form_ == protocol::RecordingForm::Full && given_.size() == 1 &&
                     citations_of(std::span(spans), &RulesSpan::rules).size() == 1;
  std::vector<RulesSpan> missing;
  for (const RulesSpan& span : spans) {
    const NamedRules* found = find(span.rules);
    if (found == nullptr) {
      missing.push_back(span);
    } else if (found->identity.version != span.rules.version) {
      std::string notice =
          fmt::format("it was made with the rules {}, and is replayed with another library, {}",
                      cite_rules(span.rules), cite_rules(found->identity));
      if (notices_.size() < most_cited_rules && std::ranges::count(notices_, notice) == 0)
        notices_.push_back(std::move(notice));
    }
  }
  if (!missing.empty()) throw missing_rules(form_, missing, given_);
}

const NamedRules* RulesChoice::find(const RulesIdentityT& wanted) const {
  const NamedRules* namesake = nullptr;
  for (const NamedRules& rules : given_) {
    const RulesIdentityT& has = rules.identity;
    if (has.declared != wanted.declared) continue;
    // A file may have been renamed, and another machine builds the same rules to other bytes.
    if (has.version == wanted.version && (has.name == wanted.name || !has.declared)) return &rules;
    if (!has.declared && has.name == wanted.name && namesake == nullptr) namesake = &rules;
  }
  return namesake == nullptr && allows_stand_in_ ? only_undeclared() : namesake;
}

const NamedRules* RulesChoice::only_undeclared() const {
  const auto is_undeclared = [](const NamedRules& rules) { return !rules.identity.declared; };
  if (std::ranges::count_if(given_, is_undeclared) != 1) return nullptr;
  return &*std::ranges::find_if(given_, is_undeclared);
}

const NamedRules& RulesChoice::rules_for(const World& world) const {
  const protocol::MarkerT* named = annotations_.rules_at(world.tick());
  const RulesInfo& declared = world.game().rules;
  RulesSpan wanted;
  if (named != nullptr) {
    wanted.rules = *named->rules;
  } else {
    wanted.rules.name = declared.name;
    wanted.rules.version = declared.version;
  }
  const bool is_unknown = named == nullptr && declared.name.empty();
  const NamedRules* found = is_unknown && given_.size() == 1 ? given_.data() : find(wanted.rules);
  // A world keeps the declaration of earlier rules when rules without one follow them.
  if (found == nullptr && named == nullptr) found = only_undeclared();
  if (found != nullptr) return *found;
  throw missing_rules(form_, std::span(&wanted, is_unknown ? 0U : 1U), given_);
}

}  // namespace reprise
