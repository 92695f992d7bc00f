// Divides a damaged log into the pieces that can be read and those that cannot, and corrects in
// memory what the checksums allow.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "recording/log_format.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {

/// A file as it reads with corrections laid over it. The file itself is never changed.
class CorrectedFile final : public InputFile {
 public:
  explicit CorrectedFile(std::shared_ptr<const InputFile> file) : file_(std::move(file)) {}

  std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const override;
  std::uint64_t size() const override { return file_->size(); }

  /// Makes the file read as `bytes` from `offset` on, as far as it goes.
  void correct(std::uint64_t offset, std::span<const std::uint8_t> bytes);
  bool has_corrections() const { return !corrections_.empty(); }

 private:
  std::shared_ptr<const InputFile> file_;
  /// The runs of corrected bytes with their offsets. A later run wins.
  std::vector<std::pair<std::uint64_t, std::vector<std::uint8_t>>> corrections_;
};

/// One record, a run of sound Tick, Commands and Marker records, or bytes whose framing is lost.
struct LogPiece {
  enum class State : std::uint8_t {
    Sound,
    /// The file ends inside the record.
    Cut,
    /// It has a hole of zeros, such as a power cut leaves where the file was not synced.
    Zeroed,
    Wrong,
  };

  State state = State::Sound;
  /// This is Tick for a run, and absent if the framing is lost.
  std::optional<protocol::RecordKind> kind;
  protocol::RecordPlace place;
  std::uint64_t end_offset = 0;
  /// The most Tick records that the piece can have held.
  std::uint64_t max_ticks = 0;

  bool is_sound(protocol::RecordKind wanted) const {
    return state == State::Sound && kind == wanted;
  }
};

/// Bounds the search for flipped bits, whose cost is the square of a record's size.
struct BitSearchLimits {
  /// Larger records are not searched.
  std::uint64_t record_bytes = 0;
  /// The bytes that may still be hashed.
  std::uint64_t budget_bytes = 0;
};

/// Returns the pieces of the log. It corrects the magic number, and each record that has one
/// flipped bit or a wrong checksum field.
std::vector<LogPiece> survey_log(CorrectedFile& file, BitSearchLimits& search);
/// Does so only for the magic number and the first record, and returns whether that is then sound.
bool correct_header(CorrectedFile& file, BitSearchLimits& search);

/// Returns the size of a sound recording's start, which ends with its first keyframe. It trusts the
/// frames, and returns 0 if they lead to no keyframe.
std::uint64_t recording_start_bytes(const InputFile& file);

}  // namespace reprise
