// The two forms in which `reprise diff` gives its result. Each ends with a line end.
#pragma once

#include <string>

#include "reprise/replay/diff.hpp"

namespace reprise::cli {

std::string diff_as_text(const Diff& diff);
std::string diff_as_json(const Diff& diff);

}  // namespace reprise::cli
