#pragma once

#include <string>
#include <vector>

#include "storage/data_folder.hpp"

namespace reprise {

/// Writes a finished run as one recording in the form Inputs, under `name`. It does nothing if an
/// earlier call has done so. Throws Error if the name is another's or the run cannot be converted.
void write_small_replay(const DataFolder& folder, const std::vector<std::string>& run,
                        const std::string& name, const std::string& world);

}  // namespace reprise
