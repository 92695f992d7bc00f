// Serves the viewer's page, and the ticks of the runs that it shows.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reprise/protocol/address.hpp"
#include "reprise/replay/replay.hpp"

namespace reprise::view {

struct ShownRun {
  std::string name;
  Recording recording;
  /// The reason why the run ends early or has a gap, or an empty string.
  std::string notice;
};

/// What the page says of two runs.
struct Comparison {
  std::vector<std::string> lines;
  /// Where they first differ, if they do, and in which bodies.
  std::optional<std::uint64_t> tick;
  std::vector<std::uint64_t> bodies;
};

struct LiveWorld {
  Address server;
  bool tls = false;
  /// The world's name, or empty for the server's first world.
  std::string world;
};

struct ViewerOptions {
  /// One or two, or none beside a live world.
  std::vector<ShownRun> runs;
  std::optional<Comparison> comparison;
  std::optional<LiveWorld> live;
  ReplayOptions replay;
  std::uint16_t port = 0;
  std::function<void(const std::string& url)> on_listening;
};

/// Throws Error, which says what to install, if this program was built without the page.
void require_viewer();
/// Serves the page until SIGINT or SIGTERM arrives.
void serve_viewer(const ViewerOptions& options);

}  // namespace reprise::view
