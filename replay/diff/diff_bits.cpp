// Finds the first tick at which two histories differ in any bit, and the states that show it.
//
// The search reads only what is stored. Replaying starts once a difference is found.
#include <set>

#include "diff/diff_parts.hpp"

namespace reprise {
namespace {

class BitComparer {
 public:
  BitComparer(const HistoryPair& pair, Diff& diff)
      : pair_(pair),
        a_(pair.a),
        b_(pair.b),
        diff_(diff),
        both_recorded_(a_.is(FileKind::Recording) && b_.is(FileKind::Recording)),
        digests_comparable_(a_.file.simulation_revision == b_.file.simulation_revision) {}

  void compare() {
    note_partial_snapshot();
    compare_start();
    for (std::uint64_t tick = pair_.first_tick; tick <= pair_.last_tick; ++tick) {
      pair_.show_progress(tick);
      compare_state(tick);
      if (diff_.hash_tick) break;
      if (diff_.cause) continue;
      count_as_matched(diff_, tick);
      compare_commands(tick);
    }
    if (!diff_.hash_tick) compare_closing_states();
    if (diff_.cause) explain();
  }

 private:
  void found(DiffCause cause, std::uint64_t tick) {
    if (diff_.cause) return;
    diff_.cause = cause;
    diff_.tick = tick;
  }

  /// Compares the first states in full unless their digests match, since they may differ in what
  /// the hash does not cover.
  void compare_start() {
    if (a_.is(FileKind::Trace) || b_.is(FileKind::Trace)) return;
    const std::uint64_t tick = pair_.first_tick;
    const std::optional<std::uint64_t> digest = a_.digest(tick);
    if (digest && digest == b_.digest(tick)) return;
    diff_.states = states_at(tick);
    if (diff_.states) found(DiffCause::State, tick);
  }

  void note_partial_snapshot() {
    if (!a_.is(FileKind::Snapshot) && !b_.is(FileKind::Snapshot)) return;
    DiffHistory& other = a_.is(FileKind::Snapshot) ? b_ : a_;
    if (other.digest(pair_.first_tick) || other.state(pair_.first_tick)) return;
    diff_.notices.emplace_back(
        "only the hash can be compared: the rest of that state is not known");
  }

  void compare_state(std::uint64_t tick) {
    const DiffCause cause = tick == pair_.first_tick ? DiffCause::State
                            : both_recorded_         ? DiffCause::Simulation
                                                     : DiffCause::Hash;
    if (a_.hash(tick) != b_.hash(tick)) {
      diff_.hash_tick = tick;
      diff_.hashes = {a_.hash(tick), b_.hash(tick)};
      return found(cause, tick);
    }
    const std::optional<std::uint64_t> in_a = a_.digest(tick), in_b = b_.digest(tick);
    if (!digests_comparable_ || !in_a || !in_b || digest_tick_) return;
    if (in_a == in_b) {
      last_same_digest_ = tick;
      return;
    }
    digest_tick_ = tick;
    if (!diff_.cause && last_same_digest_ + 1 < tick) diff_.last_same_tick = last_same_digest_;
    found(cause, tick);
  }

  /// The commands at the last shared tick count only if both files truly end there.
  bool ends_are_comparable() const {
    return both_recorded_ && a_.file.last_tick == b_.file.last_tick && a_.file.fault.empty() &&
           b_.file.fault.empty();
  }

  void compare_commands(std::uint64_t tick) {
    if (!both_recorded_ || (tick == pair_.last_tick && !ends_are_comparable())) return;
    diff_.differing_commands = differing_commands(pair_, tick);
    if (!diff_.differing_commands.empty()) found(DiffCause::Commands, tick);
  }

  void compare_closing_states() {
    if (!ends_are_comparable() || (diff_.cause && diff_.tick != pair_.last_tick)) return;
    const Keyframe* in_a = a_.cursor(pair_.last_tick).closing_keyframe();
    const Keyframe* in_b = b_.cursor(pair_.last_tick).closing_keyframe();
    if (diff_.states || in_a == nullptr || in_b == nullptr) return;
    diff_.states =
        compare_known({in_a->bytes}, {in_b->bytes}, pair_.last_tick, pair_.options.max_listed);
    if (diff_.states) found(DiffCause::Simulation, pair_.last_tick);
  }

  std::optional<DiffStates> states_at(std::uint64_t tick) {
    const std::optional<KnownState> in_a = a_.state(tick);
    const std::optional<KnownState> in_b = in_a ? b_.state(tick) : std::nullopt;
    if (!in_b) return std::nullopt;
    return compare_known(*in_a, *in_b, tick, pair_.options.max_listed);
  }

  /// Returns the ticks at which to compare states. Where a file neither stores a state nor replays
  /// to it, its next keyframe stands in.
  std::set<std::uint64_t> ticks_worth_comparing(std::uint64_t effect_tick) const {
    std::set<std::uint64_t> ticks;
    for (const auto& tick : {std::optional(effect_tick), digest_tick_, diff_.hash_tick}) {
      if (!tick) continue;
      for (const auto& next : {tick, a_.next_keyframe(*tick), b_.next_keyframe(*tick)}) {
        if (next && *next <= pair_.last_tick) ticks.insert(*next);
      }
    }
    return ticks;
  }

  void explain() {
    const std::uint64_t effect_tick =
        std::min(diff_.tick + (diff_.cause == DiffCause::Commands ? 1 : 0), pair_.last_tick);
    if (diff_.cause == DiffCause::Simulation) {
      a_.file.reproduced = a_.reproduces(effect_tick);
      b_.file.reproduced = b_.reproduces(effect_tick);
    }
    if (!a_.is(FileKind::Trace) && !b_.is(FileKind::Trace)) {
      for (const std::uint64_t tick : ticks_worth_comparing(effect_tick)) {
        if (!diff_.states) diff_.states = states_at(tick);
      }
    }
    const std::vector<Id> none;
    add_recent_history(pair_, effect_tick, diff_.states ? diff_.states->comparison.bodies : none,
                       diff_);
  }

  const HistoryPair& pair_;
  DiffHistory& a_;
  DiffHistory& b_;
  Diff& diff_;
  bool both_recorded_;
  /// Digests of different revisions cannot be compared, since they may cover different records.
  bool digests_comparable_;
  std::optional<std::uint64_t> digest_tick_;
  std::uint64_t last_same_digest_ = pair_.first_tick;
};

}  // namespace

void compare_bits(const HistoryPair& pair, Diff& diff) { BitComparer(pair, diff).compare(); }

}  // namespace reprise
