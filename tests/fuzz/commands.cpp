// A batch of commands, as a client sends it, given to a small world.
#include "fuzz/harness.hpp"
#include "reprise/protocol/check.hpp"

namespace reprise::fuzz {
namespace {

Sample commanded_sample() { return Sample(6, 8); }

}  // namespace

std::vector<Bytes> seed_inputs() {
  Sample sample = commanded_sample();
  std::vector<Bytes> seeds(200);
  for (Bytes& seed : seeds) seed = support::packed(sample.draw_batch());
  return seeds;
}

void try_input(std::span<const std::uint8_t> input) {
  const Bytes bytes = with_true_size(input);
  const protocol::Batch* batch = nullptr;
  if (refusal_of([&] { batch = &check_message<protocol::Batch>(bytes); })) return;

  static const Bytes start = commanded_sample().world.snapshot();
  World world = World::from_snapshot(start);
  if (refusal_of([&] { world.apply(*batch); })) {
    require(world.digest() == support::root_of<protocol::Snapshot>(start).digest(),
            "a refused batch changes nothing");
    return;
  }
  exercise(world);
}

}  // namespace reprise::fuzz
