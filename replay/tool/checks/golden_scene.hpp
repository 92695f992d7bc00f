// Checks or updates one golden scene. Bad input throws Error, which names its file.
#pragma once

#include "tool/checks/golden_report.hpp"

namespace reprise::cli {

void check_golden_scene(const WorldOptions& options, GoldenResult& result);
/// Leaves a trace that already says the same untouched, line ends and comments included.
void update_golden_scene(const WorldOptions& options, GoldenResult& result);
/// Records this build's run of the scene, with every tick's states, as far as it goes.
void record_golden_scene(const WorldOptions& options, const std::filesystem::path& file,
                         GoldenResult& result);

}  // namespace reprise::cli
