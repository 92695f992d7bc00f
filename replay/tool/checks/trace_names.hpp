// Which trace belongs to which scene. NAME.trace goes with NAME.json, and a folder that serves both
// precisions keeps those of double precision as NAME.double.trace.
#pragma once

#include <filesystem>
#include <optional>

#include "reprise/replay/trace.hpp"

namespace reprise::cli {

/// Returns nothing if the file cannot be read as a trace.
std::optional<Trace> try_read_trace(const std::filesystem::path& path);

/// The trace that this build compares a scene or a snapshot with. It need not exist.
std::filesystem::path trace_beside(const std::filesystem::path& input);
/// The scene, or else the snapshot, that a trace of either precision goes with, if there is one.
std::optional<std::filesystem::path> input_beside(const std::filesystem::path& trace);
/// Whether the trace stands beside its input for a build of the other precision.
bool is_for_other_precision(const std::filesystem::path& trace);

}  // namespace reprise::cli
