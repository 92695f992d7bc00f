#include "reprise/replay/versions.hpp"

#include <fmt/format.h>

#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"
#include "reprise/world.hpp"

namespace reprise {

void check_format_version(std::uint32_t file_format_version) {
  if (file_format_version == format_version) return;
  throw Error(ErrorCode::VersionMismatch, "format_version",
              fmt::format("the file has format {} and this build reads format {}",
                          file_format_version, format_version));
}

void check_precision(protocol::Precision file_precision) {
  if (file_precision == precision()) return;
  throw Error(ErrorCode::VersionMismatch, "precision",
              fmt::format("the file was made in {} precision and this build has {}, so their "
                          "hashes cannot be compared",
                          precision_name(file_precision), precision_name(precision())));
}

std::string revision_notice(std::uint32_t file_revision) {
  if (simulates_revision(file_revision)) return {};
  return fmt::format(
      "the simulation revisions differ: the file has {} and this build has {}, so "
      "a divergence is to be expected",
      file_revision, revision_range());
}

std::string revision_range() {
  return fmt::format("{} to {}", oldest_simulation_revision, simulation_revision);
}

std::string precision_name(protocol::Precision value) {
  return enum_name(value, protocol::EnumNamePrecision);
}

}  // namespace reprise
