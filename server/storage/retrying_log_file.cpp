#include "storage/retrying_log_file.hpp"

#include <algorithm>
#include <utility>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

constexpr std::chrono::seconds failed_sync_retry_time{1};
constexpr std::size_t rewrite_chunk_bytes = std::size_t{1} << 20;
/// Once it is empty, a larger buffer than this is given back.
constexpr std::size_t idle_buffer_bytes = std::size_t{64} << 10;

}  // namespace

class RetryingLogFile::File final : public OutputFile {
 public:
  explicit File(RetryingLogFile& owner) : owner_(owner) {}
  void write(std::span<const std::uint8_t> bytes) override { owner_.write(bytes); }
  void sync() override {
    if (!owner_.diverted_ && !owner_.sync()) throw Error(*owner_.fault());
  }
  void commit() override { sync(); }

 private:
  RetryingLogFile& owner_;
};

std::unique_ptr<OutputFile> RetryingLogFile::open_output(const std::filesystem::path& path,
                                                         WriteMode mode) {
  path_ = path;
  try {
    file_ = disk_.open_output(path, mode);
    is_created_ = true;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::AlreadyExists) throw;
    set_fault(error);
  }
  return std::make_unique<File>(*this);
}

void RetryingLogFile::distrust_from(std::uint64_t offset) {
  synced_.bytes = offset;
  may_have_dropped_ = true;
}

std::unique_ptr<OutputFile> RetryingLogFile::open_append(const std::filesystem::path& path,
                                                         std::uint64_t kept_bytes) {
  if (diverted_) return std::make_unique<File>(*this);
  const std::lock_guard sync_lock(sync_mutex_);
  {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(is_created_, true)) {
      path_ = path;
      if (!may_have_dropped_) synced_.bytes = kept_bytes;
      written_.bytes = kept_offset_ = kept_bytes;
    }
    written_.bytes = std::min(written_.bytes, kept_bytes);
    synced_.bytes = std::min(synced_.bytes, kept_bytes);
    kept_offset_ = std::min(kept_offset_, kept_bytes);
    kept_.resize(static_cast<std::size_t>(kept_bytes - kept_offset_));
  }
  reopen();
  return std::make_unique<File>(*this);
}

Bytes RetryingLogFile::divert(const std::function<void()>& action) {
  diverted_.emplace();
  try {
    action();
  } catch (...) {
    diverted_.reset();
    throw;
  }
  return *std::exchange(diverted_, std::nullopt);
}

std::optional<Error> RetryingLogFile::fault() const {
  const std::lock_guard lock(mutex_);
  return fault_;
}

void RetryingLogFile::set_fault(const Error& error) {
  const std::lock_guard lock(mutex_);
  fault_.emplace(is_created_ ? ErrorCode::Io : error.code(), "", error.cause());
}

void RetryingLogFile::write(std::span<const std::uint8_t> bytes) {
  if (diverted_) {
    diverted_->insert(diverted_->end(), bytes.begin(), bytes.end());
    return;
  }
  if (fault()) return keep(bytes, false);
  try {
    file_->write(bytes);
  } catch (const Error& error) {
    set_fault(error);
    return keep(bytes, false);
  }
  context_.metrics.bytes_recorded += bytes.size();
  keep(bytes, true);
  if (context_.options.sync == SyncMode::EveryTick) try_sync();
}

void RetryingLogFile::keep(std::span<const std::uint8_t> bytes, bool is_written) {
  const std::lock_guard lock(mutex_);
  if (is_written) {
    written_.bytes += bytes.size();
    if (kept_.size() + bytes.size() > limits::max_unsynced_bytes) {
      // Half is dropped at a time, so that the rest is seldom moved.
      constexpr std::size_t half = limits::max_unsynced_bytes / 2;
      forget_before(written_.bytes - half);
      bytes = bytes.last(std::min(bytes.size(), half));
    }
    if (context_.options.sync == SyncMode::Interval) {
      const bool is_urgent = written_.bytes - synced_.bytes > limits::max_unsynced_bytes / 2;
      schedule_sync(is_urgent ? Duration::zero() : context_.options.sync_interval);
    }
  }
  kept_.insert(kept_.end(), bytes.begin(), bytes.end());
}

void RetryingLogFile::forget_before(std::uint64_t offset) {
  if (offset <= kept_offset_) return;
  const auto count = std::min<std::uint64_t>(offset - kept_offset_, kept_.size());
  kept_.erase(kept_.begin(), kept_.begin() + static_cast<std::ptrdiff_t>(count));
  kept_offset_ = offset;
  if (kept_.empty() && kept_.capacity() > idle_buffer_bytes) kept_ = Bytes();
}

