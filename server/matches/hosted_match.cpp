#include "matches/hosted_match.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// A budget that is being used up holds less than it earns in this time. With the default limits, a
/// player's one connection cannot bring its pass that low.
constexpr std::chrono::milliseconds nearly_spent_time{100};

Match start_match(World& world, const protocol::StartMatchT& request, bool starts_game, Rules rules,
                  const ServerOptions& options) {
  const protocol::MatchSettingsT settings = hosted_match_settings(request, options.limits);
  std::optional<protocol::StartGameT> start;
  if (starts_game) {
    start.emplace().parameters = request.parameters;
    start->seed = request.seed;
  }
  return Match(world, settings, std::move(rules), start);
}

std::string report_text(const DesyncReport& report) {
  std::string text = printable(describe(report)) + "\n\n";
  const auto add_side = [&](const char* side, std::uint64_t hash, std::uint64_t digest) {
    text.append(side).append(" at tick " + std::to_string(report.tick));
    text.append(": hash " + format_hash(hash)).append(", digest " + format_hash(digest) + "\n");
  };
  add_side("host", report.host_hash, report.host_digest);
  add_side("peer", report.peer_hash, report.peer_digest);
  if (report.peer_state.empty()) return text;
  text += "\n" + std::to_string(report.comparison.total) + " fields differ at tick " +
          std::to_string(report.state_tick) + ". A is the host, and B the peer.\n";
  for (const auto& difference : report.comparison.differences) {
    text += printable(describe(difference)) + "\n";
  }
  return text;
}

}  // namespace

protocol::MatchSettingsT hosted_match_settings(const protocol::StartMatchT& request,
                                               const ServerLimits& allowed) {
  protocol::MatchSettingsT settings;
  if (request.settings) settings = *request.settings;
  if (settings.history_ticks > allowed.history_ticks) {
    throw Error(ErrorCode::LimitExceeded, "settings.history_ticks",
                "this server keeps at most " + std::to_string(allowed.history_ticks));
  }
  settings.max_lead_ticks = std::min(settings.max_lead_ticks, allowed.input_lead_ticks);
  settings.max_scheduled_batches =
      std::min(settings.max_scheduled_batches, allowed.queued_commands);
  return settings;
}

HostedMatch::HostedMatch(HostedWorld& hosted, const protocol::StartMatchT& request,
                         bool starts_game, Rules rules, DesyncFileWriter write_file)
    : hosted_(hosted),
      context_(hosted.context()),
      write_file_(std::move(write_file)),
      match_(start_match(hosted.world_for_driver(), request, starts_game, std::move(rules),
                         context_.options)) {}

protocol::MatchInfoT HostedMatch::info() const {
  const MatchStatistics totals = match_.statistics();
  protocol::MatchInfoT info;
  for (const protocol::PlayerT& player : match_.world().players())
    info.players.push_back(player.id);
  info.peers = static_cast<std::uint32_t>(peers_.size());
  info.rollbacks = totals.rollbacks;
  info.deepest_rollback_ticks = totals.deepest_rollback_ticks;
  info.substituted_inputs = totals.substituted_inputs;
  info.checks_compared = totals.checks_compared;
  info.desyncs = totals.desyncs;
  info.rollback_body_ticks = totals.redo.body_ticks;
  info.reused_body_ticks = totals.redo.reused_body_ticks;
  return info;
}

protocol::MatchWelcomeT HostedMatch::connect(const std::shared_ptr<Outbox>& client,
                                             std::uint64_t id, Id player,
                                             std::span<const std::uint64_t> known_geometry) {
  protocol::MatchWelcomeT welcome = match_.connect(player, known_geometry);
  disconnect(*client);
  remove_dropped_peers();
  peers_.push_back({client, id, welcome.peer, player});
  hosted_.subscribers().listen(client, id);
  return welcome;
}

void HostedMatch::disconnect(const Outbox& client) {
  hosted_.subscribers().stop_listening(client);
  std::erase_if(peers_, [&](const Peer& peer) {
    if (peer.client.get() == &client) match_.disconnect(peer.number);
    return peer.client.get() == &client;
  });
  report_desyncs();
}

void HostedMatch::dismiss_peers(const char* reason) {
  for (const Peer& peer : std::exchange(peers_, {})) {
    match_.disconnect(peer.number);
    notify_removed(peer, reason);
  }
}

std::uint64_t HostedMatch::peer_of(const Outbox& client) const {
  for (const Peer& peer : peers_) {
    if (peer.client.get() == &client && match_.is_connected(peer.number)) return peer.number;
  }
  throw Error(ErrorCode::NotFound, "", "this connection is not in the match: join it");
}

Id HostedMatch::player_of(const Outbox& client) const {
  const auto found =
      std::ranges::find_if(peers_, [&](const Peer& peer) { return peer.client.get() == &client; });
  return found == peers_.end() ? 0 : found->player;
}

std::set<Id> HostedMatch::connected_players() const {
  std::set<Id> players;
  for (const Peer& peer : peers_) {
    if (peer.player != 0) players.insert(peer.player);
  }
  return players;
}

void HostedMatch::notify_removed(const Peer& peer, const char* reason,
                                 const protocol::WorldInfoT* info) {
  hosted_.subscribers().stop_listening(*peer.client);
  protocol::NoticeT notice;
  notice.kind = protocol::NoticeKind::Ended;
  notice.message = reason;
  if (info != nullptr) notice.info = std::make_unique<protocol::WorldInfoT>(*info);
  peer.client->push(reply_frame(peer.request_id, notice));
}

