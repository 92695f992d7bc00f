// This header holds the plain types that the calls of reprise::World take.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>
#include "reprise/thread_pool.hpp"

namespace reprise {

/// The id of a body, a joint, a geometry, a figure or a player. The caller chooses it, from 1 to
/// 2^53 - 1.
using Id = std::uint64_t;
/// An owned buffer of bytes.
using Bytes = std::vector<std::uint8_t>;

/// The instruction set that the solver's kernels use. Every choice gives the same bits.
enum class Simd : std::uint8_t {
  /// The solver uses the widest instructions that this CPU has.
  Best,
  /// The solver uses what every CPU of the target has, which is SSE2 on x86-64.
  Baseline,
  /// The solver uses AVX2. A world refuses this choice if the CPU or the build lacks it.
  Avx2,
  /// The solver uses one lane. This is slow, and exists to check the other choices against.
  Scalar,
  /// The solver uses AVX-512. A world refuses this choice if the CPU or the build lacks it.
  Avx512,
};

/// How much a world computes again in the ticks that follow a rewind. Both choices give the same
/// states, hashes, digests and events.
enum class Redo : std::uint8_t {
  /// Whatever has the inputs that it had before the rewind takes the result that it had then.
  WhatChanged,
  /// Everything is computed again. This exists to check and to time the other choice against.
  Everything,
};

/// The options for how a world is run. None of them changes a result.
struct WorldOptions {
  /// The pool that the world steps on. Without one, it steps on the caller's thread.
  std::shared_ptr<ThreadPool> threads;
  /// The instruction set that the solver uses.
  Simd simd = Simd::Best;
  /// A hook for profilers. The thread that steps calls it with the name of each stage of a step, as
  /// that stage ends. It must neither throw nor use the world. The names may change from one
  /// release to the next.
  std::function<void(std::string_view stage)> on_stage_end;
  /// How much the world computes again after a rewind.
  Redo redo = Redo::WhatChanged;
};

/// How much the ticks that a world has redone after rewinds could take from the futures that they
/// replaced. The counts are totals since the world was made. They may differ between equal worlds.
struct RedoStatistics {
  /// The number of awake bodies, summed over those ticks.
  std::uint64_t body_ticks = 0;
  /// How many of those took the result that they had before.
  std::uint64_t reused_body_ticks = 0;

  /// Returns the share that was reused, from 0 to 1, or 0 if nothing was redone.
  double reused_share() const {
    return body_ticks == 0 ? 0 : double(reused_body_ticks) / double(body_ticks);
  }
};

/// The rule for when a tick is confirmed. A confirmed tick is final: it cannot be rewound, and the
/// observer is told of it.
enum class Confirming : std::uint8_t {
  /// Each tick and each batch is confirmed at once. The history then serves only to read past
  /// ticks.
  EachTick,
  /// A tick is confirmed by `World::confirm`, or when it becomes the oldest of a full history.
  OnRequest,
};

/// The options of a world's history, which is a ring buffer of checkpoints of its recent ticks.
struct HistoryOptions {
  /// The number of ticks before the present one that keep a checkpoint.
  std::uint32_t ticks = 0;
  /// The rule for when ticks become final.
  Confirming confirming = Confirming::EachTick;
};

/// The optional parts to read of a figure in addition to its state. ReadFigure in the schemas
/// describes them.
struct FigureDetail {
  bool mesh = false, skin = false;
};

/// A function that supplies geometry by its content hash. It returns the bytes that
/// `World::geometry_data` returned for that hash, or no bytes if it lacks them.
using GeometrySource = std::function<std::span<const std::uint8_t>(std::uint64_t content_hash)>;

}  // namespace reprise
