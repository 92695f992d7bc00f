// As much of a world's state as a file holds.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "reprise/replay/diff.hpp"

namespace reprise {

struct KnownState {
  /// A verified snapshot.
  Bytes bytes;
  /// Whether the snapshot is complete. If not, it holds only the fields of BodyState and the names.
  bool whole = true;

  static KnownState of_bodies(std::span<const protocol::BodyState> bodies,
                              const std::function<std::string_view(Id)>& name_of,
                              protocol::Precision precision);

  const protocol::Snapshot& table() const {
    return *protocol::GetSizePrefixedSnapshot(bytes.data());
  }
  std::vector<protocol::BodyState> bodies() const;
  /// Returns an empty name if there is no such body.
  std::string_view body_name(Id id) const;
};

/// Compares the parts that both states have. Returns nothing if they differ at most in their
/// versions.
std::optional<DiffStates> compare_known(const KnownState& a, const KnownState& b,
                                        std::uint64_t tick, std::size_t max_listed);
/// Compares two states, and counts every difference, those of version included.
DiffStates compare_whole(const KnownState& a, const KnownState& b, std::size_t max_listed);

}  // namespace reprise
