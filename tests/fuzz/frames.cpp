// What a client sends after its Hello. The first byte chooses its role, whether the world has a
// match, and whether the rest is a stream of frames or one frame whose prefix is put right.

#include <optional>
#include <string>

#include "harness.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"
#include "server/support/fake_executor.hpp"
#include "sessions/session.hpp"
#include "support/fake_disk.hpp"

namespace reprise::fuzz {
namespace {

constexpr std::uint8_t as_spectator = 1;
constexpr std::uint8_t in_match = 2;
constexpr std::uint8_t as_stream = 4;

Bytes frame(const std::string& operation, const char* world = "w") {
  return from_json<protocol::Request>(R"({"id": 2, "world": ")" + std::string(world) + R"(", )" +
                                      operation + "}");
}

class FuzzedClient {
 public:
  FuzzedClient(Host& host, FakeExecutor& executor, const std::string& role)
      : executor_(executor), session_(host, [] {}) {
    session_.receive(connection_magic);
    send(frame(R"("hello": {"protocol_version": )" + std::to_string(protocol_version) +
               R"(, "role": ")" + role + R"("})"));
  }

  /// A request may ask for hours of ticks, so the workers get a few slices only.
  void send(std::span<const std::uint8_t> bytes) {
    session_.receive(bytes);
    for (int slice = 0; slice < 30 && session_.run() == Session::Need::Worker; ++slice) {
      executor_.run_one();
    }
    read();
  }

  void leave() {
    session_.end_of_input();
    for (int slice = 0; session_.run() != Session::Need::Nothing; ++slice) {
      require(slice < 1000, "a session ends soon after its client has left");
      executor_.run_one();
    }
    read();
  }

  /// From the last WorldState.
  std::optional<std::uint64_t> digest;

 private:
  void read() {
    while (session_.has_output()) reader_.append(session_.take_output());
    while (const auto bytes = reader_.next(limits::max_frame_bytes)) {
      const auto& reply = check_message<protocol::Reply>(*bytes);
      if (const auto* failure = reply.outcome_as_Failure()) {
        require(failure->code() != ErrorCode::Internal, failure->message()->string_view());
      }
      if (const auto* state = reply.outcome_as_WorldState()) digest = state->digest();
    }
  }

  FakeExecutor& executor_;
  Session session_;
  FrameReader reader_;
};

}  // namespace

std::vector<Bytes> seed_inputs() {
  const std::string spawn = R"("commands": [{"create_body": {"id": 9}}])";
  const std::vector<std::string> operations = {
      R"("step": {"ticks": 2, "expected_tick": 3, "progress_ms": 1, "at_tick": 2, )" + spawn +
          R"(, "queries": [{"cast_ray": {"origin": [0, 9, 0], "translation": [0, -9, 0]}}]})",
      R"("read_state": {"bodies": [1], "at_tick": 1})",
      R"("fork_world": {"name": "f", "recording": "f", "at_tick": 2})",
      R"("set_clock": {"mode": "real_time", "speed": 2})",
      R"("subscribe": {"every": 2, "bodies": [1, 2], "with_tick_hashes": true})",
      R"("save_snapshot": {"name": "t"})",
      R"("load_snapshot": {"stored_snapshot": {"name": "s"}, "recording": "q"})",
      R"("invite": {"role": "player", "player": 1})",
      R"("set_history": {"ticks": 2, "confirm_on_request": true})",
      R"("save_state": {"name": "a"})",
      R"("start_match": {"settings": {"deadline_ticks": 2}})",
      R"("exchange": {"messages": [{"bytes": [1, 0, 0, 0, 0, 0, 0, 0]}]})",
      R"("send_input": {"player": 1, "tick": 3, "held": [1], "once": [2]})",
      R"("schedule": {"tick": 4, )" + spawn + "}"};

  std::vector<Bytes> inputs;
  Bytes stream = {as_stream};
  const auto add = [&](const Bytes& request) {
    for (const int mode : {0, +as_spectator, +in_match}) {
      Bytes& input = inputs.emplace_back(1, static_cast<std::uint8_t>(mode));
      input.insert(input.end(), request.begin(), request.end());
    }
  };
  for (const std::string& operation : operations) {
    const Bytes request = frame(operation);
    add(request);
    stream.insert(stream.end(), request.begin(), request.end());
  }
  add(frame(R"("create_world": {"scene_json": {"text": "{}"}, "recording": "n"})", "new"));
  for (const protocol::Operation operation : protocol::EnumValuesOperation()) {
    if (operation == protocol::Operation::NONE) continue;
    add(frame('"' + enum_name(operation, protocol::EnumNameOperation) + R"(": {})"));
  }
  inputs.push_back(stream);
  return inputs;
}

void try_input(std::span<const std::uint8_t> input) {
  if (input.empty()) return;
  static const std::vector<Bytes> set_up = {
      frame(R"("create_world": {"recording": "r", "scene": {"bodies": [
        {"id": 1, "type": "static", "shapes": [{"box": {"half_extents": [5, 0.5, 5]}}]},
        {"id": 2, "position": [0, 1, 0], "shapes": [{"sphere": {"radius": 0.5}}]}]}})"),
      frame(R"("set_history": {"ticks": 4})"), frame(R"("save_snapshot": {"name": "s"})"),
      frame(R"("step": {"ticks": 3})")};
  static const Bytes read_digest = frame(R"("read_state": {"with_digest": true})");
  const bool is_spectator = (input[0] & as_spectator) != 0;

  FakeDisk disk;
  FakeExecutor executor;
  executor.time_per_look = std::chrono::microseconds(200);
  const ServerOptions options{
      .data_folder = "data",
      .disk = &disk,
      .log = [](LogLevel, std::string_view event, std::initializer_list<LogField>) {
        require(event != "internal_error" && event != "world_not_recovered", event);
      }};
  {
    Host host(options, executor);
    FuzzedClient owner(host, executor, "owner");
    for (const Bytes& request : set_up) owner.send(request);
    if ((input[0] & in_match) != 0) owner.send(frame(R"("start_match": {})"));
    owner.send(read_digest);
    const std::uint64_t digest = owner.digest.value();

    FuzzedClient client(host, executor, is_spectator ? "spectator" : "owner");
    if ((input[0] & in_match) != 0) {
      client.send(frame(is_spectator ? R"("join_match": {})" : R"("join_match": {"player": 1})"));
    }
    const auto rest = input.subspan(1);
    client.send((input[0] & as_stream) != 0 ? Bytes(rest.begin(), rest.end())
                                            : with_true_size(rest));
    client.leave();

    owner.send(read_digest);
    require(!is_spectator || owner.digest == digest, "a spectator changes nothing");
    owner.send(frame(R"("step": {})"));
    owner.leave();
    executor.ready.clear();
    executor.timers.clear();
  }
  // As after a crash. The log requires that every recorded world comes back.
  Host restarted(options, executor);
  while (!restarted.is_ready()) executor.run_one();
  executor.ready.clear();
}

}  // namespace reprise::fuzz
