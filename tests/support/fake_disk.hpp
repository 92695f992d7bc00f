// A disk in memory that can fail at any operation and lose what was not synced.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "reprise/replay/file.hpp"

namespace reprise {

/// Every call that would change the disk is a numbered operation. It must outlive its files.
class FakeDisk final : public Disk {
 public:
  using Path = std::filesystem::path;
  using Content = std::vector<std::uint8_t>;
  using WallClock = std::chrono::system_clock;
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  /// The operations from `first`, counted from 0, fail until `end`. A write that is the first to
  /// fail stores half its bytes. A sync that fails drops what was not synced: it can still be read,
  /// but no later sync saves it unless it is written again.
  void fail_operations(std::uint64_t first, std::uint64_t end = never) {
    const std::scoped_lock lock(mutex_);
    first_failure_ = first;
    failures_end_ = end;
  }
  void heal() { fail_operations(never); }
  /// Makes a write fail if it would take all the files together past this size.
  void set_capacity(std::uint64_t bytes) {
    const std::scoped_lock lock(mutex_);
    capacity_ = bytes;
  }
  std::uint64_t used_bytes() const {
    const std::scoped_lock lock(mutex_);
    return count_bytes();
  }
  std::uint64_t operations() const {
    const std::scoped_lock lock(mutex_);
    return operations_;
  }

  /// Each file keeps what was synced and a seeded share of the rest, in which whole sectors may be
  /// zeros. One that was never synced may vanish. Files that were open can no longer be written.
  void power_cut(std::uint64_t seed) {
    const std::scoped_lock lock(mutex_);
    std::mt19937_64 random(seed);
    for (auto entry = files_.begin(); entry != files_.end();) {
      Node& node = *entry->second;
      const auto draw = [&] {
        return node.synced + random() % (node.bytes.size() - node.synced + 1);
      };
      node.bytes.resize(draw());
      if (random() % 2 == 0) {
        const std::size_t hole_start = std::max(node.synced, draw() / sector_bytes * sector_bytes);
        node.zero(hole_start, (draw() / sector_bytes + 1) * sector_bytes);
      }
      for (const auto& [start, end] : std::exchange(node.dropped, {})) node.zero(start, end);
      node.synced = node.bytes.size();
      node.named = node.named || random() % 2 == 0;
      entry = node.named ? std::next(entry) : files_.erase(entry);
    }
    ++boots_;
  }

  bool exists(const Path& path) const {
    const std::scoped_lock lock(mutex_);
    return files_.contains(path);
  }
  Content content(const Path& path) const {
    const std::scoped_lock lock(mutex_);
    return find(path)->bytes;
  }
  /// As if written and synced. No operation.
  void put(const Path& path, const Content& bytes) {
    const std::scoped_lock lock(mutex_);
    files_[path] = std::make_shared<Node>(Node{bytes, bytes.size(), true, clock()});
  }
  /// Changes a byte as a failing medium does. No operation.
  void flip_bits(const Path& path, std::size_t offset, std::uint8_t mask) {
    const std::scoped_lock lock(mutex_);
    find(path)->bytes.at(offset) ^= mask;
  }
  /// No operation.
  void lose(const Path& path) {
    const std::scoped_lock lock(mutex_);
    files_.erase(path);
  }

  std::unique_ptr<InputFile> open_input(const Path& path) override {
    return memory_input(content(path));
  }

  std::unique_ptr<OutputFile> open_output(const Path& path, WriteMode mode) override {
    const std::scoped_lock lock(mutex_);
    operate(path);
    if (mode == WriteMode::CreateNew && files_.contains(path)) {
      throw Error(ErrorCode::AlreadyExists, path.string(), "cannot write: File exists");
    }
    auto node = std::make_shared<Node>();
    if (mode != WriteMode::Replace) files_[path] = node;
    return std::make_unique<File>(*this, path, std::move(node), mode == WriteMode::Replace);
  }

  std::unique_ptr<OutputFile> open_append(const Path& path, std::uint64_t kept_bytes) override {
    const std::scoped_lock lock(mutex_);
    const std::shared_ptr<Node> node = find(path);
    operate_sync(path, *node);
    node->bytes.resize(kept_bytes);
    node->undrop(kept_bytes, never);
    node->sync();
    return std::make_unique<File>(*this, path, node, false);
  }

  bool remove(const Path& path) override {
    const std::scoped_lock lock(mutex_);
    operate(path);
    return files_.erase(path) > 0;
  }

  void rename(const Path& from, const Path& to) override {
    const std::scoped_lock lock(mutex_);
    operate(from);
    const std::shared_ptr<Node> node = find(from);
    node->named = true;
    files_.erase(from);
    files_[to] = node;
  }

  /// A folder exists as soon as it is named.
  void create_folder(const Path& path) override {
    const std::scoped_lock lock(mutex_);
    operate(path);
  }

