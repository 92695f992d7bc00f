// A world's state as far as a file knows it.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "reprise/replay/diff.hpp"

namespace reprise {

struct KnownState {
  /// A verified snapshot.
  Bytes bytes;
  /// Otherwise it holds only what a BodyState does, and the names.
  bool whole = true;

  static KnownState of_bodies(std::span<const protocol::BodyState> bodies,
                              const std::function<std::string_view(Id)>& name_of,
                              protocol::Precision precision);

  const protocol::Snapshot& table() const {
    return *protocol::GetSizePrefixedSnapshot(bytes.data());
  }
  std::vector<protocol::BodyState> bodies() const;
  /// Empty if there is no such body.
  std::string_view body_name(Id id) const;
};

/// Compares as much as both know. Nothing if they differ at most in their versions.
std::optional<DiffStates> compare_known(const KnownState& a, const KnownState& b,
                                        std::uint64_t tick, std::size_t max_listed);
/// The same, but anything at all counts.
DiffStates compare_whole(const KnownState& a, const KnownState& b, std::size_t max_listed);

}  // namespace reprise
