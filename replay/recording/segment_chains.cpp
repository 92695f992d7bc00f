// Links are made from the strongest evidence to the weakest, and each file gets at most one
// predecessor and one successor. The weak links are those of a run that has been tampered with.
// They are made so that the run is reported as broken, instead of seeming to end early.

#include "recording/segment_chains.hpp"

#include <xxhash.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>

#include "recording/recording_outline.hpp"
#include "reprise/replay/recording.hpp"

namespace reprise {
namespace {

struct ChainMember : SeriesFile {
  bool has_header = false;
  std::optional<protocol::PreviousRecordingT> follows;
  /// The checksum of the End record, or 0 if the file has none.
  std::uint64_t checksum = 0;
  /// The files of a run agree in this.
  std::tuple<std::uint32_t, protocol::Precision, bool> layout;
  /// These are hashes of the server's metadata, or 0. It names the world in each segment, and gives
  /// those after the first a lineage, which tells two runs of one name apart.
  std::uint64_t world = 0, lineage = 0;
  ChainMember* next = nullptr;
  bool has_previous = false;

  bool continues() const { return follows && continues_run(follows->reason); }
  /// A file with a number that follows nothing is another recording, whose number was skipped.
  bool is_in_series() const { return may_be_first || follows || !has_header; }
  bool fits(const ChainMember& other) const {
    return !has_header || !other.has_header || layout == other.layout;
  }
  bool resembles(const ChainMember& other) const {
    if (!has_header) return true;
    return fits(other) && world == other.world &&
           (lineage == 0 || other.lineage == 0 || lineage == other.lineage);
  }
};

std::uint64_t hash_of_metadata(const protocol::RecordingHeaderT& header, std::string_view key) {
  for (const auto& entry : header.metadata) {
    if (entry->key == key) return XXH3_64bits(entry->value.data(), entry->value.size());
  }
  return 0;
}

/// Returns nothing for what is not a file, cannot be opened or has another format.
std::optional<ChainMember> read_member(Disk& disk, const std::filesystem::path& folder,
                                       const SeriesFile& file) {
  ChainMember member = {file};
  try {
    const std::shared_ptr<const InputFile> input = disk.open_input(folder / file.name);
    member.checksum = claimed_end_checksum(*input);
    const protocol::RecordingHeaderT header = read_recording_header(input);
    member.has_header = true;
    if (header.follows) member.follows = *header.follows;
    if (!header.follows) member.number = 1;
    member.layout = {header.simulation_revision, header.precision, header.stores_states};
    member.world = hash_of_metadata(header, "world");
    member.lineage = hash_of_metadata(header, "lineage");
    return member;
  } catch (const RecordingFault&) {
    return member;
  } catch (const Error&) {
    return std::nullopt;
  }
}

class Chaining {
 public:
  explicit Chaining(std::vector<ChainMember> members) : members_(std::move(members)) {
    std::ranges::stable_sort(members_, {}, &ChainMember::number);
    for (ChainMember& member : members_) {
      by_name_.emplace(member.name, &member);
      if (member.checksum != 0) by_checksum_.emplace(member.checksum, &member);
      if (member.follows && !member.continues()) ended_by_load_.insert(member.follows->name);
    }
  }

  std::vector<SegmentChain> chains() {
    link_each([&](const ChainMember& member) {
      ChainMember* named = named_by(member);
      return named != nullptr && named->checksum == member.follows->checksum ? named : nullptr;
    });
    link_each([&](const ChainMember& member) { return with_checksum_of(member); });
    link_each([&](const ChainMember& member) { return plausible_previous(member); });
    bridge_missing_files();
    link_each([&](const ChainMember& member) { return named_by(member); });

    // Files that follow each other in a circle have no first one, and so are in no chain.
    std::vector<SegmentChain> found;
    for (const ChainMember& first : members_) {
      if (first.has_previous) continue;
      SegmentChain& chain = found.emplace_back(SegmentChain{{}, first.continues()});
      for (const ChainMember* at = &first; at != nullptr; at = at->next) {
        chain.names.push_back(at->name);
      }
    }
    return found;
  }

 private:
  ChainMember* named_by(const ChainMember& member) const {
    const auto found = by_name_.find(member.follows->name);
    return found == by_name_.end() ? nullptr : found->second;
  }

  ChainMember* with_checksum_of(const ChainMember& member) const {
    const auto found = by_checksum_.find(member.follows->checksum);
    return found == by_checksum_.end() ? nullptr : found->second;
  }

  /// Returns the named file, unless another recording seems to have taken its place.
  ChainMember* plausible_previous(const ChainMember& member) const {
    ChainMember* named = named_by(member);
    return named != nullptr && named->is_in_series() && named->resembles(member) ? named : nullptr;
  }

  static void link(ChainMember* previous, ChainMember& member) {
    if (previous == nullptr || previous == &member || previous->next != nullptr) return;
    if (!previous->fits(member)) return;
    previous->next = &member;
    member.has_previous = true;
  }

  template <class Choose>
  void link_each(const Choose& previous_of) {
    for (ChainMember& member : members_) {
      if (member.continues() && !member.has_previous) link(previous_of(member), member);
    }
  }

  /// A file whose predecessor is gone, or whose header is, goes after the nearest lower number.
  void bridge_missing_files() {
    ChainMember* nearest = nullptr;
    std::map<std::pair<std::uint64_t, std::uint64_t>, ChainMember*> nearest_alike;
    for (ChainMember& member : members_) {
      if (!member.is_in_series()) continue;
      ChainMember*& alike = nearest_alike[{member.world, member.lineage}];
      ChainMember* previous = nearest;
      if (member.has_header && previous != nullptr && previous->has_header) {
        previous = alike != nullptr ? alike : nearest_alike[{member.world, 0}];
      }
      if (previous != nullptr && lacks_previous(member) && may_precede(*previous, member)) {
        link(previous, member);
      }
      nearest = alike = &member;
    }
  }

  bool lacks_previous(const ChainMember& member) const {
    if (!member.has_header) return member.number > 1;
    return member.continues() && !member.has_previous && with_checksum_of(member) == nullptr &&
           plausible_previous(member) == nullptr;
  }

  bool may_precede(const ChainMember& previous, const ChainMember& member) const {
    if (ended_by_load_.contains(previous.name)) return false;
    return !previous.continues() || !member.has_header ||
           previous.follows->last_tick <= member.follows->last_tick;
  }

  std::vector<ChainMember> members_;
  std::map<std::string, ChainMember*> by_name_;
  std::map<std::uint64_t, ChainMember*> by_checksum_;
  std::set<std::string> ended_by_load_;
};

}  // namespace

std::vector<SegmentChain> chain_segments(Disk& disk, const std::filesystem::path& folder,
                                         const std::vector<SeriesFile>& files) {
  std::vector<ChainMember> members;
  for (const SeriesFile& file : files) {
    if (std::optional<ChainMember> member = read_member(disk, folder, file)) {
      members.push_back(std::move(*member));
    }
  }
  return Chaining(std::move(members)).chains();
}

}  // namespace reprise
