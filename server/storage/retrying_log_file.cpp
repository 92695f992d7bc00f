#include "storage/retrying_log_file.hpp"

#include <utility>

namespace reprise {

class RetryingLogFile::File final : public OutputFile {
 public:
  explicit File(RetryingLogFile& owner) : owner_(owner) {}
  void write(std::span<const std::uint8_t> bytes) override { owner_.write(bytes); }
  void sync() override { owner_.healthy_file().sync(); }
  void commit() override { owner_.healthy_file().commit(); }

 private:
  RetryingLogFile& owner_;
};

std::unique_ptr<OutputFile> RetryingLogFile::open_output(const std::filesystem::path& path,
                                                         WriteMode mode) {
  file_ = disk_.open_output(path, mode);
  path_ = path;
  return std::make_unique<File>(*this);
}

std::unique_ptr<OutputFile> RetryingLogFile::open_append(const std::filesystem::path& path,
                                                         std::uint64_t kept_bytes) {
  path_ = path;
  size_ = kept_bytes;
  try {
    file_ = disk_.open_append(path, kept_bytes);
  } catch (const Error& error) {
    set_fault(error);
  }
  return std::make_unique<File>(*this);
}

std::optional<Error> RetryingLogFile::fault() const {
  const std::lock_guard lock(mutex_);
  return fault_;
}

void RetryingLogFile::set_fault(const Error& error) {
  const std::lock_guard lock(mutex_);
  fault_.emplace(ErrorCode::Io, "", error.cause());
}

void RetryingLogFile::write(std::span<const std::uint8_t> bytes) {
  try {
    if (unwritten_.empty() && !fault()) return write_through(bytes);
  } catch (const Error& error) {
    set_fault(error);
  }
  unwritten_.insert(unwritten_.end(), bytes.begin(), bytes.end());
}

void RetryingLogFile::write_through(std::span<const std::uint8_t> bytes) {
  file_->write(bytes);
  if (context_.options.sync == SyncMode::EveryTick) file_->sync();
  size_ += bytes.size();
  context_.metrics.bytes_recorded += bytes.size();
  if (context_.options.sync == SyncMode::Interval) schedule_sync();
}

bool RetryingLogFile::retry() {
  if (!fault()) return true;
  try {
    // Reopening cuts off the torn end of the failed write, and repeats a failed sync.
    std::shared_ptr<OutputFile> reopened = disk_.open_append(path_, size_);
    {
      const std::lock_guard lock(mutex_);
      file_ = std::move(reopened);
      fault_.reset();
    }
    write_through(unwritten_);
    unwritten_ = Bytes();
    return true;
  } catch (const Error& error) {
    set_fault(error);
    return false;
  }
}

OutputFile& RetryingLogFile::healthy_file() {
  if (!retry()) throw Error(*fault());
  return *file_;
}

void RetryingLogFile::schedule_sync() {
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(is_sync_scheduled_, true)) return;
  }
  Executor& executor = context_.executor;
  const Duration interval = context_.options.sync_interval;
  // Syncs fall on whole intervals of the clock, so that all worlds share the file system's journal
  // commit.
  const Time now = executor.now();
  const Time due = interval.count() > 0 ? now - now.time_since_epoch() % interval + interval : now;
  executor.post_at(due, [&executor, weak = weak_from_this()] {
    executor.post_blocking([weak] {
      if (const auto self = weak.lock()) self->sync_in_background();
    });
  });
}

void RetryingLogFile::sync_in_background() {
  std::unique_lock lock(mutex_);
  is_sync_scheduled_ = false;
  const std::shared_ptr<OutputFile> file = file_;
  lock.unlock();
  try {
    file->sync();
  } catch (const Error& error) {
    set_fault(error);
  }
}

}  // namespace reprise
