#include "storage/run_copy.hpp"

#include <algorithm>
#include <span>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// The strand reads this much of a recording between two ticks, which takes under a millisecond.
constexpr std::size_t copied_part_bytes = limits::max_recording_part_bytes / 4;

Error recording_has_gone(const std::string& name) {
  return {ErrorCode::NotFound, "", "recording " + excerpt(name) + " is no longer there"};
}

}  // namespace

RunCopy::RunCopy(DiskWorldStore& store, const DataFolder& folder)
    : store_(store), folder_(folder), names_(store.run_recordings()) {
  if (names_.empty()) throw recording_has_gone(store.file().recording);
}

void RunCopy::follow_rollovers() {
  if (names_.back() == store_.file().recording) return;
  const std::vector<std::string> run = store_.run_recordings();
  const auto known = std::ranges::find(run, names_.back());
  if (known == run.end()) throw recording_has_gone(names_.back());
  names_.insert(names_.end(), known + 1, run.end());
}

Bytes RunCopy::read_part() const {
  if (is_at_last() && ending_) {
    const auto rest = std::span(ending_->bytes).subspan(offset_ - ending_offset_);
    const auto taken = rest.first(std::min(rest.size(), copied_part_bytes));
    return {taken.begin(), taken.end()};
  }
  const std::unique_ptr<InputFile> file = folder_.open_recording(names_[index_]);
  const std::uint64_t left = file->size() - std::min(offset_, file->size());
  Bytes bytes(static_cast<std::size_t>(std::min<std::uint64_t>(left, copied_part_bytes)));
  bytes.resize(file->read_at(offset_, bytes));
  return bytes;
}

std::optional<protocol::CopyRecordingT> RunCopy::next_part() {
  if (has_caught_up_ && !ending_) return std::nullopt;
  follow_rollovers();
  protocol::CopyRecordingT part;
  for (part.bytes = read_part(); part.bytes.empty(); part.bytes = read_part()) {
    if (is_at_last()) return std::nullopt;
    ++index_;
    offset_ = 0;
  }
  has_caught_up_ = is_at_last() && part.bytes.size() < copied_part_bytes;
  part.name = names_[index_];
  part.offset = offset_;
  offset_ += part.bytes.size();
  return part;
}

void RunCopy::end_at(const World& world) {
  follow_rollovers();
  ending_offset_ = is_at_last() ? offset_ : 0;
  ending_ = store_.read_ending(world, ending_offset_);
}

protocol::PreviousRecordingT RunCopy::link() const {
  protocol::PreviousRecordingT link;
  link.name = ending_->link.name;
  link.last_tick = ending_->link.last_tick;
  link.checksum = ending_->link.checksum;
  return link;
}

}  // namespace reprise
