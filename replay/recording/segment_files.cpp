#include "recording/segment_files.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

namespace reprise {
namespace {

/// This is one for each thread of a usual verification. More threads only cause more reopening.
constexpr std::size_t open_segment_files = 16;

}  // namespace

class SegmentFiles::Recent {
 public:
  explicit Recent(Disk& disk) : disk_(disk) {}

  std::shared_ptr<const InputFile> get(const std::filesystem::path& path) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(files_, path, &Entry::first);
    if (found != files_.end()) {
      files_.splice(files_.begin(), files_, found);
    } else {
      files_.emplace_front(path, disk_.open_input(path));
      if (files_.size() > open_segment_files) files_.pop_back();
    }
    return files_.front().second;
  }

 private:
  using Entry = std::pair<std::filesystem::path, std::shared_ptr<const InputFile>>;

  Disk& disk_;
  std::mutex mutex_;
  /// The open files, the most recently read first.
  std::list<Entry> files_;
};

/// If the path has come to name another file, the records' checksums fail.
class SegmentFiles::File final : public InputFile {
 public:
  File(std::shared_ptr<Recent> recent, std::filesystem::path path)
      : recent_(std::move(recent)), path_(std::move(path)), size_(recent_->get(path_)->size()) {}

  std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const override {
    return recent_->get(path_)->read_at(offset, out);
  }
  std::uint64_t size() const override { return size_; }

 private:
  std::shared_ptr<Recent> recent_;
  std::filesystem::path path_;
  std::uint64_t size_;
};

SegmentFiles::SegmentFiles(Disk& disk) : recent_(std::make_shared<Recent>(disk)) {}

std::shared_ptr<const InputFile> SegmentFiles::open(const std::filesystem::path& path) const {
  return std::make_shared<File>(recent_, path);
}

}  // namespace reprise
