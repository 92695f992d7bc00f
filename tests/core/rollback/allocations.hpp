#pragma once

#include <cstddef>
#include <functional>

namespace reprise::support {

/// How often the action calls operator new, in any form, on the caller's thread.
std::size_t count_allocations(const std::function<void()>& action);

}  // namespace reprise::support
