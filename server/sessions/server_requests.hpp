#pragma once

#include <memory>
#include <string>

#include "reprise/protocol/text.hpp"
#include "sessions/host.hpp"

namespace reprise {

/// Has a worker serve a request that has the attribute `for_server`.
void serve_server_request(Host& host, std::shared_ptr<Call> call);

// Each of these answers the call, or else throws Error with a field of the request's operation.

void serve_create_match(Host& host, const Call& call);
/// Serves the requests that list, read, delete and subscribe to results and recordings.
void serve_stored_file_request(Host& host, const Call& call);

/// Runs `serve`, which is to answer the call. If it throws, the call is refused.
template <class Serve>
void serve_or_refuse(Host& host, const Call& call, Serve serve) {
  try {
    call.require_wanted();
    serve();
  } catch (const std::exception&) {
    protocol::FailureT failure = current_failure(host.options().log);
    const std::string operation =
        enum_name(call.request().operation_type(), protocol::EnumNameOperation);
    failure.field = failure.field.empty() ? operation : operation + "." + failure.field;
    call.fail(failure);
  }
}

}  // namespace reprise
