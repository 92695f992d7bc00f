#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

#include "reprise/limits.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// The limits of one server. limits.hpp explains each.
struct ServerLimits {
  std::size_t frame_bytes = limits::max_frame_bytes;
  std::size_t events_per_reply = limits::max_events_per_reply;
  std::size_t worlds = limits::max_worlds;
  std::size_t connections = limits::max_connections;
  std::chrono::milliseconds handshake_time{limits::max_handshake_ms};
  std::chrono::milliseconds frame_time{limits::max_frame_ms};
  std::chrono::milliseconds closing_time{limits::max_closing_ms};
};

enum class LogLevel : std::uint8_t { Info, Warning };

/// Takes one line, in which any text from a client is already escaped.
using Log = std::function<void(LogLevel, const std::string&)>;

struct ServerOptions {
  std::filesystem::path data_folder;
  WorldOptions world;
  ServerLimits limits;
  Log log = [](LogLevel, const std::string&) {};
};

}  // namespace reprise
