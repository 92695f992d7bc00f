#pragma once

#include <memory>
#include <string>
#include <vector>

#include "reprise/replay/recording.hpp"
#include "storage/data_folder.hpp"
#include "worlds/delayed_ticks.hpp"

namespace reprise {

/// Appends to `ticks` those of the wanted ones that a run's recordings have, for as long as the
/// budget has room. The last recording may still be growing. If it throws Error, what it has
/// appended is sound.
void read_recorded_ticks(const DataFolder& folder, const std::vector<std::string>& recordings,
                         TickRange wanted, const WorldOptions& options,
                         const std::shared_ptr<ByteBudget>& budget, DelayedTicks& ticks);

}  // namespace reprise
