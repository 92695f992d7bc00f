// What the data folder's recordings are to the clients who list, read and delete them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reprise/protocol/match_life_generated.h"
#include "storage/data_folder.hpp"

namespace reprise {

/// Returns the names of the recordings that the folder has of the run which a world's file names,
/// oldest first.
std::vector<std::string> recordings_of_run(const DataFolder& folder,
                                           const protocol::WorldFileT& file);

// These three throw Error with a field of the request that they serve.

/// The request's `limit` must have been checked.
protocol::RecordingListT list_recordings(const DataFolder& folder,
                                         const protocol::ListRecordingsT& request);
protocol::RecordingPartT read_recording(const DataFolder& folder,
                                        const protocol::ReadRecordingT& request,
                                        std::size_t max_bytes);
/// `is_being_made` tells whether a world of that name may have recordings and no file yet.
void delete_recording(const DataFolder& folder, const std::string& name,
                      const std::function<bool(const std::string& world)>& is_being_made);

}  // namespace reprise
