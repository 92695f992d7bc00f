#pragma once

#include <cstdint>
#include <memory>

#include "reprise/world.hpp"

namespace reprise::view {

/// What a world's bodies look like: ViewLayout in view.fbs.
struct Layout {
  /// A hash of the content, which is equal for equal layouts.
  std::uint64_t key = 0;
  Bytes snapshot;
  Bytes figures;

  /// Makes the layout of a snapshot. Without the world, it has no skins.
  static std::shared_ptr<const Layout> of(const protocol::Snapshot& whole, const World* world);

  const protocol::Snapshot& table() const {
    return *protocol::GetSizePrefixedSnapshot(snapshot.data());
  }
};

bool changes_layout(const protocol::Command& command);

template <class Table>
Bytes finish_buffer(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Table> root) {
  builder.FinishSizePrefixed(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace reprise::view
