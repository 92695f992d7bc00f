#include "sessions/server_requests.hpp"

#include <utility>

#include "sessions/world_actor.hpp"

namespace reprise {
namespace {

void serve_for_server(Host& host, const std::shared_ptr<Call>& call) {
  using protocol::Operation;
  const protocol::Request& request = call->request();
  switch (request.operation_type()) {
    case Operation::CreateMatch:
      serve_create_match(host, *call);
      ++host.metrics().created_matches;
      return;
    case Operation::ReloadRules:
      host.rules().reload();
      [[fallthrough]];
    case Operation::ListRules:
      return call->answer(host.rules().list());
    case Operation::Drain:
      host.drain().set(unpacked(*request.operation_as_Drain()));
      [[fallthrough]];
    case Operation::ReadServer:
      return call->answer(host.describe());
    case Operation::OfferMatch:
    case Operation::CopyRecording:
    case Operation::PrepareMove:
    case Operation::SettleMove:
      return host.offers().serve(call);
    default:
      return serve_stored_file_request(host, *call);
  }
}

}  // namespace

void serve_server_request(Host& host, std::shared_ptr<Call> call) {
  const auto* read = call->request().operation_as_ReadResult();
  const std::shared_ptr<WorldActor> world =
      read != nullptr ? host.find(flatbuffers::GetStringView(read->world())) : nullptr;
  Task serve = [&host, asked = std::move(call)] {
    serve_or_refuse(host, *asked, [&] { serve_for_server(host, asked); });
  };
  // Whoever has heard of a match's end must find its result, which the world's task is storing.
  if (world && world->life.has_told_end()) return world->post(std::move(serve));
  host.executor().post(std::move(serve));
}

}  // namespace reprise
