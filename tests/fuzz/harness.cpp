#include "fuzz/harness.hpp"

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <set>
#include <string>

#include "reprise/limits.hpp"
#include "reprise/replay/file.hpp"

namespace reprise::fuzz {

using namespace support;

void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "broken promise: " << promise << '\n';
  std::abort();
}

Bytes with_true_size(std::span<const std::uint8_t> size_prefixed) {
  Bytes bytes(size_prefixed.begin(), size_prefixed.end());
  const auto size = std::uint32_t(bytes.size() - sizeof(std::uint32_t));
  if (bytes.size() >= sizeof size) std::memcpy(bytes.data(), &size, sizeof size);
  return bytes;
}

void exercise(World& world) {
  world.validate();
  for (int i = 0; i < 2; ++i) {
    const auto error = refusal_of([&] { world.step(); });
    require(!error || error->code() == ErrorCode::LimitExceeded, "only a limit stops a step");
  }
  world.validate();
  world.cast_ray({0.1, 9, 0.2}, {0, -20, 0});
  require(World::from_snapshot(world.snapshot()).digest() == world.digest(),
          "a snapshot gives the world back");
}

Sample::Sample(std::uint64_t seed, std::size_t bodies)
    : context{Random(seed), {}}, world(world_of(random_scene(context, seed))) {
  for (int i = 0; i < 3; ++i) world.step();
  const Bytes bytes = world.snapshot_without_geometry();
  const auto& whole = root_of<protocol::Snapshot>(bytes);
  refresh_context(context, world);

  std::set<Id> kept;
  const auto keep_one_pair_of = [&](const auto& records) {
    if (records.size() == 0) return;
    const auto* record = records.Get(std::uint32_t(context.random.below(records.size())));
    kept.insert({record->body_a(), record->body_b()});
  };
  keep_one_pair_of(*whole.joints());
  keep_one_pair_of(*whole.contacts());
  if (seed % 2 == 0) kept.insert(context.characters.begin(), context.characters.end());
  if (const auto vehicles = world.vehicles(); seed % 2 == 1 && !vehicles.empty())
    kept.insert(vehicles[0].body);
  if (seed % 3 == 0) keep_one_pair_of(*whole.overlaps());
  context.random.shuffle(context.bodies);
  for (const protocol::BodyState& body : context.bodies) {
    if (kept.size() < bodies) kept.insert(body.id());
    if (!kept.contains(body.id()))
      refusal_of([&] { world.apply(batch_of(destroy_body(body.id()))); });
  }
  // Geometry that is in use stays. Commands need some of each kind to aim at.
  for (const std::vector<Id>* ids : {&context.hulls, &context.meshes}) {
    for (std::size_t i = 1; i < ids->size(); ++i) {
      refusal_of([&] { world.apply(batch_of(destroy_geometry((*ids)[i]))); });
    }
  }
  world.step();
  world.step();
  refresh_context(context, world);
}

protocol::BatchT Sample::draw_batch() {
  protocol::BatchT batch;
  for (protocol::CommandT& command : random_commands(context)) {
    batch.commands.push_back(boxed(std::move(command)));
  }
  return batch;
}

}  // namespace reprise::fuzz

#ifdef REPRISE_FUZZ

// libFuzzer passes over a flag that starts with two dashes.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  constexpr std::string_view flag = "--write-seeds=";
  for (const std::string_view argument : std::span(*arguments, std::size_t(*count))) {
    if (!argument.starts_with(flag)) continue;
    const std::filesystem::path folder = argument.substr(flag.size());
    int number = 0;
    for (const reprise::Bytes& seed : reprise::fuzz::seed_inputs()) {
      reprise::open_output(folder / ("seed-" + std::to_string(number++)),
                           reprise::WriteMode::Overwrite)
          ->write(seed);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  reprise::fuzz::try_input({data, size});
  return 0;
}

#else

/// Tries the files given, or else the seeds.
int main(int count, char** arguments) try {
  using namespace reprise;
  std::vector<Bytes> inputs = count > 1 ? std::vector<Bytes>() : fuzz::seed_inputs();
  for (int i = 1; i < count; ++i)
    inputs.push_back(read_file(arguments[i], limits::max_frame_bytes));
  for (const Bytes& input : inputs) fuzz::try_input(input);
  std::cout << inputs.size() << " inputs passed\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

#endif
