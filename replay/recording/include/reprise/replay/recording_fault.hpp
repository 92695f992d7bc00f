#pragma once

#include <cstdint>
#include <string>

#include "reprise/error.hpp"

namespace reprise {

/// A RecordingFault says where and why a recording stops being readable. Everything before that
/// place is intact.
class RecordingFault : public Error {
 public:
  static RecordingFault cut(std::uint64_t offset, const std::string& cause) {
    return {true, offset, cause};
  }
  static RecordingFault damage(std::uint64_t offset, const std::string& cause) {
    return {false, offset, cause};
  }

  /// Returns true if the file merely ends early, as it does after a crash, and false if its bytes
  /// are wrong.
  bool cut_short() const noexcept { return cut_short_; }
  /// Returns the byte offset of the first record that cannot be used.
  std::uint64_t offset() const noexcept { return offset_; }

 private:
  RecordingFault(bool cut_short, std::uint64_t offset, const std::string& cause)
      : Error(ErrorCode::Damaged, "",
              std::string(cut_short ? "cut short" : "damaged") + " at byte " +
                  std::to_string(offset) + ": " + cause),
        cut_short_(cut_short),
        offset_(offset) {}

  bool cut_short_;
  std::uint64_t offset_;
};

}  // namespace reprise
