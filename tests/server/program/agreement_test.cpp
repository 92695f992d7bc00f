// One history, reached over the socket, by `reprise run` and by replay.

#include <random>

#include "reprise/client.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/trace.hpp"
#include "reprise/world.hpp"
#include "server/support/child_process.hpp"

namespace reprise {
namespace {

using Hashes = std::vector<std::uint64_t>;

constexpr std::uint32_t agreement_ticks = 70;

/// 400 bodies of every shape, some in jointed pairs, that fall on a mesh and on each other. A
/// script kicks, destroys and makes some.
std::string heap_scene() {
  std::mt19937_64 random(4);
  const auto spin = [&] { return format_number(static_cast<double>(random() % 1000) / 100 - 5); };
  const std::array<std::string, 4> shapes = {
      R"("sphere": {"radius": 0.3})", R"("box": {"half_extents": [0.3, 0.2, 0.25]})",
      R"("capsule": {"radius": 0.15, "half_height": 0.2})", R"("geometry": 2)"};
  const std::array<std::string, 2> hinges = {
      R"("revolute": {"limits": [-0.5, 0.5]})",
      R"("spherical": {"swing": [1, 0.5], "twist": [-1, 1]})"};
  std::ostringstream bodies;
  std::ostringstream joints;
  for (std::size_t i = 0; i < 400; ++i) {
    const auto place = [](std::size_t cell) { return static_cast<double>(cell) * 0.75; };
    bodies << R"({"id": )" << i + 2 << R"(, "position": [)" << place(i % 10) << ","
           << place(i / 100 + 1) << "," << place(i / 10 % 10) << R"(], "angular_velocity": [)"
           << spin() << "," << spin() << "," << spin() << R"(], "shapes": [{)"
           << shapes[random() % 4] << "}]},";
    if (i % 6 != 1) continue;
    joints
        << R"({"id": )" << i << R"(, "body_a": )" << i + 1 << R"(, "body_b": )" << i + 2
        << R"(, "frame_a": {"position": [0.375, 0, 0]}, "frame_b": {"position": [-0.375, 0, 0]},)"
        << hinges[random() % 2] << "},";
  }
  return R"({"geometry": [
      {"id": 1, "mesh": {"vertices": [[-20, 1, -20], [-20, 1, 30], [30, 1, 30], [30, 1, -20], [3, -0.2, 3]],
                         "triangles": [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]]}},
      {"id": 2, "hull": {"points": [[0.3, 0, 0], [-0.3, 0, 0.1], [0, 0.3, 0], [0, -0.2, 0.3], [0, -0.2, -0.3]]}}],
    "bodies": [)" +
         bodies.str() + R"({"id": 1, "type": "static", "shapes": [{"geometry": 1}]}],
    "joints": [)" +
         joints.str() + R"(],
    "script": [
      {"tick": 0, "set_velocity": {"body": 7, "linear": [-0.0, 2, 0]}},
      {"tick": 20, "apply_impulse": {"body": 50, "impulse": [300, 400, 0]}},
      {"tick": 20, "destroy_body": {"body": 3}},
      {"tick": 41, "create_body": {"id": 3, "position": [3, 4, 3], "shapes": [{"geometry": 2}]}}]})";
}

/// Starts from an empty world and sends all that the scene holds as commands, a tick at a time.
Hashes build_and_step(Client& client, const std::string& scene_json) {
  auto scene = parse_json<protocol::SceneT>(scene_json);
  client.call("built", parse_json<protocol::CreateWorldT>(R"({"recording": "built"})"));
  protocol::StepT build;
  build.ticks = 0;
  for (const auto& geometry : scene.geometry) add_command(build, std::move(*geometry));
  for (const auto& body : scene.bodies) add_command(build, std::move(*body));
  for (const auto& joint : scene.joints) add_command(build, std::move(*joint));

  Hashes hashes = {client.call("built", std::move(build)).hash};
  for (std::uint64_t tick = 0; tick < agreement_ticks; ++tick) {
    protocol::StepT step;
    for (const auto& entry : scene.script) {
      if (entry->tick == tick) step.commands.push_back(std::move(entry->command));
    }
    add_query(step, parse_json<protocol::CastRayT>(
                        R"({"origin": [3, 9, 3], "translation": [0, -20, 0]})"));
    hashes.push_back(client.call("built", std::move(step)).hash);
  }
  return hashes;
}

/// Leaves the scene and its script to the server, and asks for all the ticks at once.
Hashes load_and_step(Client& client, const std::string& scene_json) {
  const std::uint64_t first = client.create_world("loaded", scene_json).hash;
  protocol::StepT step;
  step.ticks = agreement_ticks;
  step.with_tick_hashes = true;
  Hashes hashes = client.call("loaded", std::move(step)).tick_hashes;
  hashes.insert(hashes.begin(), first);
  return hashes;
}

/// The output of the `reprise` program, which must succeed.
std::string run_tool(std::vector<std::string> words, const std::vector<std::string>& flags) {
  words.insert(words.begin(), program_path("reprise"));
  words.insert(words.end(), flags.begin(), flags.end());
  ChildProcess tool(words);
  EXPECT_EQ(tool.finish(), 0) << tool.output << tool.errors;
  return tool.output;
}

class Agreement : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(Agreement, TheSocketTheRunAndTheReplayGiveTheSameHashOnEveryTick) {
  const auto& [threads, simd] = GetParam();
  if (simd == "avx2" && !simd_available(Simd::Avx2)) GTEST_SKIP() << "this CPU has no AVX2";
  const std::vector<std::string> flags = {"--threads", threads, "--simd", simd};
  const std::vector<std::string> plainest = {"--threads", "1", "--simd", "baseline"};
  ServerProgram server(flags);
  const std::string scene = heap_scene();
  server.scratch.write("heap.json", scene);
  const auto traced = [&](const std::vector<std::string>& run_flags) {
    run_tool({"run", server.scratch / "heap.json", "--ticks", std::to_string(agreement_ticks),
              "--trace", server.scratch / "heap.trace"},
             run_flags);
    return parse_trace(content_of(server.scratch / "heap.trace")).hashes;
  };

  const Hashes expected = traced(plainest);
  ASSERT_EQ(std::set(expected.begin(), expected.end()).size(), agreement_ticks + 1);
  EXPECT_EQ(traced(flags), expected);

  Client client(server.address);
  EXPECT_EQ(build_and_step(client, scene), expected);
  if (threads == "2") {
    EXPECT_EQ(load_and_step(client, scene), expected);
  }
  ASSERT_EQ(server.process.stop(), 0) << server.process.errors;

  const std::string replayed = run_tool({"verify", server.recording("built")}, flags);
  EXPECT_THAT(replayed, ::testing::HasSubstr("ok, ticks 0 to " + std::to_string(agreement_ticks)));
  EXPECT_THAT(run_tool({"info", server.recording("built")}, {}),
              ::testing::HasSubstr(format_hash(expected.back())));
}

INSTANTIATE_TEST_SUITE_P(ThreadsAndKernels, Agreement,
                         ::testing::Combine(::testing::Values("1", "2", "4"),
                                            ::testing::Values("baseline", "avx2")),
                         [](const auto& test) {
                           return std::get<1>(test.param) + "_on_" + std::get<0>(test.param);
                         });

}  // namespace
}  // namespace reprise
