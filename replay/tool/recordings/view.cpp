#include <algorithm>

#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/diff.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/replay/recorder.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/subcommands.hpp"
#include "viewer/viewer.hpp"

namespace reprise::cli {
namespace {

/// The interval is short, so that any tick of a scene is reached at once.
constexpr std::uint64_t view_keyframe_interval_ticks = 120;
constexpr std::size_t shown_differences = 8;

/// Records a scene or a snapshot into `file`, and returns the error message if the run ended early.
/// The ticks before a failure are kept, since they are worth looking at.
std::string record_input(const ViewRequest& request, const std::filesystem::path& path,
                         const std::filesystem::path& file) {
  Input input = Input::load(path, request.world, request.revision);
  const std::uint64_t ticks = input.ticks_to_run(request.ticks);
  Recorder recorder(file, input.world, {.keyframe_interval_ticks = view_keyframe_interval_ticks});
  input.world.set_observer(&recorder);
  Progress progress(path);
  std::string failure;
  try {
    for (std::uint64_t done = 0; done < ticks && !stop_requested(); ++done) {
      progress.update(input.world.tick(), static_cast<double>(done) / static_cast<double>(ticks));
      input.script.apply(input.world);
      input.step();
    }
  } catch (const Error& error) {
    failure = error.what();
  }
  input.world.set_observer(nullptr);
  recorder.finish(input.world);
  if (stop_requested()) throw Error(ErrorCode::Io, printable_path(path), "interrupted");
  return failure;
}

view::Comparison comparison_of(const Diff& diff) {
  view::Comparison comparison{diff.notices};
  std::vector<std::string>& lines = comparison.lines;
  for (const DiffFile& file : diff.files) {
    if (!file.fault.empty())
      lines.push_back((&file == diff.files.data() ? "A: " : "B: ") + file.fault);
  }
  if (!diff.cause) {
    lines.push_back("The runs are the same in all " + count_with_noun(diff.ticks_matched, "tick") +
                    " that both have.");
    return comparison;
  }
  comparison.tick = diff.states ? diff.states->tick : diff.hash_tick.value_or(diff.tick);
  if (diff.hash_tick) comparison.tick = std::min(*comparison.tick, *diff.hash_tick);
  lines.push_back("The runs first differ at tick " + std::to_string(*comparison.tick) + ".");
  for (const DiffCommand& command : diff.differing_commands) {
    lines.push_back("tick " + std::to_string(command.tick) + ", " +
                    (command.found_in == FoundIn::A ? "A" : "B") + " has " + command.json);
  }
  if (diff.states) {
    comparison.bodies = diff.states->comparison.bodies;
    for (const StateDifference& difference : diff.states->comparison.differences) {
      if (difference.level != DifferenceLevel::Summary) lines.push_back(describe(difference));
    }
  }
  return comparison;
}

/// Opens the runs to show. Returns false if a recording has no intact tick.
bool open_runs(const ViewRequest& request, view::ViewerOptions& options) {
  catch_stop_signals();
  // Holds the recordings that are made of scenes. Open files stay readable after it is removed.
  std::optional<TemporaryFolder> scratch;
  std::vector<std::filesystem::path> files;
  const std::vector<NamedRules> rules = load_rules_and_warn(request.rules);
  for (const std::filesystem::path path : request.inputs) {
    const SegmentPaths segments = segments_to_read(path, request.alone);
    const bool recorded = segments.size() > 1 || (!is_fifo(status_of(path)) &&
                                                  detect_file_kind(path) == FileKind::Recording);
    if (!recorded && !scratch) scratch.emplace();
    files.push_back(recorded ? path : scratch->path() / std::to_string(files.size() + 1));
    std::string notice = recorded ? "" : record_input(request, path, files.back());
    try {
      const Recording recording = Recording::open(recorded ? segments : SegmentPaths{files.back()});
      if (recording.fault()) notice = recording.fault()->what();
      if (const auto gaps = recording.gaps(); !gaps.empty()) notice = gaps.front().fault.what();
      const TickRange all = {recording.first_tick(), recording.last_tick()};
      options.runs.push_back(
          {path.string(), open_full_form(recording, all, conversion_of(path, request.world, rules)),
           notice});
    } catch (const RecordingFault& fault) {
      report(in_file(path, fault).what());
      return false;
    } catch (const Error& error) {
      throw in_file(path, error);
    }
    if (!notice.empty()) report("warning: " + printable_path(path) + ": " + notice);
  }
  if (files.size() < 2) return true;
  DiffOptions how{.world = request.world, .shared_ticks = true, .max_listed = shown_differences};
  how.alone = request.alone;
  how.rules = rules;
  how.on_progress = interruptible_progress(request.inputs.front());
  options.comparison = comparison_of(diff_files(files[0], files[1], how));
  return true;
}

std::optional<view::LiveWorld> parse_live_world(std::string_view url) {
  const bool tls = url.starts_with("wss://");
  if (!tls && !url.starts_with("ws://")) return std::nullopt;
  const std::string_view rest = url.substr(url.find('/') + 2);
  const std::size_t slash = std::min(rest.find('/'), rest.size());
  const Address server = parse_address(rest.substr(0, slash));
  // The host's name is written into HTTP headers.
  if (!std::ranges::all_of(server.host, [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '.' || c == '-' || c == ':' || c == '_';
      })) {
    throw Error(ErrorCode::InvalidValue, excerpt(server.host), "is not a host's name");
  }
  return view::LiveWorld{server, tls, std::string(rest.substr(std::min(slash + 1, rest.size())))};
}

}  // namespace

ExitStatus view_runs(const ViewRequest& request) {
  view::require_viewer();
  view::ViewerOptions options{.replay = {request.world, request.resimulate}, .port = request.port};
  for (const std::string& input : request.inputs) {
    if (auto live = parse_live_world(input)) options.live = std::move(live);
  }
  if (!options.live) {
    if (!open_runs(request, options)) return ExitStatus::CutOrDamaged;
  } else if (request.inputs.size() > 1) {
    throw Error(ErrorCode::InvalidValue, "", "a live world is shown alone");
  }
  options.on_listening = [&request](const std::string& url) {
    print("viewing at " + url + "\n");
    const std::string failure = request.no_open ? "" : open_browser(url);
    if (!failure.empty()) report(failure + "; open the address yourself");
  };
  view::serve_viewer(options);
  return ExitStatus::Done;
}

}  // namespace reprise::cli
