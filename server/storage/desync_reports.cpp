// The part of DataFolder that keeps desync reports within their limits. The folder itself is the
// only tally, so a restart resets nothing and deleting a report makes room at once.

#include <set>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "storage/data_folder.hpp"

namespace reprise {
namespace {

constexpr const char* desyncs_folder = "desyncs";
/// One world may take this fraction of all the bytes, and one player this fraction of a world's.
constexpr std::uint64_t share_divisor = 4;

/// What the name of a report's file says. All of it is empty for any other file.
struct ReportName {
  std::string_view world;
  std::string_view player;
  std::string_view stem;
};

/// A world's name may hold dots and any of these words, so the name is read from its end.
ReportName parse_report_name(std::string_view name) {
  constexpr std::string_view player_word = ".player";
  const std::size_t tick = name.rfind(".tick");
  const std::size_t player = name.find(player_word, tick);
  const std::size_t peer = name.find(".peer", player);
  if (peer == std::string_view::npos) return {};
  const std::size_t number = player + player_word.size();
  return {name.substr(0, tick), name.substr(number, peer - number),
          name.substr(0, name.find('.', peer + 1))};
}

void check_bytes(std::uint64_t bytes, std::uint64_t most, const std::string& whose,
                 const char* share) {
  if (bytes <= most) return;
  throw Error(ErrorCode::LimitExceeded, "",
              "the desync reports of " + whose + " would take " + std::to_string(bytes) +
                  " bytes; the limit is " + std::to_string(most) + ", which is " + share +
                  "--max-desync-bytes");
}

}  // namespace

void DataFolder::check_desync_limits(const DesyncFiles& files, std::uint64_t max_bytes) const {
  const std::string player = std::to_string(files.player);
  const std::string world_shown = "world " + excerpt(files.world);
  const std::string player_shown =
      (files.player == 0 ? "the spectators" : "player " + player) + " of " + world_shown;
  const std::vector<std::string> entries = disk_.list(folder_ / desyncs_folder);
  std::set<std::string_view> stems;
  for (const std::string& entry : entries) {
    const ReportName name = parse_report_name(entry);
    if (name.world == files.world && name.player == player) stems.insert(name.stem);
  }
  if (stems.size() >= limits::max_desync_reports) {
    throw Error(ErrorCode::LimitExceeded, "",
                "the folder desyncs has " + std::to_string(stems.size()) + " reports of " +
                    player_shown + ", which is the limit max_desync_reports");
  }

  std::uint64_t of_all = files.host_state.size() + files.peer_state.size() + files.text.size();
  std::uint64_t of_world = of_all;
  std::uint64_t of_player = of_all;
  for (const std::string& entry : entries) {
    const std::uint64_t bytes = size_of(folder_ / desyncs_folder / entry);
    const ReportName name = parse_report_name(entry);
    of_all += bytes;
    if (name.world == files.world) of_world += bytes;
    if (name.world == files.world && name.player == player) of_player += bytes;
  }
  check_bytes(of_player, max_bytes / share_divisor / share_divisor, player_shown,
              "a sixteenth of ");
  check_bytes(of_world, max_bytes / share_divisor, world_shown, "a quarter of ");
  check_bytes(of_all, max_bytes, "all worlds", "");
}

void DataFolder::write_desync_report(const DesyncFiles& files, std::uint64_t max_bytes) const {
  const auto path = [&](const char* ending) {
    return folder_ / desyncs_folder / (files.stem + ending);
  };
  const std::lock_guard guard(desync_mutex_);
  with_error_subject(files.stem, [&] {
    make_subfolder(desyncs_folder);
    check_desync_limits(files, max_bytes);
    try {
      if (!files.host_state.empty()) replace(path(".host.snap"), files.host_state);
      if (!files.peer_state.empty()) replace(path(".peer.snap"), files.peer_state);
      // The text is written last, so that whoever finds it finds the states too.
      replace(path(".txt"), bytes_of(files.text));
    } catch (const Error&) {
      remove_if_possible(path(".host.snap"));
      remove_if_possible(path(".peer.snap"));
      throw;
    }
  });
}

}  // namespace reprise
