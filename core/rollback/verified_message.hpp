#pragma once

#include <span>

#include "reprise/limits.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/world.hpp"
#include "world/operations/checks.hpp"

namespace reprise {

/// An aligned copy of bytes that have passed FlatBuffers' verifier as a size-prefixed table.
template <class Table>
class VerifiedMessage {
 public:
  VerifiedMessage(std::string_view field, std::span<const std::uint8_t> bytes) {
    if (bytes.size() > limits::max_snapshot_bytes)
      refuse(field, "is too large", ErrorCode::LimitExceeded);
    copy_.assign(bytes.begin(), bytes.end());
    // No table is smaller, so a buffer that shares tables cannot unfold beyond its size.
    constexpr std::size_t least_table_bytes = 4;
    flatbuffers::Verifier verifier(copy_.data(), copy_.size(), limits::max_table_depth,
                                   flatbuffers::uoffset_t(copy_.size() / least_table_bytes));
    if (!verifier.VerifySizePrefixedBuffer<Table>(nullptr)) {
      refuse(field, std::string("is not a size-prefixed ") + Table::GetFullyQualifiedName(),
             ErrorCode::Malformed);
    }
  }

  const Table& root() const { return *flatbuffers::GetSizePrefixedRoot<Table>(copy_.data()); }

 private:
  Bytes copy_;
};

/// Size-prefixed, with every scalar stored, since a -0.0 would otherwise be dropped as a default.
template <class Object>
Bytes pack_message(const Object& object) {
  const flatbuffers::DetachedBuffer frame = pack_frame(object);
  return {frame.data(), frame.data() + frame.size()};
}

}  // namespace reprise
