// Files in memory, on a disk that can fill up.
#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

#include "reprise/replay/file.hpp"
#include "support/objects.hpp"

namespace reprise {

struct MemoryDisk {
  Bytes bytes;
  /// A write past this stores what fits and then fails, as on a real disk.
  std::size_t capacity = std::numeric_limits<std::size_t>::max();
  bool sync_fails = false;
  bool committed = false;
};

inline std::unique_ptr<OutputFile> output_to(MemoryDisk& disk) {
  struct File final : OutputFile {
    explicit File(MemoryDisk& target) : disk(target) {}
    void write(std::span<const std::uint8_t> bytes) override {
      const auto fits = bytes.first(std::min(bytes.size(), disk.capacity - disk.bytes.size()));
      disk.bytes.insert(disk.bytes.end(), fits.begin(), fits.end());
      if (fits.size() < bytes.size()) throw Error(ErrorCode::Io, "memory", "the disk is full");
    }
    void sync() override {
      if (disk.sync_fails) throw Error(ErrorCode::Io, "memory", "the sync fails");
    }
    void commit() override {
      sync();
      disk.committed = true;
    }
    MemoryDisk& disk;
  };
  return std::make_unique<File>(disk);
}

/// Reading at or past `bad_sector` fails.
inline std::unique_ptr<InputFile> input_of(
    Bytes bytes, std::size_t bad_sector = std::numeric_limits<std::size_t>::max()) {
  struct File final : InputFile {
    File(Bytes content, std::size_t bad)
        : intact(memory_input(std::move(content))), bad_sector(bad) {}
    std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const override {
      const std::size_t count = intact->read_at(offset, out);
      if (offset + count > bad_sector) throw Error(ErrorCode::Io, "memory", "the read fails");
      return count;
    }
    std::uint64_t size() const override { return intact->size(); }
    std::unique_ptr<InputFile> intact;
    std::size_t bad_sector;
  };
  return std::make_unique<File>(std::move(bytes), bad_sector);
}

/// The code of the Error that `work` throws, if it throws one.
template <class Work>
std::optional<ErrorCode> code_thrown_by(const Work& work) {
  const std::optional<Error> error = refusal_of(work);
  return error ? std::optional(error->code()) : std::nullopt;
}

}  // namespace reprise
