// The commands, events and contacts that led up to a difference.
#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "diff/diff_parts.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// This is a sixth of a second at 60 Hz, which is enough for an impact whose effect shows a few
/// steps later.
constexpr std::uint64_t recent_ticks = 10;

using CommandVisitor = std::function<void(const protocol::Command&, protocol::BatchSource)>;

void for_each_command(DiffHistory& history, std::uint64_t tick, const CommandVisitor& visit) {
  for (const protocol::Batch* batch : history.cursor(tick).batches()) {
    if (batch->commands() == nullptr) continue;
    for (const protocol::Command* command : *batch->commands()) visit(*command, batch->source());
  }
}

DiffCommand listed_command(const protocol::Command& command, std::uint64_t tick, FoundIn side) {
  return {tick, side, enum_name(command.action_type(), protocol::EnumNameAction), to_json(command)};
}

/// The whole numbers under a key, at any depth. Quotes within a string are escaped, so text cannot
/// pass for a key.
std::vector<Id> ids_under(std::string_view json, std::string_view key) {
  const std::string pattern = "\"" + std::string(key) + "\":";
  std::vector<Id> ids;
  for (std::size_t at = json.find(pattern); at != json.npos; at = json.find(pattern, at)) {
    at = std::min(json.find_first_not_of(' ', at + pattern.size()), json.size());
    const std::string digits(json.substr(at, 20));
    std::from_chars(digits.data(), digits.data() + digits.size(), ids.emplace_back());
  }
  return ids;
}

class RecentHistory {
 public:
  RecentHistory(DiffHistory& history, FoundIn side, std::uint64_t tick, std::span<const Id> bodies)
      : history_(history),
        side_(side),
        from_(std::max(history.range_start(tick), tick - std::min(tick, recent_ticks))),
        tick_(tick),
        bodies_(bodies) {}

  std::vector<DiffCommand> commands() {
    std::vector<DiffCommand> found;
    if (!history_.is(FileKind::Recording)) return found;
    std::optional<World> world = bodies_.empty() ? std::nullopt : history_.take_world(from_);
    for (std::uint64_t tick = from_; tick < tick_; ++tick) {
      for_each_command(history_, tick, [&](const auto& command, protocol::BatchSource source) {
        DiffCommand listed = listed_command(command, tick, side_);
        const bool named = names_a_body(command, listed.json, world);
        const std::array one{&command};
        advance(world, [&] { world->apply(one, source); });
        // Only a replay shows what an explosion reaches.
        const bool reached = world ? involves_differing_body(world->changed_bodies())
                                   : command.action_type() == protocol::Action::Explode;
        if (bodies_.empty() || named || reached) found.push_back(std::move(listed));
      });
      advance(world, [&] { world->step(); });
    }
    return found;
  }

  std::vector<DiffTouch> touches() {
    std::vector<DiffTouch> found;
    if (bodies_.empty()) return found;
    std::optional<KnownState> state = history_.state(tick_);
    std::uint64_t state_tick = tick_;
    if ((!state || !state->whole) && tick_ > from_) state = history_.state(--state_tick);
    std::set<std::tuple<std::uint64_t, std::string, Id, Id>> seen;
    const auto add = [&](std::uint64_t tick, const std::string& kind, Id a, Id b) {
      if (a == 0 || !involves_differing_body(std::array{a, b}) ||
          !seen.emplace(tick, kind, a, b).second)
        return;
      found.push_back({tick, side_, kind, {}});
      for (const Id id : {a, b}) {
        const std::string_view name = state ? state->body_name(id) : "";
        if (id != 0) found.back().bodies.push_back({id, std::string(name)});
      }
    };
    for (std::uint64_t tick = std::min(from_ + 1, tick_); tick <= tick_; ++tick) {
      for (const protocol::EventT& event : history_.events(tick)) {
        add(tick, enum_name(event.kind, protocol::EnumNameEventKind), event.body_a, event.body_b);
      }
    }
    if (!state || state->table().contacts() == nullptr) return found;
    for (const protocol::ContactRecord* contact : *state->table().contacts()) {
      add(state_tick, "contact", contact->body_a(), contact->body_b());
    }
    return found;
  }

 private:
  bool involves_differing_body(std::span<const Id> ids) const {
    return std::ranges::any_of(ids, [&](Id id) { return std::ranges::binary_search(bodies_, id); });
  }

