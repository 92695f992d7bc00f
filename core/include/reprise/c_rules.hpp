#pragma once

#include "reprise.h"
#include "reprise/rules.hpp"

namespace reprise {

/// Wraps rules that are written against the C interface, for use from C++. `user` is passed to
/// every call. A null function gives empty rules.
Rules rules_from_c(reprise_rules rules, void* user = nullptr);
/// Wraps rules as the other form does, with a copy of their declaration unless `info` is null.
/// Throws Error if the declaration is not valid.
Rules rules_from_c(reprise_rules rules, const reprise_rules_info* info, void* user);

}  // namespace reprise
