// The scenario that every client drives, in C++ over a socket. Usage: drive HOST:PORT
#include <cinttypes>
#include <cstdio>
#include <reprise/client.hpp>

namespace {

constexpr const char* bodies[] = {
    R"({"id": 1, "name": "floor", "type": "static", "position": [0, -0.5, 0],
        "shapes": [{"box": {"half_extents": [10, 0.5, 10]}}]})",
    R"({"id": 9007199254740991, "name": "ball", "position": [-0.0, 2, 0.1],
        "linear_velocity": [1, 0, -0.0],
        "shapes": [{"sphere": {"radius": 0.5}, "restitution": 0.5}]})",
    R"({"id": 3, "type": "static", "position": [-0.0, 5, -0.0],
        "shapes": [{"sphere": {"radius": 0.25}, "restitution": -0.0}]})",
    R"({"id": 2, "position": [0.3, 4, 0],
        "shapes": [{"capsule": {"radius": 0.25, "half_height": 0.5}}]})"};

void drive(reprise::Client& client) {
  const auto command = [&](const std::string& json) {
    client.step("cpp", R"({"ticks": 0, "commands": [)" + json + "]}");
  };
  const auto step = [&](std::uint32_t ticks) {
    reprise::protocol::StepT request;
    request.ticks = ticks;
    request.with_digest = true;
    const auto result = client.call("cpp", std::move(request));
    std::printf("%" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n", result.tick, result.hash,
                result.digest.value_or(0));
  };
  client.create_world("cpp", "{}", "cpp");
  step(0);
  for (const std::string body : bodies) command(R"({"create_body": )" + body + "}");
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 20)
      command(R"({"apply_impulse": {"body": 9007199254740991, "impulse": [0, 900, -0.0]}})");
    if (tick == 40) command(R"({"destroy_body": {"body": 2}})");
    step(1);
  }
  client.destroy_world("cpp");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    reprise::Client client(argc > 1 ? argv[1] : reprise::default_address);
    drive(client);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
