// The part of DiskWorldStore that lets a recorded run go on under another server.

#include <algorithm>
#include <filesystem>

#include "recording/rebuild.hpp"
#include "reprise/limits.hpp"
#include "storage/disk_world_store.hpp"

namespace reprise {

std::vector<std::string> DiskWorldStore::run_recordings() const {
  std::vector<std::string> names;
  std::string name = file_.recording;
  // The count ends a circle of links, which only files that were renamed by hand can make.
  while (names.size() <= file_.segment && is_hosted_name(name) && folder_.has_recording(name)) {
    names.push_back(name);
    const auto header = corrected_header(folder_.open_recording(name));
    if (!header || !header->follows || !continues_run(header->follows->reason)) break;
    name = std::filesystem::path(header->follows->name).stem().string();
  }
  std::ranges::reverse(names);
  return names;
}

DiskWorldStore::Ending DiskWorldStore::read_ending(const World& world, std::uint64_t offset) {
  Ending ending;
  try {
    ending.link = segment_->finish(world);
    ending.link.reason = protocol::LinkReason::Rollover;
    if (const std::optional<Error> failure = fault()) throw Error(*failure);
    const std::unique_ptr<InputFile> input = folder_.open_recording(file_.recording);
    ending.bytes.resize(static_cast<std::size_t>(input->size() - std::min(offset, input->size())));
    ending.bytes.resize(input->read_at(offset, ending.bytes));
  } catch (...) {
    segment_->reopen();
    throw;
  }
  segment_->reopen();
  return ending;
}

void DiskWorldStore::continue_run(const World& world, const RecordingLink& link) {
  begin(file_, next_segment(), world, [&] { return link; });
}

}  // namespace reprise
