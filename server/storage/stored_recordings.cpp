#include "storage/stored_recordings.hpp"

#include <algorithm>
#include <filesystem>

#include "recording/rebuild.hpp"
#include "recording/recording_outline.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

std::string name_of_link(const protocol::PreviousRecordingT& link) {
  return std::filesystem::path(link.name).stem().string();
}

/// Returns null for a link, a folder, or a file that has just been deleted.
std::unique_ptr<protocol::StoredRecordingT> describe_recording(const DataFolder& folder,
                                                               const std::string& name) {
  auto described = std::make_unique<protocol::StoredRecordingT>();
  described->name = name;
  described->running = folder.running_recordings().contains(name);
  try {
    const std::shared_ptr<const InputFile> file = folder.open_recording(name);
    described->size_bytes = file->size();
    const protocol::RecordingHeaderT header = read_recording_header(file);
    described->form = header.form;
    if (header.follows && is_hosted_name(name_of_link(*header.follows)))
      described->follows = name_of_link(*header.follows);
  } catch (const Error& error) {
    // A damaged file is listed, so that it can be fetched and deleted.
    if (error.code() == ErrorCode::NotFound) return nullptr;
  }
  return described;
}

/// Opens a recording. An Error has the field `name`, and no path.
std::unique_ptr<InputFile> open_named_recording(const DataFolder& folder, const std::string& name) {
  try {
    return folder.open_recording(name);
  } catch (const Error& error) {
    throw Error(error.code(), "name", error.cause());
  }
}

/// Returns whether a world needs the recording to go on, to come back, or to end its match.
bool is_needed_by(const DataFolder& folder, const std::string& world, const std::string& name) {
  protocol::WorldFileT file;
  try {
    file = folder.read_world_file(world);
  } catch (const Error&) {
    return folder.has_world_file(world);
  }
  if (name == file.recording || (file.life && name == file.life->small_recording)) return true;
  const std::uint64_t part = name == file.series ? 1 : part_in_series(name, file.series);
  if (part == 0) return false;
  if (part > file.series_part || !folder.running_lineages().contains(file.lineage)) return true;
  // Loading a snapshot starts another run in the same series, and frees the segments before it.
  const std::vector<std::string> run = recordings_of_run(folder, file);
  if (run.empty() || std::ranges::count(run, name) > 0) return true;
  const auto first = corrected_header(folder.open_recording(run.front()));
  return !first || SegmentHeader(run.front(), *first).continues();
}

}  // namespace

std::vector<std::string> recordings_of_run(const DataFolder& folder,
                                           const protocol::WorldFileT& file) {
  std::vector<std::string> names;
  std::string name = file.recording;
  // The count ends a circle of links, which only files that were renamed by hand can make.
  while (names.size() <= file.segment && is_hosted_name(name) && folder.has_recording(name)) {
    names.push_back(name);
    const auto header = corrected_header(folder.open_recording(name));
    if (!header || !header->follows || !continues_run(header->follows->reason)) break;
    name = name_of_link(*header->follows);
  }
  std::ranges::reverse(names);
  return names;
}

protocol::RecordingListT list_recordings(const DataFolder& folder,
                                         const protocol::ListRecordingsT& request) {
  std::vector<std::string> names = folder.recordings();
  std::erase_if(names, [&](const std::string& name) {
    return name <= request.after || !name.starts_with(request.prefix) || !is_hosted_name(name);
  });
  // The files' order is another, since `a.2.rpl` comes before `a.rpl`.
  std::ranges::sort(names);
  protocol::RecordingListT list;
  for (const std::string& name : names) {
    auto described = describe_recording(folder, name);
    if (!described) continue;
    list.has_more = list.recordings.size() == request.limit;
    if (list.has_more) break;
    list.recordings.push_back(std::move(described));
  }
  return list;
}

protocol::RecordingPartT read_recording(const DataFolder& folder,
                                        const protocol::ReadRecordingT& request,
                                        std::size_t max_bytes) {
  protocol::RecordingPartT part;
  // This is asked first, so that a size which is given as final is so.
  part.running = folder.running_recordings().contains(request.name);
  const std::unique_ptr<InputFile> file = open_named_recording(folder, request.name);
  part.size_bytes = file->size();
  if (request.offset > part.size_bytes) {
    throw Error(ErrorCode::InvalidValue, "offset",
                "the recording has only " + std::to_string(part.size_bytes) + " bytes");
  }
  const std::uint64_t wanted = request.max_bytes ? *request.max_bytes : max_bytes;
  part.bytes.resize(static_cast<std::size_t>(
      std::min<std::uint64_t>({wanted, max_bytes, part.size_bytes - request.offset})));
  part.bytes.resize(file->read_at(request.offset, part.bytes));
  return part;
}

void delete_recording(const DataFolder& folder, const std::string& name,
                      const std::function<bool(const std::string& world)>& is_being_made) {
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorCode::InUse, "name", "the recording " + excerpt(name) + " " + cause);
  };
  // Without a header, only the name tells of the series.
  std::set<std::string> series = {name, name.substr(0, name.rfind('.'))};
  std::string writer;
  if (const auto stored = corrected_header(open_named_recording(folder, name))) {
    const SegmentHeader header(name, *stored);
    series.insert(header.id.series);
    if (is_hosted_name(header.world)) writer = header.world;
  }
  // A world has its file by the time that either of these two ends, so the files are read last.
  if (folder.running_recordings().contains(name)) refuse("is still being written");
  if (is_being_made(writer)) refuse("belongs to the world " + excerpt(writer));
  std::set<std::string> worlds;
  if (!writer.empty()) worlds.insert(writer);
  for (const std::string& each : series) worlds.merge(folder.claimants_in_series(each));
  for (const std::string& world : worlds) {
    if (is_needed_by(folder, world, name)) refuse("belongs to the world " + excerpt(world));
  }
  folder.disk().remove(folder.recording_path(name));
}

}  // namespace reprise
