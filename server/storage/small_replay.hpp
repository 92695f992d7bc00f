#pragma once

#include <string>
#include <vector>

#include "storage/data_folder.hpp"

namespace reprise {

/// A match that is to leave a small replay is recorded under a name with this ending until then.
inline constexpr const char* full_form_suffix = "-full";

/// Writes a finished run as one recording in the form Inputs, under `name`. It does nothing if an
/// earlier call has done so. Throws Error if the name is another's or the run cannot be converted.
void write_small_replay(const DataFolder& folder, const std::vector<std::string>& run,
                        const std::string& name, const std::string& world);

/// Returns whether `write_small_replay` wrote the recording under this name.
bool is_small_replay(const DataFolder& folder, const std::string& name);

/// Removes what a match no longer needs once its result is stored: the recordings that a small
/// replay has replaced, and then the world's file. If it throws Error, another call does the rest.
void remove_ended_world(const DataFolder& folder, const protocol::WorldFileT& file,
                        const protocol::MatchResultT& result);

}  // namespace reprise
