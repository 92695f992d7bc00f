// The plain types that the calls of reprise::World take.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>
#include "reprise/thread_pool.hpp"

namespace reprise {

using Id = std::uint64_t;
using Bytes = std::vector<std::uint8_t>;

/// Which build of the solver's kernels runs. All give the same bits.
enum class Simd : std::uint8_t {
  Best,      ///< The widest that this CPU has.
  Baseline,  ///< What every CPU of the target has: SSE2 on x86-64.
  Avx2,
  Scalar,  ///< One lane. Slow, and there to check the others against.
};

/// How a world is run. Nothing here changes a result.
struct WorldOptions {
  /// Without one, the world steps on the caller's thread.
  std::shared_ptr<ThreadPool> threads;
  Simd simd = Simd::Best;
  /// For a profiler: called with its name as each stage of a step ends, on the thread that steps.
  /// It must neither throw nor use the world. The names may change from one release to the next.
  std::function<void(std::string_view stage)> on_stage_end;
};

/// When a tick becomes final: no longer to be rewound, and shown to the observer.
enum class Confirming : std::uint8_t {
  EachTick,   ///< At once, as is each batch. The ring then serves only to read past ticks.
  OnRequest,  ///< By `World::confirm`, or on becoming the oldest of a full ring.
};

struct HistoryOptions {
  /// How many ticks before the present one keep a checkpoint.
  std::uint32_t ticks = 0;
  Confirming confirming = Confirming::EachTick;
};

/// What to read of a figure beside its state. See ReadFigure in the schemas.
struct FigureDetail {
  bool mesh = false, skin = false;
};

/// Gives the bytes that `World::geometry_data` gave for a content hash, or none.
using GeometrySource = std::function<std::span<const std::uint8_t>(std::uint64_t content_hash)>;

}  // namespace reprise
