// Which trace belongs to which scene. NAME.trace goes with NAME.json, and a folder that serves both
// precisions keeps those of double precision as NAME.double.trace. A further trace of one
// simulation revision is NAME.revisionN.trace, or NAME.revisionN.double.trace.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "reprise/replay/trace.hpp"

namespace reprise::cli {

/// Returns nothing if the file cannot be read as a trace.
std::optional<Trace> try_read_trace(const std::filesystem::path& path);

/// The trace that this build compares a scene or a snapshot with. It need not exist. With a
/// revision, it is the input's further trace of that revision.
std::filesystem::path trace_beside(const std::filesystem::path& input,
                                   std::optional<std::uint32_t> revision = std::nullopt);
/// The revision in the name of one of the input's further traces. Its main trace has none.
std::optional<std::uint32_t> revision_in_name(const std::filesystem::path& trace,
                                              const std::filesystem::path& input);
/// Returns `.revisionN`.
std::string revision_infix(std::uint32_t revision);
/// The scene, or else the snapshot, that a trace of either precision goes with, if there is one.
std::optional<std::filesystem::path> input_beside(const std::filesystem::path& trace);
/// Whether the trace stands beside its input for a build of the other precision.
bool is_for_other_precision(const std::filesystem::path& trace);

}  // namespace reprise::cli
