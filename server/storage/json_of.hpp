#pragma once

#include <string>

#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/json.hpp"

namespace reprise {

/// Returns a type of the object API as one line of JSON, which `parse_json` reads back.
template <class Object>
std::string json_of(const Object& object) {
  const flatbuffers::DetachedBuffer buffer = pack_frame(object);
  return to_json(*flatbuffers::GetSizePrefixedRoot<typename Object::TableType>(buffer.data()));
}

}  // namespace reprise
