// Serves ReadRulesMemory, AddMarker and SetMetadata.

#include "sessions/world_requests.hpp"

namespace reprise {

void set_metadata(WorldActor&, const std::vector<std::unique_ptr<protocol::MetadataEntryT>>&) {}

bool serve_annotation_request(WorldActor&, const Call&) { return false; }

}  // namespace reprise
