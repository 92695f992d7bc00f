#include "world/history/search_replay.hpp"

#include "world/operations/proxies.hpp"

namespace reprise {
namespace {

void log_searches(WorldState& world, SearchLog& log) {
  compact_search_queue(world);
  LoggedSearch* logged = log.searches.refill(world.search_queue.size());
  for (const Index slot : world.search_queue)
    *logged++ = {slot, world.bodies[world.shapes[slot].body].awake, world.broad_phase.box(slot)};
}

}  // namespace

void SearchReplay::doubt(Index slot) {
  if (std::exchange(verdicts_[slot], Verdict::Doubted) != Verdict::Doubted)
    doubted_.push_back(slot);
}

// Apart from edits, the box of a solid shape changes only along with a search. A resting shape's
// search leaves out the others that rest, which need not be the same.
void SearchReplay::compare_searches(const WorldState& world, const SearchLog& log,
                                    const SearchLog& old) {
  for (const LoggedSearch& then : old.searches.items()) {
    if (!then.awake || !world.shapes[then.slot].needs_pair_search ||
        !same_bits(then.box, world.broad_phase.box(then.slot))) {
      doubt(then.slot);
    } else if (verdicts_[then.slot] == Verdict::None) {
      verdicts_[then.slot] = Verdict::SearchesAlike;
    }
  }
  for (const LoggedSearch& now : log.searches.items()) {
    if (now.awake && verdicts_[now.slot] == Verdict::SearchesAlike) {
      verdicts_[now.slot] = Verdict::None;
    } else {
      doubt(now.slot);
    }
  }
}

void SearchReplay::queue_doubted(WorldState& world) {
  for (const Index slot : world.search_queue) world.shapes[slot].needs_pair_search = false;
  world.search_queue.clear();
  for (const Index slot : doubted_) {
    if (world.broad_phase.has(slot)) queue_pair_search(world, slot);
  }
}

void SearchReplay::find_pairs(WorldState& world, const StepHistory& history) {
  SearchLog& log = history.log->search;
  log_searches(world, log);
  if (history.replaced.log == nullptr) return find_pairs_within_limit(world, {}, &log.met);

  if (history.replaced.is_first) {
    for (const Index slot : doubted_) verdicts_[slot] = Verdict::None;
    doubted_.clear();
  }
  verdicts_.resize(world.shapes.slot_count());
  const SearchLog& old = history.replaced.log->search;
  for (const Index slot : old.edited) doubt(slot);
  for (const ShapeImage& image : history.start->journal.shapes.items()) doubt(image.slot);
  compare_searches(world, log, old);
  if (!old.met.complete || doubted_.size() >= world.search_queue.size())
    return find_pairs_within_limit(world, {}, &log.met);

  known_.clear();
  for (const BoxMeeting& meeting : old.met.items) {
    if (verdicts_[meeting[0]] != Verdict::Doubted && verdicts_[meeting[1]] != Verdict::Doubted)
      known_.push_back(meeting);
  }
  try {
    queue_doubted(world);
    find_pairs_within_limit(world, known_, &log.met);
  } catch (...) {
    for (const LoggedSearch& search : log.searches.items()) queue_pair_search(world, search.slot);
    throw;
  }
}

void SearchReplay::note_edits(const StepHistory& history) {
  std::vector<Index>& edited = history.log->search.edited;
  edited.clear();
  for (const ShapeImage& image : history.start->journal.shapes.items()) {
    edited.push_back(image.slot);
    if (history.replaced.log == nullptr) continue;
    if (image.slot >= verdicts_.size()) verdicts_.resize(std::size_t{image.slot} + 1);
    doubt(image.slot);
  }
}

}  // namespace reprise