  bool names_a_body(const protocol::Command& command, std::string_view json,
                    const std::optional<World>& world) const {
    using protocol::Action;
    if (command.action_type() == Action::SetGravity) return true;
    std::vector<Id> ids;
    if (const auto* body = command.action_as_CreateBody()) ids.push_back(body->id());
    if (const auto* character = command.action_as_CreateCharacter()) ids.push_back(character->id());
    for (const char* key : {"body", "body_a", "body_b", "first_body"}) {
      std::ranges::copy(ids_under(json, key), std::back_inserter(ids));
    }
    for (const Id id : ids_under(json, "joint")) {
      const auto joint = world ? world->joint(id) : std::nullopt;
      if (joint) ids.insert(ids.end(), {joint->body_a, joint->body_b});
    }
    for (const Id id : ids_under(json, "vehicle")) {
      if (const auto vehicle = world ? world->vehicle(id) : std::nullopt)
        ids.push_back(vehicle->body);
    }
    return involves_differing_body(ids);
  }

  /// A world that refuses what was recorded is of no further use.
  static void advance(std::optional<World>& world, const std::function<void()>& change) {
    try {
      if (world) change();
    } catch (const Error&) {
      world.reset();
    }
  }

  DiffHistory& history_;
  FoundIn side_;
  std::uint64_t from_, tick_;
  /// The ids of the differing bodies, in ascending order.
  std::span<const Id> bodies_;
};

/// Lists once what both sides have, in order of tick, and keeps the latest.
template <class Entry, class Key>
std::vector<Entry> merged_sides(std::vector<Entry> a, std::vector<Entry> b, std::size_t most,
                                Key key_of) {
  std::multimap<decltype(key_of(a.front())), std::size_t> unmatched;
  for (std::size_t i = 0; i < a.size(); ++i) unmatched.emplace(key_of(a[i]), i);
  for (Entry& entry : b) {
    if (const auto match = unmatched.extract(key_of(entry))) {
      a[match.mapped()].found_in = FoundIn::Both;
    } else {
      a.push_back(std::move(entry));
    }
  }
  std::ranges::stable_sort(a, {}, &Entry::tick);
  a.erase(a.begin(), a.end() - std::ptrdiff_t(std::min(a.size(), most)));
  return a;
}

}  // namespace

std::vector<DiffCommand> differing_commands(const HistoryPair& pair, std::uint64_t tick) {
  // How commands were split into batches, and who gave them, changes no result.
  const auto list = [&](DiffHistory& history, FoundIn side) {
    std::vector<DiffCommand> commands;
    for_each_command(history, tick, [&](const auto& command, protocol::BatchSource) {
      commands.push_back(listed_command(command, tick, side));
    });
    return commands;
  };
  const std::vector<DiffCommand> all_a = list(pair.a, FoundIn::A), all_b = list(pair.b, FoundIn::B);
  std::span<const DiffCommand> a = all_a, b = all_b;
  while (!a.empty() && !b.empty() && a.front().json == b.front().json) {
    a = a.subspan(1);
    b = b.subspan(1);
  }
  while (!a.empty() && !b.empty() && a.back().json == b.back().json) {
    a = a.first(a.size() - 1);
    b = b.first(b.size() - 1);
  }
  std::vector<DiffCommand> differing;
  const std::size_t most = std::max<std::size_t>(pair.options.max_listed, 2);
  for (std::size_t i = 0; i < std::max(a.size(), b.size()) && differing.size() < most; ++i) {
    if (i < a.size() && i < b.size() && a[i].json == b[i].json) continue;
    if (i < a.size()) differing.push_back(a[i]);
    if (i < b.size()) differing.push_back(b[i]);
  }
  return differing;
}

void add_recent_history(const HistoryPair& pair, std::uint64_t tick, std::span<const Id> bodies,
                        Diff& diff) {
  RecentHistory a(pair.a, FoundIn::A, tick, bodies), b(pair.b, FoundIn::B, tick, bodies);
  const std::size_t most = pair.options.max_listed;
  diff.recent_commands = merged_sides(a.commands(), b.commands(), most, [](const DiffCommand& c) {
    return std::pair(c.tick, c.json);
  });
  diff.recent_touches = merged_sides(a.touches(), b.touches(), most, [](const DiffTouch& touch) {
    return std::tuple(touch.tick, touch.kind, touch.bodies.front().id, touch.bodies.back().id);
  });
}

}  // namespace reprise