void RetryingLogFile::note_tick(std::uint64_t tick) {
  std::unique_lock lock(mutex_);
  written_.tick = tick;
  if (synced_.bytes != written_.bytes) return;
  lock.unlock();
  const std::lock_guard sync_lock(sync_mutex_);
  note_synced(written_);
}

void RetryingLogFile::set_sync_listener(SyncListener listener) {
  const std::lock_guard sync_lock(sync_mutex_);
  sync_listener_ = std::move(listener);
}

void RetryingLogFile::note_synced(LogExtent extent) {
  {
    const std::lock_guard lock(mutex_);
    synced_ = extent;
    forget_before(extent.bytes);
  }
  if (sync_listener_) sync_listener_(extent);
}

bool RetryingLogFile::retry() {
  if (!fault()) return true;
  const std::lock_guard sync_lock(sync_mutex_);
  reopen();
  return !fault();
}

void RetryingLogFile::reopen() {
  try {
    if (!is_created_) {
      disk_.open_output(path_, WriteMode::CreateNew);
      is_created_ = true;
    }
    if (may_have_dropped_) rewrite_unsynced();
    // Opening cuts off the torn end of a failed write, and syncs, which can fail in its turn.
    may_have_dropped_ = true;
    const std::shared_ptr<OutputFile> file = disk_.open_append(path_, written_.bytes);
    note_synced(written_);
    if (!kept_.empty()) {
      file->write(kept_);
      file->sync();
      context_.metrics.bytes_recorded += kept_.size();
    }
    may_have_dropped_ = false;
    {
      const std::lock_guard lock(mutex_);
      written_.bytes += kept_.size();
      file_ = file;
      fault_.reset();
    }
    note_synced(written_);
  } catch (const Error& error) {
    set_fault(error);
  }
}

/// After a failed sync the system may count pages as clean that never reached the disk. They are
/// written in place, because cutting them off first would let a crash lose confirmed ticks.
LogExtent RetryingLogFile::rewrite_unsynced() {
  std::unique_lock lock(mutex_);
  const LogExtent extent = written_;
  const std::uint64_t kept_offset = kept_offset_;
  const Bytes kept(kept_.data(), kept_.data() + (extent.bytes - kept_offset));
  std::uint64_t offset = synced_.bytes;
  lock.unlock();
  // What has passed the limit on kept bytes can only come from the system's own cache.
  for (; offset < kept_offset; offset += rewrite_chunk_bytes) {
    Bytes chunk(static_cast<std::size_t>(
        std::min<std::uint64_t>(rewrite_chunk_bytes, kept_offset - offset)));
    chunk.resize(disk_.open_input(path_)->read_at(offset, chunk));
    disk_.write_at(path_, offset, chunk);
  }
  if (!kept.empty()) disk_.write_at(path_, kept_offset, kept);
  return extent;
}

bool RetryingLogFile::sync() {
  if (!fault()) try_sync();
  return retry();
}

bool RetryingLogFile::try_sync() {
  const std::lock_guard sync_lock(sync_mutex_);
  std::unique_lock lock(mutex_);
  if (!file_ || written_.bytes == synced_.bytes) return true;
  const std::shared_ptr<OutputFile> file = file_;
  LogExtent extent = written_;
  lock.unlock();
  try {
    if (may_have_dropped_) extent = rewrite_unsynced();
    file->sync();
  } catch (const Error& error) {
    may_have_dropped_ = true;
    set_fault(error);
    return false;
  }
  lock.lock();
  // A tick may have been noted meanwhile whose records the sync has covered.
  if (written_.bytes == extent.bytes) extent = written_;
  lock.unlock();
  note_synced(extent);
  return true;
}

void RetryingLogFile::schedule_sync(Duration interval) {
  const bool is_urgent = interval == Duration::zero();
  if (std::exchange(is_urgent ? is_sync_urgent_ : is_sync_scheduled_, true)) return;
  Executor& executor = context_.executor;
  // Syncs fall on whole intervals of the clock, so that all worlds share the file system's journal
  // commit.
  const Time now = executor.now();
  const Time due = is_urgent ? now : now - now.time_since_epoch() % interval + interval;
  executor.post_at(due, [&executor, is_urgent, weak = weak_from_this()] {
    executor.post_blocking([is_urgent, weak] {
      if (const auto self = weak.lock()) self->sync_in_background(is_urgent);
    });
  });
}

void RetryingLogFile::sync_in_background(bool is_urgent) {
  std::unique_lock lock(mutex_);
  (is_urgent ? is_sync_urgent_ : is_sync_scheduled_) = false;
  lock.unlock();
  if (try_sync()) return;
  // An idle world would not notice the fault, and so would never call `retry`.
  lock.lock();
  schedule_sync(failed_sync_retry_time);
}

}  // namespace reprise
