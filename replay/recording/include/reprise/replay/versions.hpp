// This header checks a file's versions against those of this build.
#pragma once

#include <cstdint>
#include <string>

#include "reprise/error.hpp"

namespace reprise {

/// Throws Error (VersionMismatch) unless this build reads that file format.
void check_format_version(std::uint32_t file_format_version);

/// Throws Error (VersionMismatch) unless this build has that precision. Hashes made in different
/// precisions cannot be compared.
void check_precision(protocol::Precision file_precision);

/// Returns a sentence for the user if this build lacks the revision, and otherwise an empty
/// string.
std::string revision_notice(std::uint32_t file_revision);

/// Returns the simulation revisions that this build computes, as in `1 to 2`.
std::string revision_range();

/// Returns the name of the precision, which is `single` or `double`.
std::string precision_name(protocol::Precision value);

}  // namespace reprise
