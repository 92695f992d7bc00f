#include "matches/match_controller.hpp"

#include <algorithm>
#include <cmath>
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

void name_rules(protocol::WorldFileT& file, const RulesCatalog::Entry& rules) {
  file.rules = rules ? std::make_unique<protocol::RulesIdentityT>(rules->identity) : nullptr;
}

}  // namespace

MatchController::MatchController(HostedWorld& hosted, MatchServices services)
    : hosted_(hosted), services_(std::move(services)) {
  if (hosted.store().file().match) place_ = services_.places.take_anyway();
}

bool MatchController::is_over() const {
  if (match_->match().result()) return true;
  const auto& life = hosted_.store().file().life;
  if (!life || life->time_limit_s <= 0) return false;
  const double ticks = std::max(1.0, std::round(life->time_limit_s * hosted_.tick_rate()));
  return static_cast<double>(hosted_.world().tick() - life->first_tick) >= ticks;
}

HostedMatch& MatchController::get() {
  hosted_.require_not_held();
  if (!match_) throw Error(ErrorCode::NotFound, "", "the world has no match");
  return *match_;
}

void MatchController::require_none() const {
  if (match_) throw Error(ErrorCode::InUse, "", "the world has a match; end it first");
}

void MatchController::require_rules(const protocol::RulesIdentityT& predicted) const {
  // Only the server knows the file of rules that declare nothing.
  if (!predicted.declared || (rules_ && !rules_->identity.declared)) return;
  if (rules_ && is_same_rules(rules_->identity, predicted)) return;
  throw Error(ErrorCode::VersionMismatch, "rules",
              "the match runs " +
                  (rules_ ? "the rules " + cite_rules(rules_->identity) : "no rules") +
                  ", and this client has " + cite_rules(predicted));
}

RulesCatalog::Entry MatchController::rules_for_new(const protocol::StartMatchT& request) const {
  const bool is_named = !request.rules.empty() || !request.rules_version.empty();
  if (!request.with_rules.value_or(is_named || !services_.rules.empty())) {
    if (is_named)
      throw Error(ErrorCode::InvalidValue, "rules", "is given, but with_rules is false");
    return nullptr;
  }
  if (!is_named && services_.rules.empty())
    throw Error(ErrorCode::NotFound, "with_rules", "the server was started without rules");
  return services_.rules.choose(request.rules, request.rules_version);
}

RulesCatalog::Entry MatchController::rules_of_file() const {
  const protocol::WorldFileT& file = hosted_.store().file();
  if (file.rules) return services_.rules.require(*file.rules);
  // A file of release 0.1.0 says only whether there are rules.
  return rules_for_new(*file.match);
}

void MatchController::begin(const protocol::StartMatchT& request, RulesCatalog::Entry rules,
                            bool starts_game) {
  match_ = std::make_unique<HostedMatch>(
      hosted_, request, starts_game,
      rules ? guard_rules(hosted_.context(), hosted_.name(), rules, services_.hooks) : Rules(),
      services_.write_desync_file);
  rules_ = std::move(rules);
  hosted_.set_driver(this);
  // A match without rules says so, or its inputs would be taken for a sign of them.
  hosted_.store().note_rules(hosted_.world().confirmed_tick(),
                             rules_ ? &rules_->identity : nullptr);
}

void MatchController::resume() {
  if (!hosted_.store().file().match) return;
  const RulesCatalog::Entry rules = rules_of_file();
  if (rules && !hosted_.store().file().rules) {
    hosted_.store().update_file_or_warn(
        [&](protocol::WorldFileT& file) { name_rules(file, rules); });
  }
  const protocol::StartMatchT& request = *hosted_.store().file().match;
  // A power cut may keep the world's file, and take the game's start from the end of the recording.
  const GameInfo& game = hosted_.world().game();
  begin(request, rules,
        game.seed == 0 && game.parameters.empty() && !game.result &&
            (request.seed.value_or(0) != 0 || !request.parameters.empty()));
}

void MatchController::start_playback(const protocol::StartMatchT& request, Rules stand_in) {
  match_ = std::make_unique<HostedMatch>(hosted_, request, false, std::move(stand_in),
                                         services_.write_desync_file);
  if (const auto& named = hosted_.store().file().rules)
    rules_ = std::make_shared<const LoadedRules>(LoadedRules{*named, {}, {}});
  hosted_.set_driver(this);
}

void MatchController::check_resumable() const {
  const auto& request = hosted_.store().file().match;
  if (!request) return;
  rules_of_file();
  hosted_match_settings(*request, hosted_.context().options.limits);
}

void MatchController::replace_rules(std::string_view name, std::string_view version) {
  const auto& own = hosted_.store().file().rules;
  if (!hosted_.store().file().match)
    throw Error(ErrorCode::NotFound, "rules", "the world has no match");
  const RulesCatalog::Entry rules =
      services_.rules.choose(name.empty() && own ? own->name : name, version);
  hosted_.store().update_file([&](protocol::WorldFileT& file) { name_rules(file, rules); });
}

