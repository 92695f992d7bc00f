#pragma once

#include <memory>

#include "sessions/world_actor.hpp"

namespace reprise {

/// Returns no bytes for a field that is absent.
inline std::span<const std::uint8_t> span_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
  if (bytes == nullptr) return {};
  return {bytes->data(), bytes->size()};
}

/// Serves, on the world's strand, any request that is done in one go. It answers the call, or else
/// throws Error with its field given from the root of the Request.
void serve_request(WorldActor& actor, const Call& call);

/// Does what `serve_request` does, for the operations on a match. For any other it does nothing and
/// returns false.
bool serve_match_request(WorldActor& actor, const Call& call);

struct NewWorld {
  World world;
  /// A scene with only the script, if there is one.
  std::unique_ptr<protocol::SceneT> script;
};

/// Returns the revision. Throws Error if the server lacks it.
std::uint32_t checked_revision(const char* field, std::uint32_t revision);

/// These make the worlds that requests describe. An Error's field is given from inside the
/// operation. A setting that allows more than the server does is lowered. A snapshot with one is
/// refused, since that would change its state.
NewWorld make_world(const protocol::CreateWorld& request, const Grant& grant, const Host& host);
World make_world(const protocol::LoadSnapshot& request, const Host& host);

}  // namespace reprise
