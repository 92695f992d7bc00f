// The JSON that the server gives to backends, over HTTP and to its webhook.
#pragma once

#include <string>

#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/table_type.hpp"

namespace reprise {

/// Returns the line that `to_json` does, except that each number with the attribute `bigint` is a
/// string of 16 hex digits, since most readers of JSON round a number above 2^53.
std::string to_web_json(const detail::TableType& type, const void* table);

/// Does the same for a type of the object API.
template <class Object>
std::string to_web_json(const Object& object) {
  using Table = typename Object::TableType;
  const flatbuffers::DetachedBuffer frame = pack_frame(object);
  return to_web_json(detail::table_type<Table>(),
                     flatbuffers::GetSizePrefixedRoot<Table>(frame.data()));
}

}  // namespace reprise
