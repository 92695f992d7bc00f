// What a file's versions mean for this build.
#pragma once

#include <cstdint>
#include <string>

#include "reprise/error.hpp"

namespace reprise {

/// Throws VersionMismatch unless this build reads that format.
void check_format_version(std::uint32_t file_format_version);

/// Throws VersionMismatch unless it is this build's. Hashes of two precisions cannot be compared.
void check_precision(protocol::Precision file_precision);

/// A sentence for the user if the revision is not this build's. Otherwise empty.
std::string revision_notice(std::uint32_t file_revision);

/// `single` or `double`.
std::string precision_name(protocol::Precision value);

}  // namespace reprise
