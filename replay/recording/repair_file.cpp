// Gathers what a damaged file's checksums and the files beside it can add to its repair.

#include <fmt/format.h>

#include <string>
#include <utility>

#include "protocol/parse_number.hpp"
#include "recording/bit_search.hpp"
#include "recording/log_survey.hpp"
#include "recording/lost_header.hpp"
#include "recording/repair.hpp"
#include "recording/spliced_file.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file_kind.hpp"

namespace reprise {
namespace {

/// The server of release 0.1.0 cut NAME.rpl at a damaged record, and kept the bytes from there on
/// as NAME.OFFSET.dropped.
struct DroppedTail {
  std::filesystem::path recording;
  std::uint64_t offset = 0;
};

std::optional<DroppedTail> parse_dropped_name(const std::filesystem::path& path) {
  if (path.extension() != ".dropped" || !path.stem().has_extension()) return std::nullopt;
  const auto offset = parse_decimal<std::uint64_t>(path.stem().extension().string().substr(1));
  if (!offset) return std::nullopt;
  return DroppedTail{path.parent_path() / path.stem().stem().concat(recording_extension), *offset};
}

/// The head fits if it is sound up to a record that starts at the offset, and its header agrees
/// with the tail. The checksums cannot prove more, since the tail starts with its damage.
bool fits_before(const std::shared_ptr<const InputFile>& head, std::uint64_t offset,
                 const std::shared_ptr<const InputFile>& tail) {
  const protocol::RecordingHeaderT header = read_recording_header(head);
  LogReader log(head);
  while (log.place().offset() < offset && log.next()) {
  }
  if (log.place().offset() != offset) return false;
  const std::optional<LostHeader> lost = infer_lost_header(tail);
  return !lost || (lost->header.simulation_revision == header.simulation_revision &&
                   lost->header.precision == header.precision);
}

/// Returns the recording as it was before the tail was cut off, or null if its start is not there.
std::shared_ptr<const InputFile> rejoined(std::shared_ptr<const InputFile> tail,
                                          const DroppedTail& dropped, Disk& disk,
                                          std::vector<std::string>& notices) {
  const std::string name = printable(dropped.recording.filename().string());
  std::string problem = "no longer starts with";
  try {
    const std::shared_ptr<const InputFile> head = disk.open_input(dropped.recording);
    if (fits_before(head, dropped.offset, tail)) {
      notices.push_back(
          fmt::format("it is read after the first {} bytes of {}, and offsets count "
                      "from the start of that file",
                      dropped.offset, name));
      return std::make_shared<SplicedFile>(head, dropped.offset, std::move(tail), 0);
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Damaged) problem = "cannot be read, and should hold";
  }
  notices.push_back(
      fmt::format("{} {} the {} bytes that came before this file, with the header and "
                  "the first geometry",
                  name, problem, dropped.offset));
  return nullptr;
}

std::optional<RecordingFault> first_fault(std::shared_ptr<const InputFile> file) try {
  return scan_outline(std::move(file)).fault;
} catch (const RecordingFault& fault) {
  return fault;
}

/// Returns the file with its flipped bits put right, or null if none is found. Small records come
/// first, since one large record could spend the whole budget.
std::shared_ptr<const InputFile> with_bits_corrected(std::shared_ptr<const InputFile> file,
                                                     std::uint64_t budget_bytes) {
  constexpr std::uint64_t small_record_bytes = 4096;
  const auto corrected = std::make_shared<CorrectedFile>(std::move(file));
  BitSearchLimits search = {small_record_bytes, budget_bytes};
  survey_log(*corrected, search);
  search.record_bytes = limits::max_record_bytes;
  survey_log(*corrected, search);
  return corrected->has_corrections() ? corrected : nullptr;
}

/// Geometry is named by its content, so any recording that has it will do.
SpareGeometry geometry_in_run_of(std::filesystem::path file, Disk& disk) {
  return [file = std::move(file), &disk, opened = false,
          run = std::optional<Recording>()](std::uint64_t content) mutable -> std::optional<Bytes> {
    try {
      if (!std::exchange(opened, true)) run = Recording::open(find_segments(file, disk), disk);
      return run ? std::optional(run->geometry_data(content)) : std::nullopt;
    } catch (const Error&) {
      return std::nullopt;
    }
  };
}

}  // namespace

std::optional<std::filesystem::path> recording_of_dropped(const std::filesystem::path& path) {
  const std::optional<DroppedTail> dropped = parse_dropped_name(path);
  return dropped ? std::optional(dropped->recording) : std::nullopt;
}

Repair repair_file(const std::filesystem::path& path, const PartOutput& open_part, Disk& disk) {
  std::shared_ptr<const InputFile> file = disk.open_input(path);
  std::vector<std::string> notices;
  const std::optional<DroppedTail> dropped = parse_dropped_name(path);
  const auto whole = dropped ? rejoined(file, *dropped, disk, notices) : file;
  // A tail alone has no start from which its checksums could be followed.
  const std::optional<RecordingFault> fault = whole ? first_fault(whole) : std::nullopt;
  if (whole) file = whole;
  const SpareGeometry spare = geometry_in_run_of(dropped ? dropped->recording : path, disk);

  Repair repair;
  std::shared_ptr<const InputFile> corrected;
  // The long search is made only if the ordinary one has saved nothing.
  for (const std::uint64_t budget_bytes :
       {ordinary_bit_search_bytes, limits::max_bit_search_bytes}) {
    if (fault) corrected = with_bits_corrected(file, budget_bytes);
    try {
      repair = copy_sound_parts(corrected ? corrected : file, open_part, spare);
    } catch (const RecordingFault& unreadable) {
      repair.fault = unreadable;
    }
    if (!fault || !repair.parts.empty()) break;
  }
  if (fault) repair.fault = fault;
  if (corrected && !repair.parts.empty()) {
    notices.emplace_back("wrong bits were put right where the checksums show what they were");
  }
  repair.notices.insert(repair.notices.begin(), notices.begin(), notices.end());
  return repair;
}

}  // namespace reprise
