#pragma once

#include <memory>
#include <vector>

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

/// Does what `serve_request` does, for ReadRulesMemory, AddMarker and SetMetadata. For any other
/// operation it does nothing and returns false.
bool serve_annotation_request(WorldActor& actor, const Call& call);

/// Sets these items in a world's file and notes them in its recording, or else throws Error with
/// the field `metadata` and changes nothing.
void set_metadata(WorldActor& actor,
                  const std::vector<std::unique_ptr<protocol::MetadataEntryT>>& entries);

/// Starts to serve a MoveMatch, which is answered later. Throws Error if the match cannot move.
void serve_move_request(WorldActor& actor, std::shared_ptr<Call> call);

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
/// Makes the world of a level in the operator's folder or of a stored snapshot, or without a name
/// an empty one. `revision` counts unless the level states its own.
NewWorld make_level(std::string_view name, std::uint32_t revision, const Host& host);
World world_from_snapshot(std::span<const std::uint8_t> bytes, const ServerOptions& options);

}  // namespace reprise