void MatchController::start(protocol::StartMatchT request) {
  require_none();
  hosted_.require_changeable();
  const RulesCatalog::Entry rules = rules_for_new(request);
  MatchPlaces::Place place = services_.places.take();
  // The file states this, so that a server which restarts with other flags plays the same game.
  request.with_rules = rules != nullptr;
  const GameInfo& game = hosted_.world().game();
  // Rules that declare nothing may be older than seeds, and their matches stay repeatable.
  const bool declares =
      rules && rules->identity.declared && find_revision(hosted_.world().revision())->games;
  if (declares && !request.seed && (game.seed == 0 || game.result)) request.seed = random_seed();
  begin(request, rules, declares || request.seed || !request.parameters.empty() || game.result);
  // The file must not name a match whose game the recording has not started.
  hosted_.store().flush();
  try {
    hosted_.store().update_file([&](protocol::WorldFileT& file) {
      file.match = std::make_unique<protocol::StartMatchT>(request);
      name_rules(file, rules);
    });
  } catch (const Error&) {
    finish();
    throw;
  }
  place_ = std::move(place);
  hosted_.update_stall();
}

void MatchController::end() {
  if (!hosted_.store().file().match) throw Error(ErrorCode::NotFound, "", "the world has no match");
  hosted_.update_file_in_any_case([](protocol::WorldFileT& file) {
    file.match.reset();
    file.rules.reset();
    file.match_id.clear();
    file.move.reset();
  });
  give_up_place();
  if (!match_) return hosted_.store().note_rules(hosted_.world().tick(), nullptr);
  finish();
  hosted_.flush_commands();
}

void MatchController::finish(Farewell farewell) {
  const bool had_rules = rules_ != nullptr;
  try {
    match_->finish(farewell);
    notify_clients();
    hosted_.keep_match_info(match_->info());
    discard_match();
  } catch (const std::exception&) {
    const Log& log = hosted_.context().options.log;
    log(LogLevel::Warning, "tick_failed",
        {{"world", hosted_.name()}, {"cause", current_error(log).what()}});
    // The predicted ticks cannot be redone, so the match ends at its confirmed tick.
    abandon();
  }
  if (had_rules) hosted_.store().note_rules(hosted_.world().tick(), nullptr);
  // The owner's last commands have been confirmed without a tick.
  hosted_.subscribers().on_world_replaced();
  if (hosted_.result() != nullptr)
    hosted_.send_notice(protocol::NoticeKind::Finished, "the game is finished");
}

void MatchController::abandon() {
  discard_match();
  hosted_.rewind(hosted_.world().confirmed_tick());
  hosted_.world_for_driver().set_history({});
  hosted_.configure_history();
}

void MatchController::end_if_over() {
  if (!match_ || !is_over() || ending_deadline_) return;
  const Time now = hosted_.context().executor.now();
  ending_deadline_ = now + std::chrono::milliseconds(limits::max_match_ending_ms);
  ending_alarm_.ring_by(now);
}

bool MatchController::has_peers_to_wait_for() const {
  const Match& match = match_->match();
  if (match.result()) return !match.peers_have_result();
  // At the time limit, the inputs of the last ticks are still on their way.
  return match.world().confirmed_tick() < match.world().tick() &&
         !match_->connected_players().empty();
}

void MatchController::end_or_wait_for_peers() {
  if (!ending_deadline_) return;
  const Time now = hosted_.context().executor.now();
  hosted_.update_stall();
  if (hosted_.is_stalled()) {
    // The peers hear of no tick until it is written, so their time has not begun.
    ending_deadline_ = now + std::chrono::milliseconds(limits::max_match_ending_ms);
  } else if (now < *ending_deadline_ && has_peers_to_wait_for()) {
    if (match_->match().result() || take_inputs()) match_->send_messages();
  } else {
    services_.on_over();
    hosted_.publish();
    return;
  }
  ending_alarm_.ring_by(now + ending_resend_time);
}

void MatchController::discard_match() {
  hosted_.set_driver(nullptr);
  match_.reset();
  rules_.reset();
  wait_.cancel();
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
  if (rules_) info.match->rules = std::make_unique<protocol::RulesIdentityT>(rules_->identity);
  info.match->awaited_players.assign(wait_.awaited().begin(), wait_.awaited().end());
}

void MatchController::notify_clients() {
  hosted_.update_stall();
  if (hosted_.is_stalled()) return;
  match_->send_messages();
  hosted_.subscribers().send_match_news(match_->take_news());
}

bool MatchController::take_inputs() {
  try {
    advance(0);
  } catch (const Error&) {
    return false;  // The peers have been told, and whoever brought the input is not at fault.
  }
  hosted_.trim_history();
  hosted_.update_stall();
  return !hosted_.is_stalled();
}

void MatchController::catch_up(const Outbox* client) {
  if (hosted_.clock().is_ticking() || hosted_.is_stalled() || !take_inputs()) return;
  if (client != nullptr) match_->send_messages(*client);
  hosted_.subscribers().send_match_news(match_->take_news());
}

}  // namespace reprise
