// Serves the requests that list, read and delete results and recordings.

#include "sessions/server_requests.hpp"

namespace reprise {

void serve_stored_file_request(Host&, const Call&) {
  throw Error(ErrorCode::Internal, "", "has no handler");
}

}  // namespace reprise