void HostedMatch::remove_dropped_peers() {
  std::erase_if(peers_, [&](const Peer& peer) {
    if (match_.is_connected(peer.number)) return false;
    notify_removed(peer, "the player has joined again elsewhere, or this peer fell too far behind");
    return true;
  });
}

void HostedMatch::stop_waiting_for_throttled_players() {
  if (match_.settings().deadline_ticks == 0) return;
  std::erase_if(player_budgets_,
                [&](const auto& entry) { return !match_.has_player(entry.first); });
  for (const auto& [player, budget] : player_budgets_) {
    if (budget->work.ready_at() < context_.executor.now() - nearly_spent_time) continue;
    while (match_.ticks_ahead(player) <= 0) {
      if (!match_.add_input(player, match_.next_input_tick(player), {})) break;
    }
  }
}

bool HostedMatch::advance(std::uint32_t ticks) {
  const MatchUpdate& update = match_.advance(ticks);
  add_to_news(update);
  remove_dropped_peers();
  report_desyncs();
  return update.ticks > 0;
}

void HostedMatch::finish(Farewell farewell) {
  std::vector<Peer> peers = std::exchange(peers_, {});
  for (const Peer& peer : peers) match_.disconnect(peer.number);
  if (farewell == Farewell::LeaveToWorld) peers.clear();
  for (const Peer& peer : peers) hosted_.subscribers().stop_listening(*peer.client);
  const auto notify_all = [&](const char* reason, const protocol::WorldInfoT* info) {
    for (const Peer& peer : peers) notify_removed(peer, reason, info);
  };
  try {
    report_desyncs();
    add_to_news(match_.finish());
    if (match_.result()) hosted_.store().flush();
  } catch (const std::exception&) {
    notify_all("the match has ended", nullptr);
    throw;
  }
  if (hosted_.result() == nullptr) return notify_all("the match has ended", nullptr);
  const protocol::WorldInfoT info = hosted_.publish();
  notify_all("the game is finished", &info);
}

void HostedMatch::add_to_news(const MatchUpdate& update) {
  if (update.rollback_ticks > 0) context_.metrics.rollback_depth_ticks.add(update.rollback_ticks);
  news_.rollback_ticks += update.rollback_ticks;
  for (const MatchEvent& event : update.events) {
    auto& notice = *news_.events.emplace_back(std::make_unique<protocol::EventNoticeT>());
    notice.key = event.key;
    notice.status = event.status;
    notice.event = std::make_unique<protocol::EventT>(event.event);
  }
  for (const protocol::RefusedBatchT& batch : update.refused) {
    auto& copy = *news_.refused.emplace_back(std::make_unique<protocol::RefusedBatchT>(batch));
    copy.message = printable(batch.message);
  }
}

protocol::MatchNewsT HostedMatch::take_news() {
  news_.tick = match_.world().tick();
  news_.confirmed_tick = match_.world().confirmed_tick();
  return std::exchange(news_, {});
}

void HostedMatch::send_to(const Peer& peer) {
  if (peer.client->is_congested() || !match_.is_connected(peer.number)) return;
  protocol::MatchMessagesT push;
  for (Bytes& bytes : match_.messages_for(peer.number)) {
    push.messages.emplace_back(std::make_unique<protocol::MatchMessageT>())->bytes =
        std::move(bytes);
  }
  peer.client->push(reply_frame(peer.request_id, push));
}

void HostedMatch::send_messages() {
  for (const Peer& peer : peers_) {
    ClientBudget& budget = peer.client->budget();
    if (budget.is_guest() && budget.ready_at() > context_.executor.now()) continue;
    const WorkMeter meter(context_.executor, budget);
    send_to(peer);
  }
}

void HostedMatch::send_messages(const Outbox& client) {
  for (const Peer& peer : peers_) {
    if (peer.client.get() == &client) send_to(peer);
  }
}

void HostedMatch::report_desyncs() {
  const std::uint64_t desyncs = match_.statistics().desyncs;
  context_.metrics.desyncs += desyncs - std::exchange(counted_desyncs_, desyncs);
  for (DesyncReport& report : match_.take_desync_reports()) {
    std::uint32_t& written = reports_written_[report.player];
    if (written == limits::max_desync_reports) continue;
    ++written;
    hosted_.send_notice(protocol::NoticeKind::Desync, describe(report));
    write_report(std::move(report));
  }
}

void HostedMatch::write_report(DesyncReport report) {
  const std::string stem = hosted_.name() + ".tick" + std::to_string(report.tick) + ".player" +
                           std::to_string(report.player) + ".peer" + std::to_string(report.peer);
  context_.options.log(
      LogLevel::Warning, "desync",
      {{"world", hosted_.name()}, {"report", stem + ".txt"}, {"cause", describe(report)}});
  std::string text = report_text(report);
  DesyncFiles files = {hosted_.name(),
                       report.player,
                       stem,
                       std::move(report.host_state),
                       std::move(report.peer_state),
                       std::move(text)};
  context_.executor.post_blocking(
      [&options = context_.options, write = write_file_, found = std::move(files)] {
        try {
          write(found, options.limits.desync_bytes);
        } catch (const Error& error) {
          options.log(LogLevel::Warning, "desync_not_written", {{"cause", error.what()}});
        }
      });
}

}  // namespace reprise
