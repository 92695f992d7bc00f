#include "match_joining.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::detail {
namespace {

using std::chrono::milliseconds;

/// The longest wait within one such attempt. It is more than a server holds a request back while a
/// match arrives.
constexpr milliseconds max_follow_attempt_time{2 * limits::max_move_request_ms};
/// The pause between two attempts doubles from the first of these to the second.
constexpr milliseconds first_follow_pause{10}, longest_follow_pause{250};

std::string cite_identity(const protocol::RulesIdentityT& rules) {
  return excerpt(rules.name) + (rules.version.empty() ? "" : " version " + excerpt(rules.version));
}

JoinedMatch join_once(const JoinPlan& plan, milliseconds timeout) {
  ClientOptions options = plan.connection;
  options.timeout = timeout;
  Client client(plan.address, options);
  const auto request = client.send(plan.world, plan.request);
  protocol::MatchWelcomeT welcome = client.receive(request);
  require_same_rules(plan.request, welcome);
  client.set_timeout(plan.connection.timeout);
  return {plan.address, std::move(client), request, std::move(welcome)};
}

/// `moves` counts those that have led to the plan's address.
JoinedMatch join_after_moves(JoinPlan plan, std::uint32_t moves,
                             const std::atomic<bool>& is_stopped) {
  const milliseconds timeout = plan.connection.timeout;
  const auto deadline =
      std::chrono::steady_clock::now() + std::min(timeout, milliseconds(limits::max_follow_ms));
  for (milliseconds pause = first_follow_pause; !is_stopped;) {
    try {
      return join_once(plan, moves == 0 ? timeout : std::min(timeout, max_follow_attempt_time));
    } catch (const MovedMatch& moved) {
      if (++moves > limits::max_followed_moves) {
        throw Error(ErrorCode::LimitExceeded, "",
                    "the match was not found after " + std::to_string(limits::max_followed_moves) +
                        " moves; it is now said to be at " + moved.moved_to());
      }
      plan.address = address_after_move(plan.address, moved.moved_to());
    } catch (const Error& refusal) {
      if (moves == 0 || !is_passing(refusal) || std::chrono::steady_clock::now() >= deadline) throw;
      std::this_thread::sleep_for(pause);
      pause = std::min(2 * pause, longest_follow_pause);
    }
  }
  throw Error(ErrorCode::Cancelled, "", "the client no longer follows the match");
}

}  // namespace

protocol::JoinMatchT join_request(const MatchClientOptions& options, std::optional<Id> player) {
  protocol::JoinMatchT request;
  request.player = player;
  request.known_geometry = options.geometry.hashes();
  if (const RulesInfo* declared = rules_info(options.session.rules)) {
    request.rules = std::make_unique<protocol::RulesIdentityT>();
    request.rules->name = declared->name;
    request.rules->version = declared->version;
  }
  return request;
}

void require_same_rules(const protocol::JoinMatchT& request,
                        const protocol::MatchWelcomeT& welcome) {
  const auto &own = request.rules, &hosted = welcome.rules;
  if (!own || !hosted || !hosted->declared) return;
  if (own->name == hosted->name && own->version == hosted->version) return;
  throw Error(ErrorCode::VersionMismatch, "join_match.rules",
              "the match runs the rules " + cite_identity(*hosted) + ", and this client has " +
                  cite_identity(*own));
}

bool is_passing(const Error& refusal) {
  const ErrorCode code = refusal.code();
  return code == ErrorCode::InUse || code == ErrorCode::Io || code == ErrorCode::LimitExceeded;
}

std::string address_after_move(std::string_view from, std::string_view moved_to) {
  const bool is_unix = moved_to.starts_with("unix:");
  if (is_unix && from.starts_with("unix:")) return std::string(moved_to);
  const std::size_t mark = moved_to.find("://");
  const std::string_view scheme = mark == std::string_view::npos ? "" : moved_to.substr(0, mark);
  std::string_view server = moved_to.substr(scheme.empty() ? 0 : mark + 3);
  if (server.ends_with('/')) server.remove_suffix(1);
  const bool is_url = scheme == "ws" || scheme == "wss";
  // A server elsewhere must not send the token to a socket of this machine.
  if (is_unix || server.find('/') != std::string_view::npos ||
      !(is_url || scheme == "tls" || mark == std::string_view::npos)) {
    throw Error(ErrorCode::InvalidValue, "moved_to",
                "the match has moved to " + excerpt(moved_to) + ", which this client cannot reach");
  }
  const bool uses_tls = from.starts_with("tls://") || scheme == "tls" || scheme == "wss";
  std::string address = (uses_tls ? "tls://" : "") + std::string(server);
  // The port that serves WebSocket serves plain frames too.
  if (is_url && (server.ends_with(']') || server.find(':') == std::string_view::npos))
    address += scheme == "wss" ? ":443" : ":80";
  return address;
}

JoinedMatch join_match(JoinPlan plan) { return join_after_moves(std::move(plan), 0, false); }

BackgroundJoin::BackgroundJoin(JoinPlan plan)
    : outcome_(std::async(std::launch::async, join_after_moves, std::move(plan), 1U,
                          std::cref(is_stopped_))) {}

}  // namespace reprise::detail
