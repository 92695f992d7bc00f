#include "sessions/world_actor.hpp"

#include <functional>
#include <utility>

namespace reprise {

WorldActor::WorldActor(Host& owner, const std::string& name, protocol::WorldFileT file,
                       std::optional<World> world)
    : Strand(owner.executor()),
      host(owner),
      store(host.context(), host.folder(), name, std::move(file)),
      hosted(host.context(), *this, name, store, world ? std::move(*world) : store.recover()),
      match(hosted, std::bind_front(&DataFolder::write_desync_report, &host.folder())) {
  for (const auto& pass : store.file().passes) passes.add(*pass);
  try {
    hosted.configure();
    if (const auto& request = store.file().match) match.resume(*request);
  } catch (const Error&) {
    // Recovery has taken the end marker off the recording, so it must be finished again.
    close();
    throw;
  }
}

void WorldActor::destroy() {
  if (match.is_running()) {
    store.update_file_or_warn([](protocol::WorldFileT& file) { file.match.reset(); });
    match.finish();
  }
  if (store.is_recording()) stop_recording();
  hosted.destroy();
  host.remove(hosted.name());
}

void WorldActor::detach(std::shared_ptr<Outbox> client) {
  post([this, gone = std::move(client)] {
    if (match.is_running()) match.get().disconnect(*gone);
    hosted.subscribers().remove(*gone);
    hosted.publish();
  });
}

void WorldActor::start_recording(std::string_view name) {
  store.start_recording(name, hosted.confirmed_world());
}

void WorldActor::stop_recording() {
  try {
    store.stop_recording(hosted.confirmed_world());
  } catch (const Error&) {
    hosted.update_stall();
    throw;
  }
  hosted.update_stall();
}

}  // namespace reprise
