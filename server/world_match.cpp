// How a HostedWorld starts, drives and ends its match.

#include <utility>

#include "hosted_world.hpp"

namespace reprise {

HostedMatch& HostedWorld::match() {
  if (!match_) throw Error(ErrorCode::NotFound, "", "the world has no match");
  return *match_;
}

void HostedWorld::require_no_match() const {
  if (match_) throw Error(ErrorCode::InUse, "", "the world has a match; end it first");
}

void HostedWorld::adopt_match(const protocol::StartMatchT& request) {
  match_ = std::make_unique<HostedMatch>(
      context_, name_, world_, audience_, request,
      [this](const std::string& report) { announce(protocol::NoticeKind::Desync, report); });
}

void HostedWorld::start_match(const protocol::StartMatch& request) {
  require_no_match();
  require_unstalled();
  std::unique_ptr<protocol::StartMatchT> asked(request.UnPack());
  // Stated, so that a server which starts again with other flags does not play another game.
  asked->with_rules = asked->with_rules.value_or(static_cast<bool>(context_.options.rules));
  adopt_match(*asked);
  try {
    store_.amend([&](protocol::WorldFileT& file) { file.match = std::move(asked); });
  } catch (const Error&) {
    finish_match();
    throw;
  }
  store_.flush();
  update_stall();
}

void HostedWorld::end_match() {
  match();
  store_.amend([](protocol::WorldFileT& file) { file.match.reset(); });
  finish_match();
  settle_commands();
}

void HostedWorld::finish_match() {
  try {
    match_->finish();
    tell_of_match();
    match_.reset();
  } catch (const std::exception&) {
    context_.options.log(LogLevel::Warning, "tick_failed",
                         {{"world", name_}, {"cause", current_error(context_.options.log).what()}});
    // The ticks in prediction cannot be redone, so the match ends where it is confirmed.
    match_.reset();
    rewind(world_.confirmed_tick());
    world_.set_history({});
    adopt_history();
  }
  // The owner's last commands have been confirmed without a tick.
  audience_.note_replacement();
}

void HostedWorld::tell_of_match() {
  update_stall();
  if (stall_) return;
  match_->send_messages();
  audience_.send_match_news(match_->take_news());
}

void HostedWorld::catch_up_match(const Outbox* client) {
  if (is_in_real_time() || step_job_ || stall_) return;
  match_->advance(0);
  update_stall();
  if (stall_) return;
  if (client != nullptr) match_->send_messages(*client);
  audience_.send_match_news(match_->take_news());
}

}  // namespace reprise
