#include "sessions/spectator_feed.hpp"

#include <algorithm>
#include <utility>

#include "sessions/world_actor.hpp"
#include "storage/recorded_ticks.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// Keyframes are this far apart at least. A first spectator waits while the ticks since one are
/// simulated.
constexpr double least_delayed_keyframe_interval_s = 5;
/// Each keyframe holds the level's geometry, so a long delay has no more than this many.
constexpr std::uint64_t keyframes_per_delay = 8;

}  // namespace

SpectatorFeed::SpectatorFeed(WorldActor& actor) : actor_(actor) {
  const auto& life = actor.store.file().life;
  if (!life || !(life->spectator_delay_s > 0)) return;
  link_ = std::make_shared<SpectatorLink>();
  budget_ = std::make_shared<ByteBudget>(ByteBudget::Options{
      limits::max_spectator_delay_bytes, "the ticks that a match holds back from its spectators",
      "the server", actor.host.budgets().states, world_states_share});
}

void SpectatorFeed::start() {
  if (!link_) return;
  delay_ = SpectatorDelay::of(*actor_.store.file().life, actor_.hosted.tick_rate());
  if (!actor_.store.is_recording()) start_from(actor_.hosted.confirmed_world());
}

template <class Action>
void SpectatorFeed::tell_view(Action action) {
  // A Task must be copyable, which the ticks are not.
  viewed_->post([&view = *viewed_->view, shared = std::make_shared<Action>(std::move(action))] {
    (*shared)(view);
  });
}

void SpectatorFeed::start_from(const World& world) {
  ticks_.push_back(DelayedTick::keyframe_of(world));
  ticks_.back().reserve(budget_);
  batches_.clear();
  has_gap_ = false;
  actor_.hosted.set_follower(this);
}

void SpectatorFeed::on_replaced(const World& world) { start_from(world); }

void SpectatorFeed::on_commands(const World&, std::span<const protocol::Command* const> commands,
                                protocol::BatchSource source) {
  if (!has_gap_) batches_.push_back(pack_delayed_batch(commands, source));
}

void SpectatorFeed::on_step(const World& world) {
  DelayedTick step{world.tick(), std::exchange(batches_, {}), world.hash()};
  if (link_->needs_keyframe.exchange(false)) has_gap_ = true;
  if (!has_gap_ && step.try_reserve(budget_)) {
    ticks_.push_back(std::move(step));
  } else if (!std::exchange(has_gap_, true) && !std::exchange(has_warned_, true)) {
    actor_.host.options().log(
        LogLevel::Warning, "spectator_ticks_dropped",
        {{"world", actor_.hosted.name()}, {"cause", budget_->describe_limit()}});
  }
  if ((viewed_ && !has_gap_) || world.tick() < next_keyframe_tick_) return;
  if (!viewed_) forget_old_ticks();
  offer_keyframe(world);
}

void SpectatorFeed::offer_keyframe(const World& world) {
  const double least_ticks = least_delayed_keyframe_interval_s * actor_.hosted.tick_rate();
  next_keyframe_tick_ = world.tick() + std::max(static_cast<std::uint64_t>(least_ticks),
                                                delay_.ticks / keyframes_per_delay);
  DelayedTick keyframe = DelayedTick::keyframe_of(world);
  if (!keyframe.try_reserve(budget_)) return;
  ticks_.push_back(std::move(keyframe));
  has_gap_ = false;
}

void SpectatorFeed::forget_old_ticks() {
  const std::uint64_t due = delay_.due_tick(actor_.hosted.confirmed_tick());
  auto kept = ticks_.begin();
  auto next = ticks_.begin();
  for (; next != ticks_.end() && next->tick <= due; ++next) {
    if (next->is_keyframe()) kept = next;
  }
  // Ticks that lead nowhere could otherwise keep the budget full for ever.
  ticks_.erase(ticks_.begin(), has_gap_ && next == ticks_.end() ? next : kept);
}

MatchPace SpectatorFeed::pace() const {
  const protocol::WorldFileT& file = actor_.store.file();
  return {actor_.hosted.confirmed_tick(), file.clock, file.speed};
}

void SpectatorFeed::on_progress() {
  if (!viewed_ || (ticks_.empty() && pace() == told_pace_)) return;
  told_pace_ = pace();
  tell_view([ticks = std::exchange(ticks_, {}), now = told_pace_](SpectatorView& view) mutable {
    view.take_ticks(std::move(ticks), now);
  });
}

void SpectatorFeed::forward(const std::shared_ptr<Call>& call) {
  std::shared_ptr<WorldActor> world = link_->world();
  if (!world) {
    if (has_ended_) throw no_such_world(actor_.hosted.name());
    call->require_wanted();
    open_view();
    world = viewed_;
  }
  world->requests.submit(call);
}

void SpectatorFeed::open_view() {
  forget_old_ticks();
  if (ticks_.empty()) start_from(actor_.hosted.confirmed_world());
  viewed_ = SpectatorView::make_world(actor_, delay_, pace());
  link_->set_world(viewed_);
  load_missed_ticks();
  on_progress();
}

void SpectatorFeed::load_missed_ticks() {
  Host& host = actor_.host;
  const TickRange missed{delay_.due_tick(actor_.hosted.confirmed_tick()), ticks_.front().tick};
  const auto warn = [&log = host.options().log, name = actor_.hosted.name()] {
    log(LogLevel::Warning, "spectator_ticks_dropped",
        {{"world", name}, {"cause", current_error(log).cause()}});
  };
  std::vector<std::string> recordings;
  try {
    if (actor_.store.is_recording() && missed.first_tick < missed.last_tick)
      recordings = actor_.store.run_recordings();
  } catch (const std::exception&) {
    warn();
  }
  if (recordings.empty()) return tell_view([](SpectatorView& view) { view.take_missed_ticks({}); });
  host.executor().post_long([&host, recordings, missed, warn, budget = budget_,
                             weak = std::weak_ptr(viewed_)] {
    const auto ticks = std::make_shared<DelayedTicks>();
    try {
      read_recorded_ticks(host.folder(), recordings, missed, host.options().world, budget, *ticks);
    } catch (const std::exception&) {
      warn();
    }
    if (const std::shared_ptr<WorldActor> world = weak.lock())
      world->post([&view = *world->view, ticks] { view.take_missed_ticks(std::move(*ticks)); });
  });
}

void SpectatorFeed::say_farewell(const protocol::NoticeT& notice) {
  if (!link_) return;
  // An operator may yet take back a match that has left.
  has_ended_ = notice.moved_to.empty();
  if (viewed_ && notice.result) {
    if (has_gap_) start_from(actor_.hosted.confirmed_world());
    on_progress();
    tell_view([ending = SpectatorView::Ending{
                   notice, std::exchange(batches_, {}), actor_.passes.expiring_spectators(),
                   actor_.host.note_watched_ending()}](SpectatorView& view) mutable {
      view.take_ending(std::move(ending));
    });
  } else if (viewed_) {
    link_->set_world(nullptr);
    tell_view([notice](SpectatorView& view) { view.close(notice); });
  }
  viewed_.reset();
  ticks_.clear();
  has_gap_ = true;
  next_keyframe_tick_ = 0;
  if (has_ended_ || actor_.store.is_recording()) actor_.hosted.set_follower(nullptr);
}

}  // namespace reprise
