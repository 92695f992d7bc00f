#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "reprise/error.hpp"

namespace reprise {

/// A RecordingFault says where and why a recording stops being readable. Everything before that
/// place is intact.
class RecordingFault : public Error {
 public:
  static RecordingFault cut(std::uint64_t offset, const std::string& cause) {
    return {Kind::Cut, offset, "cut short at byte " + std::to_string(offset) + ": " + cause};
  }
  static RecordingFault damage(std::uint64_t offset, const std::string& cause) {
    return {Kind::Damage, offset, "damaged at byte " + std::to_string(offset) + ": " + cause};
  }
  /// Makes the fault of a segment that does not continue the one before it. The message is the
  /// segment's name followed by `cause`.
  static RecordingFault broken_link(const std::string& segment, const std::string& cause);

  /// Returns the same fault, as one in the named segment of a run.
  RecordingFault in_segment(const std::string& segment) const;
  /// Returns the same fault, with a message that says at which tick the run can be read again.
  RecordingFault resuming_at(std::uint64_t tick) const;

  /// Returns true if the file merely ends early, as it does after a crash, and false if its bytes
  /// are wrong.
  bool cut_short() const noexcept { return kind_ == Kind::Cut; }
  /// Returns true if the fault lies between two segments, and so at no byte of either.
  bool is_broken_link() const noexcept { return kind_ == Kind::Link; }
  /// Returns the byte offset of the first record that cannot be used.
  std::uint64_t offset() const noexcept { return offset_; }
  /// Returns the name of the file that has the fault, without its folder. It is empty unless the
  /// recording has several segments.
  const std::string& segment() const noexcept { return segment_; }

 private:
  enum class Kind : std::uint8_t { Cut, Damage, Link };

  RecordingFault(Kind kind, std::uint64_t offset, const std::string& message,
                 std::string segment = {})
      : Error(ErrorCode::Damaged, "", message),
        kind_(kind),
        offset_(offset),
        segment_(std::move(segment)) {}

  Kind kind_;
  std::uint64_t offset_;
  std::string segment_;
};

}  // namespace reprise
