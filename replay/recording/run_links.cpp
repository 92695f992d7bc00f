// Checks the links between a run's segments, and decides which ticks the run takes from each.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "recording/run_outline.hpp"
#include "recording/run_reader.hpp"
#include "recording/segment_files.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/recording.hpp"

namespace reprise {
namespace {

bool is_recovery(const RunSegment& segment) {
  const auto& link = segment.outline->header.follows;
  return link && link->reason == protocol::LinkReason::Recovery;
}

/// A recording in the form Inputs is always one file.
bool same_layout(const protocol::RecordingHeaderT& a, const protocol::RecordingHeaderT& b) {
  return a.simulation_revision == b.simulation_revision && a.precision == b.precision &&
         a.stores_states == b.stores_states && a.form == protocol::RecordingForm::Full &&
         b.form == a.form;
}

class RunJoiner {
 public:
  RunJoiner(const SegmentPaths& paths, Disk& disk, const OutlineReader& read) {
    for (const std::filesystem::path& path : paths) names_.insert(path.filename().string());
    const SegmentFiles files(disk);
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const std::string name = paths[i].filename().string();
      try {
        RecordingOutline outline = read(i, files.open(paths[i]));
        // Only the first header is shown, and a long run's would fill the memory.
        if (!run_.segments.empty()) outline.header.metadata.clear();
        RunOutline lone = RunOutline::of(std::make_shared<RecordingOutline>(std::move(outline)));
        lone.segments[0].name = name;
        add(std::move(lone.segments[0]));
      } catch (const RecordingFault& fault) {
        note(fault.in_segment(name));
      }
    }
    if (run_.segments.empty()) throw RecordingFault(run_.fault.value());
  }

  /// Reads across each link, which compares the states on its two sides.
  void compare_states() {
    for (std::size_t i = 0; i + 1 < run_.segments.size(); ++i) {
      if (!run_.joins_next(i)) continue;
      try {
        RunReader reader(run_, {i, run_.segments[i].outline->index.keyframes.back()});
        while (reader.segment() == i && reader.next()) {
        }
      } catch (const RecordingFault& fault) {
        run_.segments[i + 1].gap_before = fault;
      }
    }
  }

  RunOutline finish() && {
    std::vector<RunSegment>& segments = run_.segments;
    for (std::size_t i = segments.size(); i-- > 0;) {
      RunSegment& segment = segments[i];
      if (segment.gap_before) {
        segment.gap_before = segment.gap_before->resuming_at(segment.first_tick());
      } else if (i > 0 && !is_recovery(segment)) {
        ++segment.first_sought_tick;
      }
      if (i + 1 == segments.size()) continue;
      segment.last_tick = std::min(segment.last_tick, segments[i + 1].first_tick());
      segment.first_sought_tick =
          std::min(segment.first_sought_tick, segments[i + 1].first_sought_tick);
    }
    return std::move(run_);
  }

 private:
  /// The run's fault is the first since its last tick, until another segment takes it as its gap.
  void note(const RecordingFault& fault) {
    if (!run_.fault) run_.fault = fault;
  }

  void add(RunSegment segment) {
    if (last_is_doubtful_ && !has_room_after(run_.segments.back(), segment) &&
        has_room_after(run_.segments[run_.segments.size() - 2], segment)) {
      run_.fault = run_.segments.back().gap_before;
      run_.segments.pop_back();
    }
    last_is_doubtful_ = false;
    if (!run_.segments.empty()) {
      const RunSegment& previous = run_.segments.back();
      const std::string cause = link_fault(previous, segment);
      if (!cause.empty()) note(RecordingFault::broken_link(segment.name, cause));
      if (!same_layout(previous.outline->header, segment.outline->header)) return;
      if (!has_room_after(previous, segment)) return;
      last_is_doubtful_ = !cause.empty() && !is_recovery(segment) && !previous.outline->fault;
    }
    segment.gap_before = std::exchange(run_.fault, std::nullopt);
    if (segment.outline->fault) note(segment.outline->fault->in_segment(segment.name));
    run_.segments.push_back(std::move(segment));
  }

  /// Only a recovery may go back into the ticks of the segment before.
  static bool has_room_after(const RunSegment& previous, const RunSegment& segment) {
    return segment.first_tick() >=
           (is_recovery(segment) ? previous.first_tick() : previous.last_tick);
  }

  /// Returns what is wrong with the link, as words that follow the later segment's name.
  std::string link_fault(const RunSegment& previous, const RunSegment& segment) const {
    const protocol::RecordingHeaderT& header = segment.outline->header;
    const std::string before = printable(previous.name);
    if (!header.follows || !continues_run(header.follows->reason) ||
        !same_layout(previous.outline->header, header)) {
      return "belongs to another run than " + before;
    }
    const protocol::PreviousRecordingT& link = *header.follows;
    const bool named = link.name == previous.name;
    const bool meets = segment.first_tick() == previous.last_tick;
    if (is_recovery(segment) ? !named && !meets : link.checksum != previous.outline->checksum) {
      if (named) {
        return fmt::format("follows another {} than the one here, so one of them was replaced",
                           before);
      }
      return fmt::format("follows {}, which is missing or has been replaced", excerpt(link.name));
    }
    if (!named && names_.contains(link.name)) {
      return fmt::format("follows {}, but that segment is now named {}, so files were swapped",
                         excerpt(link.name), before);
    }
    if (meets && (is_recovery(segment) || link.last_tick == previous.last_tick)) return {};
    return fmt::format("{} tick {}, but {} ends at tick {}",
                       is_recovery(segment) ? "was recovered at" : "goes on from",
                       meets ? link.last_tick : segment.first_tick(), before, previous.last_tick);
  }

  RunOutline run_;
  std::set<std::string> names_;
  /// Whether the last segment may come from another run, since its link is broken. It gives way
  /// if its ticks would keep the next segment out.
  bool last_is_doubtful_ = false;
};

}  // namespace

RunOutline read_run(const SegmentPaths& paths, Disk& disk) {
  const OutlineReader read = [](std::size_t, std::shared_ptr<const InputFile> file) {
    return read_outline(std::move(file));
  };
  if (paths.size() > 1) return RunJoiner(paths, disk, read).finish();
  return RunOutline::of(std::make_shared<RecordingOutline>(read(0, disk.open_input(paths.at(0)))));
}

RunOutline scan_run(const SegmentPaths& paths, Disk& disk, const OutlineReader& scan) {
  if (paths.size() < 2) {
    return RunOutline::of(
        std::make_shared<RecordingOutline>(scan(0, disk.open_input(paths.at(0)))));
  }
  RunJoiner joiner(paths, disk, scan);
  joiner.compare_states();
  return std::move(joiner).finish();
}

RecordingFault state_mismatch(const RunOutline& run, std::size_t segment) {
  const RunSegment& previous = run.segments[segment - 1];
  return RecordingFault::broken_link(
      run.segments[segment].name,
      "does not start from the state in which " + printable(previous.name) + " ends");
}

}  // namespace reprise
