#include "patient_disk.hpp"

#include <utility>

namespace reprise {

class PatientDisk::File final : public OutputFile {
 public:
  explicit File(PatientDisk& owner) : owner_(owner) {}
  void write(std::span<const std::uint8_t> bytes) override { owner_.write(bytes); }
  void sync() override { owner_.sound_file().sync(); }
  void commit() override { owner_.sound_file().commit(); }

 private:
  PatientDisk& owner_;
};

std::unique_ptr<OutputFile> PatientDisk::open_output(const std::filesystem::path& path,
                                                     WriteMode mode) {
  file_ = disk_.open_output(path, mode);
  path_ = path;
  return std::make_unique<File>(*this);
}

std::unique_ptr<OutputFile> PatientDisk::open_append(const std::filesystem::path& path,
                                                     std::uint64_t kept_bytes) {
  path_ = path;
  size_ = kept_bytes;
  try {
    file_ = disk_.open_append(path, kept_bytes);
  } catch (const Error& error) {
    note_fault(error);
  }
  return std::make_unique<File>(*this);
}

std::optional<Error> PatientDisk::fault() const {
  const std::lock_guard lock(mutex_);
  return fault_;
}

void PatientDisk::note_fault(const Error& error) {
  const std::lock_guard lock(mutex_);
  fault_.emplace(ErrorCode::Io, "", error.cause());
}

void PatientDisk::write(std::span<const std::uint8_t> bytes) {
  try {
    if (held_.empty() && !fault()) return write_through(bytes);
  } catch (const Error& error) {
    note_fault(error);
  }
  held_.insert(held_.end(), bytes.begin(), bytes.end());
}

void PatientDisk::write_through(std::span<const std::uint8_t> bytes) {
  file_->write(bytes);
  if (context_.options.sync == SyncMode::EveryTick) file_->sync();
  size_ += bytes.size();
  context_.metrics.bytes_recorded += bytes.size();
  if (context_.options.sync == SyncMode::Interval) sync_later();
}

bool PatientDisk::retry() {
  if (!fault()) return true;
  try {
    // Cuts off what the failed write tore, and repeats a failed sync.
    std::shared_ptr<OutputFile> reopened = disk_.open_append(path_, size_);
    {
      const std::lock_guard lock(mutex_);
      file_ = std::move(reopened);
      fault_.reset();
    }
    write_through(held_);
    held_ = Bytes();
    return true;
  } catch (const Error& error) {
    note_fault(error);
    return false;
  }
}

OutputFile& PatientDisk::sound_file() {
  if (!retry()) throw Error(*fault());
  return *file_;
}

void PatientDisk::sync_later() {
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(has_sync_coming_, true)) return;
  }
  Executor& executor = context_.executor;
  const Duration interval = context_.options.sync_interval;
  // At a whole interval of the clock, so that all worlds' syncs share the file system's journal.
  const Time now = executor.now();
  const Time due = interval.count() > 0 ? now - now.time_since_epoch() % interval + interval : now;
  executor.post_at(due, [&executor, weak = weak_from_this()] {
    executor.post_blocking([weak] {
      if (const auto self = weak.lock()) self->sync_in_background();
    });
  });
}

void PatientDisk::sync_in_background() {
  std::unique_lock lock(mutex_);
  has_sync_coming_ = false;
  const std::shared_ptr<OutputFile> file = file_;
  lock.unlock();
  try {
    file->sync();
  } catch (const Error& error) {
    note_fault(error);
  }
}

}  // namespace reprise
