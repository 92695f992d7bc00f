// A snapshot. Its hashes are made to agree with its content, as a program that writes snapshots
// would make them, since they would otherwise stop nearly every mutation.
#include "world/snapshots/snapshot.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "fuzz/harness.hpp"
#include "reprise/compare.hpp"
#include "world/facade/world_access.hpp"
#include "world/snapshots/digest.hpp"
#include "world/snapshots/geometry_records.hpp"

namespace reprise::fuzz {
namespace {

using namespace support;

void replace_hash(Bytes& bytes, std::uint64_t old_hash, std::uint64_t new_hash) {
  using Word = std::array<std::uint8_t, sizeof old_hash>;
  for (auto word = bytes.begin(); bytes.end() - word >= 8; word += 8) {
    if (std::ranges::equal(std::span(word, 8), std::bit_cast<Word>(old_hash))) {
      std::ranges::copy(std::bit_cast<Word>(new_hash), word);
    }
  }
}

/// Corrects the one hash that a load refuses, if that is why it fails.
bool mend_a_hash(Bytes& bytes) {
  World scratch;
  WorldState& state = WorldAccess::state(scratch);
  const auto error = refusal_of([&] { load_snapshot(state, bytes, {}); });
  if (!error || !error->cause().starts_with("does not match")) return false;
  // The buffer has passed the verifier, but a replacement may break it.
  const Bytes verified = bytes;
  const auto& snapshot = root_of<protocol::Snapshot>(verified);
  if (error->field() == "hash" || error->field() == "digest") {
    replace_hash(bytes, snapshot.hash(), state.hash.value());
    replace_hash(bytes, snapshot.digest(), digest(state));
    return false;
  }
  for (std::uint32_t i = 0; i < flatbuffers::VectorLength(snapshot.geometry_data()); ++i) {
    const protocol::GeometryData& data = *snapshot.geometry_data()->Get(i);
    std::size_t unread_bytes = bytes.size();
    SharedGeometry built;
    refusal_of([&] { built = build_content(data, unread_bytes); });
    if (built) replace_hash(bytes, data.content_hash(), built->content_hash());
  }
  return true;
}

}  // namespace

std::vector<Bytes> seed_inputs() {
  std::vector<Bytes> seeds;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Sample sample(seed);
    if (seed % 2 == 1) refusal_of([&] { sample.world.apply(sample.draw_batch()); });
    seeds.push_back(sample.world.snapshot());
  }
  return seeds;
}

void try_input(std::span<const std::uint8_t> input) {
  Bytes bytes = with_true_size(input);
  // First the geometry's, then the world's.
  if (mend_a_hash(bytes)) mend_a_hash(bytes);
  // Comparing reads a snapshot without loading it.
  static const Bytes other = World().snapshot();
  refusal_of([&] { compare_snapshots(bytes, other); });
  std::optional<World> world;
  if (refusal_of([&] { world = World::from_snapshot(bytes); })) return;
  exercise(*world);
}

}  // namespace reprise::fuzz
