#pragma once

#include <map>
#include <string>

#include "viewer/playback.hpp"

namespace reprise::view {

struct WindowRequest {
  std::uint64_t first_tick = 0;
  /// The number of ticks wanted. Fewer are sent at the run's end, before a tick that fails, and
  /// past the limits of a window.
  std::uint64_t ticks = 1;
  bool with_contacts = false;
  /// The key of a layout that need not be sent.
  std::uint64_t known_layout = 0;
};

/// Serves ranges of a run's ticks as ViewWindows. It caches the ticks that it passes, so going back
/// is cheap.
class FrameCache {
 public:
  explicit FrameCache(Playback playback) : playback_(std::move(playback)) {}

  /// Throws Error if the first tick cannot be reached.
  Bytes read(const WindowRequest& request);
  /// Returns JSON with a list for each tick of a window that `read` gave. It has `[body, poses]`
  /// for each vehicle whose wheels have moved since the tick before, and for all at the first.
  std::string read_wheels(std::uint64_t first_tick, std::uint64_t ticks);
  /// A size-prefixed GeometryData.
  Bytes geometry(std::uint64_t content_hash) { return playback_.geometry_data(content_hash); }
  const Playback& playback() const { return playback_; }

 private:
  struct CachedFrame {
    std::uint64_t hash = 0;
    std::vector<protocol::BodyState> bodies;
    std::vector<protocol::EventT> events;
    WheelPoses wheels;
    std::optional<std::vector<double>> contacts;
    std::vector<std::string> commands;
    std::uint32_t command_count = 0;
    std::shared_ptr<const Layout> layout;
    bool resimulated = false;
    Bytes game;
    std::size_t bytes = 0;
  };

  std::shared_ptr<const CachedFrame> frame_at(std::uint64_t tick, bool with_contacts);
  std::shared_ptr<const CachedFrame> capture(bool with_contacts);

  Playback playback_;
  std::map<std::uint64_t, std::shared_ptr<const CachedFrame>> kept_;
  std::size_t kept_bytes_ = 0;
  std::uint64_t last_layout_ = 0;
};

}  // namespace reprise::view
