// A disk in memory that can fail at any operation and lose what was not synced.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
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
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  /// The operations from `first`, counted from 0, fail until `end`. A write that is the first to
  /// fail stores half its bytes.
  void fail_operations(std::uint64_t first, std::uint64_t end = never) {
    const std::scoped_lock lock(mutex_);
    first_failure_ = first;
    failures_end_ = end;
  }
  void heal() { fail_operations(never); }
  std::uint64_t operations() const {
    const std::scoped_lock lock(mutex_);
    return operations_;
  }

  /// Each file keeps what was synced and a seeded share of the rest, which may have a hole of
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
        const std::size_t hole_start = draw();
        const std::size_t hole_end = draw();
        for (std::size_t i = hole_start; i < hole_end; ++i) node.bytes[i] = 0;
      }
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
    files_[path] = std::make_shared<Node>(Node{bytes, bytes.size(), true});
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
    operate(path);
    const std::shared_ptr<Node> node = find(path);
    node->bytes.resize(kept_bytes);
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

 private:
  struct Node {
    Content bytes;
    std::size_t synced = 0;
    /// Whether its name would survive a power cut.
    bool named = false;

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
      node_->bytes.insert(node_->bytes.end(), bytes.begin(), bytes.end());
    }

    void sync() override {
      const std::scoped_lock lock(disk_.mutex_);
      require_power();
      disk_.operate(path_);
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
};

}  // namespace reprise
