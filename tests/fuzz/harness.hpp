// What a fuzzer defines, and what it may use. An Error is how a reader refuses an input; one that
// escapes `try_input`, like any other exception or a sanitizer's report, is a finding.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "support/generator_context.hpp"
#include "support/objects.hpp"

namespace reprise::fuzz {

/// Each fuzzer defines this to give valid inputs to start from. This build makes them, so they
/// cover whatever the random scenarios do and never go stale.
std::vector<Bytes> seed_inputs();
/// Each fuzzer defines this to run the code under test on one input.
void try_input(std::span<const std::uint8_t> input);

/// Ends the program with a finding unless the promise holds.
void require(bool holds, std::string_view promise);

/// An aligned copy whose size prefix is right, since a wrong one would stop most mutations there.
Bytes with_true_size(std::span<const std::uint8_t> size_prefixed);

/// Requires that the world is valid, steps, answers a query and comes back from its snapshot.
void exercise(World& world);

/// A few of the bodies of a random scenario in mid-play, with their joints, contacts and geometry.
struct Sample {
  explicit Sample(std::uint64_t seed, std::size_t bodies = 5);
  /// Draws a batch that names this world's bodies, and is mostly valid.
  protocol::BatchT draw_batch();

  support::GeneratorContext context;
  World world;
};

}  // namespace reprise::fuzz
