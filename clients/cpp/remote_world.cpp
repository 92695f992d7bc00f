#include "reprise/remote_world.hpp"

#include "world/typed/packing.hpp"
#include "world/typed/results.hpp"

namespace reprise {
namespace {

protocol::StepT quiet_step(std::uint32_t ticks, const plain::Batch& batch = {}) {
  protocol::BatchT unpacked;
  flatbuffers::GetSizePrefixedRoot<protocol::Batch>(batch.message().data())->UnPackTo(&unpacked);
  protocol::StepT request;
  request.commands = std::move(unpacked.commands);
  request.ticks = ticks;
  request.with_bodies = false;
  request.with_events = ticks > 0;
  return request;
}

plain::BodyState read_one_body(Client& client, std::string_view world, Id id) {
  protocol::ReadStateT request;
  request.bodies = {id};
  return to_plain(client.call(world, std::move(request)).bodies.at(0));
}

}  // namespace

RemoteWorld RemoteWorld::create(Client& client, std::string name, const plain::Settings& settings,
                                std::string_view recording) {
  plain::Scratch scratch;
  PackedBytes bytes;
  protocol::SettingsT unpacked;
  pack_settings(plain::internal::ToC<false>{scratch}.items<reprise_settings_t>(&settings, 1), bytes)
      .UnPackTo(&unpacked);
  protocol::CreateWorldT request;
  request.source.Set(std::move(unpacked));
  request.recording = recording;
  client.call(name, std::move(request));
  return {client, std::move(name)};
}

void RemoteWorld::apply(const plain::Batch& batch) { client_->call(name_, quiet_step(0, batch)); }

void RemoteWorld::step(std::uint32_t ticks, const plain::Batch& batch) {
  const protocol::StepResultT result = client_->call(name_, quiet_step(ticks, batch));
  events_.clear();
  for (const auto& event : result.events) events_.push_back(to_plain(*event));
}

std::uint64_t RemoteWorld::tick() const { return client_->call(name_, quiet_step(0)).tick; }

std::uint64_t RemoteWorld::hash() const { return client_->call(name_, quiet_step(0)).hash; }

plain::Pose RemoteWorld::pose(Id id) const {
  const plain::BodyState state = read_one_body(*client_, name_, id);
  return {state.position, state.rotation};
}

std::optional<plain::BodyState> RemoteWorld::body_state(Id id) const {
  try {
    return read_one_body(*client_, name_, id);
  } catch (const Error& error) {
    if (!error.field().ends_with("bodies[0]")) throw;
    return std::nullopt;
  }
}

plain::List<plain::BodyState> RemoteWorld::body_states() const {
  plain::List<plain::BodyState> states;
  for (const protocol::BodyState& body : client_->read_state(name_).bodies)
    states.push_back(to_plain(body));
  return states;
}

void RemoteWorld::give(std::uint32_t action, const void* command) {
  plain::Batch batch;
  batch.give(action, command);
  apply(batch);
}

const reprise_query_result_t* RemoteWorld::ask(std::uint32_t kind, const void* query,
                                               plain::Scratch& scratch) const {
  PackedBytes bytes;
  protocol::StepT request = quiet_step(0);
  request.queries.emplace_back(pack_query(kind, query, bytes).UnPack());
  return take_result(*client_->call(name_, std::move(request)).query_results.at(0), scratch);
}

}  // namespace reprise
