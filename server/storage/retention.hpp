#pragma once

#include "storage/data_folder.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// From now on, deletes the oldest finished recordings beyond the age and the total size that
/// SegmentOptions allow, on the blocking thread. It does nothing if neither is limited. The
/// executor must stop before the folder is destroyed.
void start_retention(const HostContext& context, const DataFolder& folder);

}  // namespace reprise
