#include "matches/match_controller.hpp"

#include <utility>

#include "core/revisions/revisions.hpp"
#include "platform/token.hpp"
#include "reprise/protocol/text.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// A match that is over repeats its last messages at about the pace of its ticks.
constexpr std::chrono::milliseconds ending_resend_time{20};

/// It is below 2^53, so that a reader of JSON holds it exactly, and is not 0.
std::uint64_t random_seed() {
  return 1 + parse_hash(random_secret().substr(0, 16)).value_or(0) % limits::max_id;
}

}  // namespace

MatchController::MatchController(HostedWorld& hosted, DesyncFileWriter write_desync_file,
                                 RulesGuard::Hooks hooks)
    : hosted_(hosted),
      write_desync_file_(std::move(write_desync_file)),
      rules_guard_(
          std::make_shared<RulesGuard>(hosted.context(), hosted.name(), std::move(hooks))) {}

HostedMatch& MatchController::get() {
  hosted_.require_not_held();
  if (!match_) throw Error(ErrorCode::NotFound, "", "the world has no match");
  return *match_;
}

void MatchController::require_none() const {
  if (match_) throw Error(ErrorCode::InUse, "", "the world has a match; end it first");
}

Rules MatchController::rules_for(const protocol::StartMatchT& request) {
  const bool has_rules = static_cast<bool>(hosted_.context().options.rules);
  if (!request.with_rules.value_or(has_rules)) return {};
  if (!has_rules)
    throw Error(ErrorCode::NotFound, "with_rules", "the server was started without rules");
  Rules guarded = [guard = rules_guard_](RulesTick& tick) { guard->run(tick); };
  const RulesInfo* info = rules_info(hosted_.context().options.rules);
  return info != nullptr ? declare_rules(std::move(guarded), *info) : guarded;
}

void MatchController::begin(const protocol::StartMatchT& request, bool starts_game) {
  match_ = std::make_unique<HostedMatch>(hosted_, request, starts_game, rules_for(request),
                                         write_desync_file_);
  hosted_.set_driver(this);
}

void MatchController::resume() {
  const auto& request = hosted_.store().file().match;
  if (!request) return;
  // A power cut may keep the world's file, and take the game's start from the end of the recording.
  const GameInfo& game = hosted_.world().game();
  begin(*request, game.seed == 0 && game.parameters.empty() && !game.result &&
                      (request->seed.value_or(0) != 0 || !request->parameters.empty()));
}

void MatchController::check_resumable() {
  if (const auto& request = hosted_.store().file().match) rules_for(*request);
}

void MatchController::start(const protocol::StartMatch& request) {
  require_none();
  hosted_.require_changeable();
  std::unique_ptr<protocol::StartMatchT> asked(request.UnPack());
  // The file states this, so that a server which restarts with other flags plays the same game.
  asked->with_rules =
      asked->with_rules.value_or(static_cast<bool>(hosted_.context().options.rules));
  const GameInfo& game = hosted_.world().game();
  // Rules that declare nothing may be older than seeds, and their matches stay repeatable.
  const bool declares = *asked->with_rules &&
                        rules_info(hosted_.context().options.rules) != nullptr &&
                        find_revision(hosted_.world().revision())->games;
  if (declares && !asked->seed && (game.seed == 0 || game.result)) asked->seed = random_seed();
  begin(*asked, declares || asked->seed || !asked->parameters.empty() || game.result);
  // The file must not name a match whose game the recording has not started.
  hosted_.store().flush();
  try {
    hosted_.store().update_file([&](protocol::WorldFileT& file) { file.match = std::move(asked); });
  } catch (const Error&) {
    finish();
    throw;
  }
  hosted_.update_stall();
}

void MatchController::end() {
  if (!hosted_.store().file().match) throw Error(ErrorCode::NotFound, "", "the world has no match");
  hosted_.update_file_in_any_case([](protocol::WorldFileT& file) { file.match.reset(); });
  if (!match_) return;
  finish();
  hosted_.flush_commands();
}

