#pragma once

#include "reprise.h"
#include "reprise/rules.hpp"

namespace reprise {

/// Rules that are written against the C interface, for use from C++. Null gives empty rules.
Rules rules_from_c(reprise_rules rules, void* user = nullptr);

}  // namespace reprise