  std::vector<std::string> list(const Path& folder) override {
    const std::scoped_lock lock(mutex_);
    std::set<std::string> names;
    for (const auto& [path, node] : files_) {
      const Path inside = path.lexically_relative(folder);
      if (!inside.empty() && *inside.begin() != "..") names.insert(inside.begin()->string());
    }
    return {names.begin(), names.end()};
  }

  void write_at(const Path& path, std::uint64_t offset,
                std::span<const std::uint8_t> bytes) override {
    const std::scoped_lock lock(mutex_);
    operate(path);
    if (offset == 0) files_.try_emplace(path, std::make_shared<Node>());
    Node& node = *find(path);
    const std::size_t size = std::max<std::size_t>(node.bytes.size(), offset + bytes.size());
    require_room(path, size - node.bytes.size());
    node.bytes.resize(size);
    std::ranges::copy(bytes, node.bytes.data() + offset);
    node.undrop(offset, offset + bytes.size());
  }

  std::optional<WallClock::time_point> modified_time(const Path& path) override {
    const std::scoped_lock lock(mutex_);
    return find(path)->modified;
  }

  /// Gives the time at which a file is written.
  std::function<WallClock::time_point()> clock = [] { return WallClock::time_point(); };

 private:
  static constexpr std::size_t sector_bytes = 512;

  struct Node {
    Content bytes;
    std::size_t synced = 0;
    /// Whether its name would survive a power cut.
    bool named = false;
    WallClock::time_point modified;
    /// The ranges of bytes that a failed sync has dropped.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> dropped;

    void zero(std::uint64_t start, std::uint64_t end) {
      for (std::uint64_t i = start; i < end && i < bytes.size(); ++i) bytes[i] = 0;
    }

    void undrop(std::uint64_t first, std::uint64_t last) {
      for (const auto& [start, end] : std::exchange(dropped, {})) {
        if (start < first) dropped.emplace_back(start, std::min(end, first));
        if (end > last) dropped.emplace_back(std::max(start, last), end);
      }
    }

    void sync() {
      synced = bytes.size();
      named = true;
    }
  };

  class File final : public OutputFile {
   public:
    File(FakeDisk& disk, Path path, std::shared_ptr<Node> node, bool replaces)
        : disk_(disk),
          path_(std::move(path)),
          node_(std::move(node)),
          boot_(disk.boots_),
          replaces_(replaces) {}

    void write(std::span<const std::uint8_t> bytes) override {
      const std::scoped_lock lock(disk_.mutex_);
      require_power();
      const auto half = bytes.begin() + static_cast<std::ptrdiff_t>(bytes.size() / 2);
      if (disk_.operations_ == disk_.first_failure_) {
        node_->bytes.insert(node_->bytes.end(), bytes.begin(), half);
      }
      disk_.operate(path_);
      disk_.require_room(path_, bytes.size());
      node_->bytes.insert(node_->bytes.end(), bytes.begin(), bytes.end());
      node_->modified = disk_.clock();
    }

    void sync() override {
      const std::scoped_lock lock(disk_.mutex_);
      require_power();
      disk_.operate_sync(path_, *node_);
      node_->sync();
    }

    void commit() override {
      sync();
      const std::scoped_lock lock(disk_.mutex_);
      if (replaces_) disk_.files_[path_] = node_;
    }

   private:
    void require_power() const {
      if (boot_ != disk_.boots_) throw Error(ErrorCode::Io, path_.string(), "the power was cut");
    }

    FakeDisk& disk_;
    Path path_;
    std::shared_ptr<Node> node_;
    std::uint64_t boot_;
    bool replaces_;
  };

  void operate(const Path& path) {
    const std::uint64_t number = operations_++;
    if (number < first_failure_ || number >= failures_end_) return;
    throw Error(ErrorCode::Io, path.string(), "cannot write: No space left on device");
  }

  void operate_sync(const Path& path, Node& node) {
    try {
      operate(path);
    } catch (const Error&) {
      node.dropped.emplace_back(node.synced, node.bytes.size());
      throw;
    }
  }

  std::uint64_t count_bytes() const {
    std::uint64_t bytes = 0;
    for (const auto& [path, node] : files_) bytes += node->bytes.size();
    return bytes;
  }

  void require_room(const Path& path, std::uint64_t bytes) const {
    if (capacity_ == never || bytes == 0 || count_bytes() + bytes <= capacity_) return;
    throw Error(ErrorCode::Io, path.string(), "cannot write: No space left on device");
  }

  std::shared_ptr<Node> find(const Path& path) const {
    const auto found = files_.find(path);
    if (found != files_.end()) return found->second;
    throw Error(ErrorCode::NotFound, path.string(), "cannot read: No such file or directory");
  }

  mutable std::mutex mutex_;
  std::map<Path, std::shared_ptr<Node>> files_;
  std::uint64_t operations_ = 0;
  std::uint64_t first_failure_ = never;
  std::uint64_t failures_end_ = never;
  std::uint64_t boots_ = 0;
  std::uint64_t capacity_ = never;
};

}  // namespace reprise
