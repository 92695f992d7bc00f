// Sorts the names in a folder into series, which are the files that could form a run. Only the
// series that someone asks about are opened.

#include "reprise/replay/segments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "platform/paths.hpp"
#include "protocol/parse_number.hpp"
#include "recording/recording_outline.hpp"
#include "recording/segment_chains.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file_kind.hpp"

namespace reprise {
namespace {

constexpr std::size_t segment_number_digits = 10;
/// No shortening reaches this far into a NAME, so these bytes identify its series.
constexpr std::size_t series_key_bytes = limits::max_hosted_name_bytes - 1 - segment_number_digits;

/// The two ways to read a file's name, since a NAME may itself end in a number.
struct SeriesName {
  /// The series that the file would start.
  std::string own;
  /// The series in which it would be a later segment, if its name ends in a number.
  std::optional<std::string> parent;
  std::uint64_t number = 1;
};

std::optional<SeriesName> parse_series_name(std::string_view name) {
  if (!name.ends_with(recording_extension)) return std::nullopt;
  name.remove_suffix(recording_extension.size());
  SeriesName parsed = {std::string(name.substr(0, series_key_bytes))};
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return parsed;
  const std::string_view digits = name.substr(dot + 1);
  const std::optional<std::uint64_t> number = parse_decimal<std::uint64_t>(digits);
  if (number && *number > 1 && digits.size() <= segment_number_digits && digits[0] != '0') {
    parsed.parent = name.substr(0, std::min(dot, series_key_bytes));
    parsed.number = *number;
  }
  return parsed;
}

}  // namespace

class SegmentFinder::Folders {
 public:
  explicit Folders(Disk& disk) : disk_(disk) {}

  const SegmentPaths& segments_of(const std::filesystem::path& file) {
    const SegmentPaths* run = longer_run_of(file);
    if (run == nullptr && is_symlink(link_status_of(file))) {
      run = longer_run_of(resolve_links(file));
    }
    if (run == nullptr) return lone_ = {file};
    if (run->size() <= limits::max_run_segments) return *run;
    throw Error(ErrorCode::LimitExceeded, printable(file.string()),
                fmt::format("its run has {} segments; the limit is {}", run->size(),
                            limits::max_run_segments));
  }

 private:
  struct Series {
    std::vector<SeriesFile> files;
    bool has_numbers = false;
    bool chained = false;
    std::deque<SegmentPaths> runs;
    std::map<std::string, const SegmentPaths*> run_by_name;
    /// The first file of the earliest run whose start is gone, if there is one.
    std::string first_remaining;
  };

  using SeriesByKey = std::map<std::string, Series>;

  static SeriesByKey list_series(Disk& disk, const std::filesystem::path& folder) {
    std::vector<std::string> names;
    try {
      names = disk.list(folder.empty() ? "." : folder);
    } catch (const Error&) {
      // A folder that cannot be listed may still let its files be read.
      return {};
    }
    SeriesByKey found;
    for (const std::string& name : names) {
      const std::optional<SeriesName> parsed = parse_series_name(name);
      if (!parsed) continue;
      if (parsed->parent != parsed->own) found[parsed->own].files.push_back({name, 1, true});
      if (!parsed->parent) continue;
      Series& series = found[*parsed->parent];
      series.files.push_back({name, parsed->number, parsed->parent == parsed->own});
      series.has_numbers = true;
    }
    std::erase_if(found, [](const auto& entry) { return !entry.second.has_numbers; });
    return found;
  }

  const SegmentPaths* longer_run_of(const std::filesystem::path& file) {
    const std::optional<SeriesName> parsed = parse_series_name(file.filename().string());
    if (!parsed) return nullptr;
    const SegmentPaths* run = nullptr;
    if (parsed->parent && !follows_nothing(file)) run = run_in(*parsed->parent, file);
    return run != nullptr ? run : run_in(parsed->own, file);
  }

  /// Asking this first spares opening all of `match.2.rpl`, `match.3.rpl` and so on where those are
  /// recordings of their own.
  bool follows_nothing(const std::filesystem::path& file) const {
    try {
      return !read_recording_header(disk_.open_input(file)).follows;
    } catch (const Error&) {
      return false;
    }
  }

  const SegmentPaths* run_in(const std::string& key, const std::filesystem::path& file) {
    const std::filesystem::path folder = file.parent_path();
    auto listed = folders_.find(folder);
    if (listed == folders_.end())
      listed = folders_.emplace(folder, list_series(disk_, folder)).first;
    const auto found = listed->second.find(key);
    if (found == listed->second.end()) return nullptr;
    Series& series = found->second;
    if (!series.chained) chain(folder, series);

    const std::string name = file.filename().string();
    if (const auto run = series.run_by_name.find(name); run != series.run_by_name.end()) {
      return run->second;
    }
    // The files are sorted by name, as the folder's list was.
    if (series.first_remaining.empty() ||
        std::ranges::binary_search(series.files, name, {}, &SeriesFile::name)) {
      return nullptr;
    }
    throw Error(ErrorCode::NotFound, printable(file.string()),
                "there is no such file; the segments that remain of its run start with " +
                    printable(series.first_remaining));
  }

  void chain(const std::filesystem::path& folder, Series& series) const {
    for (const SegmentChain& chain : chain_segments(disk_, folder, series.files)) {
      if (chain.starts_late && series.first_remaining.empty()) {
        series.first_remaining = chain.names.front();
      }
      if (chain.names.size() < 2) continue;
      SegmentPaths& run = series.runs.emplace_back();
      for (const std::string& name : chain.names) {
        run.push_back(folder / name);
        series.run_by_name.emplace(name, &run);
      }
    }
    series.chained = true;
  }

  Disk& disk_;
  std::map<std::filesystem::path, SeriesByKey> folders_;
  SegmentPaths lone_;
};

SegmentFinder::SegmentFinder(Disk& disk) : folders_(std::make_unique<Folders>(disk)) {}

SegmentFinder::~SegmentFinder() = default;

const SegmentPaths& SegmentFinder::segments_of(const std::filesystem::path& file) {
  return folders_->segments_of(file);
}

SegmentPaths find_segments(const std::filesystem::path& file, Disk& disk) {
  return SegmentFinder(disk).segments_of(file);
}

}  // namespace reprise
