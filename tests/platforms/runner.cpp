// Plays scenes with nothing but the core, so that it builds for any target.
//
// Usage: platform-runner SIMD THREADS ACTION FOLDER SCENE...
//   SIMD    scalar, baseline or best
//   ACTION  save     also writes each scene's snapshot of its middle tick into FOLDER
//           resume   starts from those snapshots
//           disturb  sets another floating-point mode before each tick
//           play     does none of these
// A SCENE is a file that platform-cases wrote. For each tick it prints the scene's name, the tick,
// the hash, the digest, and a checksum of the answers to some queries.
//
// Usage: platform-runner kit
// It prints a checksum of what the maths for rules computes.
#include <xxhash.h>

#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

#include "platforms/kit_bits.h"
#include "reprise/world.hpp"
#include "support/host_mode.hpp"

namespace reprise::support {
namespace {

constexpr std::uint64_t ticks_between_queries = 10;

Bytes read_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_bytes(const std::string& path, const Bytes& bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

std::unique_ptr<protocol::Vec3> vector_of(const protocol::Vec3& value) {
  return std::make_unique<protocol::Vec3>(value);
}

std::unique_ptr<protocol::QueryShapeT> box_at(const protocol::BodyState& body) {
  protocol::BoxT box;
  box.half_extents = vector_of({0.3, 0.7, 0.4});
  auto shape = std::make_unique<protocol::QueryShapeT>();
  shape->kind.Set(std::move(box));
  shape->position = vector_of(body.position());
  shape->rotation = std::make_unique<protocol::Quat>(body.rotation());
  return shape;
}

/// One query of each searching kind, and the readings, about one body. It does no arithmetic on
/// reals, which the host's mode would change.
std::uint64_t checksum_of_answers(const World& world) {
  const std::vector<protocol::BodyState> bodies = world.bodies();
  if (bodies.empty() || world.tick() % ticks_between_queries != 0) return 0;
  const auto& body = bodies[std::size_t(world.tick() / ticks_between_queries % bodies.size())];

  flatbuffers::FlatBufferBuilder answers;
  answers.ForceDefaults(true);
  const auto ask = [&](auto kind) {
    if constexpr (requires { kind.body; }) kind.body = body.id();
    if constexpr (requires { kind.origin; }) kind.origin = vector_of(body.position());
    if constexpr (requires { kind.point; }) kind.point = vector_of(body.position());
    if constexpr (requires { kind.shape; }) kind.shape = box_at(body);
    if constexpr (requires { kind.translation; }) kind.translation = vector_of({0.9, -3.1, 0.7});
    if constexpr (requires { kind.max_hits; }) kind.max_hits = 8;
    protocol::QueryT query;
    query.kind.Set(std::move(kind));
    const protocol::QueryResultT answer = world.query(query);
    protocol::QueryResult::Pack(answers, &answer);
  };
  ask(protocol::CastRayT{});
  ask(protocol::CastShapeT{});
  ask(protocol::OverlapT{});
  ask(protocol::ClosestPointT{});
  ask(protocol::ReadBodyT{});
  ask(protocol::ReadContactsT{});
  return XXH3_64bits(answers.GetCurrentBufferPointer(), answers.GetSize());
}

void apply_script(World& world, const protocol::Scene& scene) {
  std::vector<const protocol::Command*> due;
  for (std::uint32_t i = 0; i < flatbuffers::VectorLength(scene.script()); ++i) {
    const protocol::ScriptEntry& entry = *scene.script()->Get(i);
    if (entry.tick() == world.tick()) due.push_back(entry.command());
  }
  world.apply(due);
}

void play_scene(const std::string& path, const std::string& action, const std::string& folder,
                const WorldOptions& options) {
  const std::string name = path.substr(path.find_last_of('/') + 1);
  const std::string snapshot_path = folder + "/" + name + ".snap";
  const Bytes bytes = read_bytes(path);
  const auto& scene = *flatbuffers::GetSizePrefixedRoot<protocol::Scene>(bytes.data());

  std::optional<HostModeScope> mode;
  const auto disturb = [&](std::uint64_t turn) {
    if (action != "disturb") return;
    if (mode && !mode->is_in_force()) throw std::runtime_error("the host's mode was not kept");
    mode.emplace(host_modes[turn % std::size(host_modes)]);
  };
  disturb(0);
  World world = action == "resume" ? World::from_snapshot(read_bytes(snapshot_path), options)
                                   : World::from_scene(scene, options);
  for (;; world.step()) {
    disturb(world.tick());
    const std::uint64_t answers = checksum_of_answers(world);
    std::printf("%s %" PRIu64 " %016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n", name.c_str(),
                world.tick(), world.hash(), world.digest(), answers);
    if (action == "save" && world.tick() == scene.ticks() / 2) {
      write_bytes(snapshot_path, world.snapshot());
    }
    if (world.tick() == scene.ticks()) return;
    apply_script(world, scene);
  }
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.size() == 1 && arguments[0] == "kit") {
    std::printf("%016" PRIx64 "\n", kit_bits());
    return;
  }
  const std::map<std::string, Simd> kernels = {
      {"scalar", Simd::Scalar}, {"baseline", Simd::Baseline}, {"best", Simd::Best}};
  if (arguments.size() < 5 || !kernels.contains(arguments[0])) {
    throw std::runtime_error("usage: SIMD THREADS ACTION FOLDER SCENE...");
  }
  const WorldOptions options{std::make_shared<ThreadPool>(unsigned(std::stoul(arguments[1]))),
                             kernels.at(arguments[0])};
  for (std::size_t i = 4; i < arguments.size(); ++i) {
    play_scene(arguments[i], arguments[2], arguments[3], options);
  }
}

}  // namespace
}  // namespace reprise::support

int main(int count, char** arguments) try {
  reprise::support::run({arguments + 1, arguments + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "platform-runner: %s\n", error.what());
  return 2;
}
