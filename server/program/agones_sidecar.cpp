#include "program/agones_sidecar.hpp"

#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

#include "platform/command_line.hpp"
#include "platform/network/http_client.hpp"
#include "platform/process.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

constexpr const char* counter_path = "/v1beta1/counters/matches";
/// The sidecar answers from its memory, and the last call must fit in the time to stop.
constexpr std::chrono::seconds sidecar_call_time{1};
constexpr std::chrono::minutes sidecar_start_time{2};
constexpr std::chrono::milliseconds sidecar_retry_time{100};

std::uint16_t parse_sidecar_port(const char* field, const std::string& text) {
  return static_cast<std::uint16_t>(
      parse_count(field, text, 1, std::numeric_limits<std::uint16_t>::max()));
}

/// Returns a member of an object, or null. Agones may leave out whatever has its default value.
const nlohmann::json& member_of(const nlohmann::json& object, const char* key) {
  static const nlohmann::json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

/// Returns a string or a number as text, since a 64-bit number may come as either.
std::string text_in(const nlohmann::json& object, const char* key, const char* otherwise = "") {
  const nlohmann::json& value = member_of(object, key);
  if (value.is_string()) return value.get<std::string>();
  return value.is_number() ? value.dump() : otherwise;
}

nlohmann::json parse_sidecar_answer(const char* path, const std::string& body) {
  nlohmann::json answer = nlohmann::json::parse(body, nullptr, false);
  if (!answer.is_object()) throw Error(ErrorCode::Malformed, path, "the answer is no JSON object");
  return answer;
}

}  // namespace

AgonesSidecar::AgonesSidecar() {
  constexpr const char* variable = "AGONES_SDK_HTTP_PORT";
  const std::string port(environment_variable(variable));
  if (port.empty()) {
    throw Error(ErrorCode::NotFound, "--agones",
                "needs AGONES_SDK_HTTP_PORT, which Agones sets in the pod of a GameServer");
  }
  port_ = parse_sidecar_port(variable, port);
}

std::string AgonesSidecar::call(const char* method, const char* path, std::string body) const {
  HttpClientAnswer answer =
      send_http_request({.method = method,
                         .url = {.address = {"127.0.0.1", port_}, .target = path},
                         .headers = {{"Content-Type", "application/json"}},
                         .body = std::move(body),
                         .timeout = sidecar_call_time,
                         .ca_file = {}});
  if (answer.status != 200) {
    const std::string cause =
        text_in(nlohmann::json::parse(answer.body, nullptr, false), "message");
    throw Error(ErrorCode::Io, path,
                fmt::format("the sidecar answers {}: {}", answer.status,
                            excerpt(cause.empty() ? answer.body : cause)));
  }
  return std::move(answer.body);
}

GameServer AgonesSidecar::read_game_server() const {
  constexpr const char* path = "/gameserver";
  const nlohmann::json answer = parse_sidecar_answer(path, call("GET", path, ""));
  const nlohmann::json& status = member_of(answer, "status");
  const nlohmann::json& metadata = member_of(answer, "object_meta");
  GameServer server;
  server.state = text_in(status, "state");
  server.address.host = text_in(status, "address");
  for (const nlohmann::json& port : member_of(status, "ports")) {
    if (server.address.port == 0 || text_in(port, "name") == "reprise")
      server.address.port = parse_sidecar_port("status.ports", text_in(port, "port"));
  }
  for (const nlohmann::json& address : member_of(status, "addresses")) {
    if (server.pod_host.empty() && text_in(address, "type") == "PodIP")
      server.pod_host = text_in(address, "address");
  }
  server.last_allocated = text_in(member_of(metadata, "annotations"), "agones.dev/last-allocated");
  server.has_drain_label = text_in(member_of(metadata, "labels"), "reprise-drain") == "true";
  return server;
}

MatchCounter AgonesSidecar::read_counter() const {
  const nlohmann::json answer = parse_sidecar_answer(counter_path, call("GET", counter_path, ""));
  const auto number = [&](const char* key) {
    return static_cast<std::int64_t>(
        parse_count(key, text_in(answer, key, "0"), 0, std::numeric_limits<std::int64_t>::max()));
  };
  return {number("count"), number("capacity")};
}

void AgonesSidecar::set_counter(MatchCounter counter) const {
  call("PATCH", counter_path,
       fmt::format(R"({{"count": "{}", "capacity": "{}"}})", counter.count, counter.capacity));
}

void AgonesSidecar::add_to_counter(std::int64_t amount) const {
  call("PATCH", counter_path, fmt::format(R"({{"countDiff": "{}"}})", amount));
}

std::optional<GameServer> await_game_server(const Log& log) {
  const AgonesSidecar sidecar;
  catch_stop_signals();
  const auto deadline = std::chrono::steady_clock::now() + sidecar_start_time;
  for (std::string logged; !stop_requested(); std::this_thread::sleep_for(sidecar_retry_time)) {
    std::string reason = "the GameServer has no address yet";
    try {
      GameServer server = sidecar.read_game_server();
      if (!server.address.host.empty()) return server;
    } catch (const Error& error) {
      reason = error.what();
    }
    if (std::chrono::steady_clock::now() > deadline)
      throw Error(ErrorCode::Io, "--agones", "gave up waiting for the sidecar: " + reason);
    if (std::exchange(logged, reason) != reason)
      log(LogLevel::Info, "agones_awaited", {{"reason", reason}});
  }
  return std::nullopt;
}

void take_addresses(const GameServer& game_server, std::uint16_t port, FleetOptions& fleet) {
  Address outside = game_server.address;
  if (outside.port == 0) outside.port = port;
  if (fleet.client_address.empty()) fleet.client_address = format_address(outside);
  // `--advertise` may name a proxy for the whole fleet, so the node is the better second choice.
  if (fleet.server_address.empty()) {
    fleet.server_address = format_address(
        game_server.pod_host.empty() ? outside : Address{game_server.pod_host, port});
  }
}

}  // namespace reprise