void MatchController::finish() {
  try {
    match_->finish();
    notify_clients();
    hosted_.keep_match_info(match_->info());
    discard_match();
  } catch (const std::exception&) {
    const Log& log = hosted_.context().options.log;
    log(LogLevel::Warning, "tick_failed",
        {{"world", hosted_.name()}, {"cause", current_error(log).what()}});
    // The predicted ticks cannot be redone, so the match ends at its confirmed tick.
    discard_match();
    hosted_.rewind(hosted_.world().confirmed_tick());
    hosted_.world_for_driver().set_history({});
    hosted_.configure_history();
  }
  // The owner's last commands have been confirmed without a tick.
  hosted_.subscribers().on_world_replaced();
  if (hosted_.result() != nullptr)
    hosted_.send_notice(protocol::NoticeKind::Finished, "the game is finished");
}

void MatchController::end_if_over() {
  if (!match_ || !is_over() || ending_deadline_) return;
  const Time now = hosted_.context().executor.now();
  ending_deadline_ = now + std::chrono::milliseconds(limits::max_match_ending_ms);
  ending_alarm_.ring_by(now);
}

void MatchController::end_or_wait_for_peers() {
  if (!ending_deadline_) return;
  const Time now = hosted_.context().executor.now();
  hosted_.update_stall();
  if (hosted_.is_stalled()) {
    // The peers hear of no tick until it is written, so their time has not begun.
    ending_deadline_ = now + std::chrono::milliseconds(limits::max_match_ending_ms);
  } else if (now < *ending_deadline_ && !match_->match().peers_have_result()) {
    match_->send_messages();
  } else {
    end();
    hosted_.publish();
    return;
  }
  ending_alarm_.ring_by(now + ending_resend_time);
}

void MatchController::discard_match() {
  hosted_.set_driver(nullptr);
  match_.reset();
  ending_deadline_.reset();
}

void MatchController::apply(std::span<const protocol::Command* const> commands) {
  protocol::BatchT batch;
  for (const protocol::Command* command : commands) batch.commands.emplace_back(command->UnPack());
  match_->match().apply(batch);
}

bool MatchController::advance(std::uint32_t ticks) {
  try {
    const bool has_stepped = match_->advance(ticks);
    end_if_over();
    return has_stepped;
  } catch (const std::exception&) {
    const Error error = current_error(hosted_.context().options.log);
    hosted_.clock().pause();
    hosted_.report_failed_tick(error);
    throw Error(error);
  }
}

bool MatchController::step() {
  if (hosted_.clock().is_in_real_time()) match_->stop_waiting_for_throttled_players();
  const bool has_stepped = advance(1);
  notify_clients();
  return has_stepped;
}

void MatchController::confirm_early() {
  Match& match = match_->match();
  // A match without a deadline has promised to wait for every input.
  if (match.settings().deadline_ticks > 0)
    match.substitute_before(match.world().confirmed_tick() + 1);
  advance(0);
  notify_clients();
}

void MatchController::describe(protocol::WorldInfoT& info) const {
  info.match = std::make_unique<protocol::MatchInfoT>(match_->info());
}

void MatchController::notify_clients() {
  hosted_.update_stall();
  if (hosted_.is_stalled()) return;
  match_->send_messages();
  hosted_.subscribers().send_match_news(match_->take_news());
}

void MatchController::catch_up(const Outbox* client) {
  if (hosted_.clock().is_in_real_time() || hosted_.is_stalled()) return;
  try {
    advance(0);
  } catch (const Error&) {
    return;  // The peers have been told, and the request that brought the input is not at fault.
  }
  hosted_.trim_history();
  hosted_.update_stall();
  if (hosted_.is_stalled()) return;
  if (client != nullptr) match_->send_messages(*client);
  hosted_.subscribers().send_match_news(match_->take_news());
}

}  // namespace reprise
