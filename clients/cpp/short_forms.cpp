// The commonest calls of the client, by name.

#include <algorithm>
#include <string>
#include <utility>

#include "reprise/client.hpp"

namespace reprise {

protocol::WorldInfoT Client::create_world(std::string_view world, std::string_view scene_json,
                                          std::string_view recording) {
  protocol::SceneJsonT scene;
  scene.text = scene_json;
  protocol::CreateWorldT create;
  create.source.Set(std::move(scene));
  create.recording = recording;
  return call(world, std::move(create));
}

protocol::WorldInfoT Client::fork_world(std::string_view world, std::string_view name) {
  protocol::ForkWorldT fork;
  fork.name = name;
  return call(world, std::move(fork));
}

protocol::WorldInfoT Client::destroy_world(std::string_view world) {
  return call(world, protocol::DestroyWorldT{});
}

protocol::WorldListT Client::list_worlds() { return call({}, protocol::ListWorldsT{}); }

protocol::StepResultT Client::step(std::string_view world, std::uint32_t ticks) {
  protocol::StepT request;
  request.ticks = ticks;
  return call(world, std::move(request));
}

protocol::StepResultT Client::step(std::string_view world, std::string_view step_json) {
  return call(world, parse_json<protocol::StepT>(step_json));
}

protocol::WorldStateT Client::read_state(std::string_view world) {
  return call(world, protocol::ReadStateT{});
}

protocol::WorldInfoT Client::set_clock(std::string_view world, protocol::ClockMode mode,
                                       std::optional<double> speed) {
  protocol::SetClockT clock;
  clock.mode = mode;
  clock.speed = speed;
  return call(world, clock);
}

std::uint64_t Client::subscribe(std::string_view world, protocol::SubscribeT subscription) {
  const auto pending = send(world, std::move(subscription));
  receive(pending);
  return pending.id;
}

std::uint64_t Client::subscribe_results(protocol::SubscribeResultsT subscription) {
  const auto pending = send({}, subscription);
  receive(pending);
  return pending.id;
}

std::vector<std::uint8_t> Client::download_recording(std::string_view name) {
  std::vector<std::uint8_t> bytes;
  download_recording(name, [&](const protocol::RecordingPartT& part) {
    bytes.insert(bytes.end(), part.bytes.begin(), part.bytes.end());
  });
  return bytes;
}

void Client::download_recording(std::string_view name,
                                const std::function<void(const protocol::RecordingPartT&)>& take) {
  protocol::ReadRecordingT request;
  request.name = name;
  // A file that keeps growing must not keep the download from ending.
  for (std::optional<std::uint64_t> size; !size || request.offset < *size;) {
    protocol::RecordingPartT part = call({}, request);
    if (!size) size = part.size_bytes;
    part.size_bytes = *size;
    if (part.bytes.empty() && request.offset < *size)
      throw Error(ErrorCode::Io, "name", "the recording became shorter while it was downloaded");
    part.bytes.resize(std::min<std::uint64_t>(part.bytes.size(), *size - request.offset));
    request.offset += part.bytes.size();
    take(part);
  }
}

std::string Client::invite(std::string_view world, protocol::Role role, std::uint64_t player) {
  protocol::InviteT invitation;
  invitation.role = role;
  invitation.player = player;
  return call(world, invitation).token;
}

void Client::cancel(std::uint64_t request_id) {
  protocol::CancelT cancellation;
  cancellation.request = request_id;
  post({}, cancellation);
}

}  // namespace reprise
