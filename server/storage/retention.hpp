#pragma once

#include <functional>
#include <string_view>

#include "storage/data_folder.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// From now on, deletes the oldest finished recordings beyond the age and the total size that
/// SegmentOptions allow, on the blocking thread. It does nothing if neither is limited. The
/// executor must stop before the folder is destroyed.
/// It spares the recordings of each world for which `awaits_webhook` returns true.
void start_retention(const HostContext& context, const DataFolder& folder,
                     std::function<bool(std::string_view world)> awaits_webhook);

}  // namespace reprise
