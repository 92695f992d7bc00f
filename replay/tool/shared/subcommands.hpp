// What the `reprise` program can be asked to do. Bad input throws Error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "reprise/import.hpp"
#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/diff.hpp"
#include "reprise/replay/recorder.hpp"
#include "reprise/world.hpp"
#include "tool/shared/rules_option.hpp"

namespace reprise::cli {

enum class ExitStatus : std::uint8_t { Done = 0, Diverged = 1, BadInput = 2, CutOrDamaged = 3 };

struct RunRequest {
  std::string input;
  WorldOptions world;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint32_t> revision;
  bool json = false;
  std::optional<std::uint64_t> every;
  std::optional<std::filesystem::path> record;
  std::optional<std::filesystem::path> trace;
  std::optional<std::filesystem::path> save;
  RecorderOptions recording;
  std::vector<protocol::MarkerT> markers;
  std::optional<std::uint64_t> check_rollback;
  std::optional<std::filesystem::path> rules;
  std::string parameters;
  std::optional<std::uint64_t> seed;
  bool meshes = false;
};

struct ViewRequest {
  /// One or two files, or the address of a live world.
  std::vector<std::string> inputs;
  WorldOptions world;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint32_t> revision;
  std::uint16_t port = 0;
  bool no_open = false;
  bool resimulate = false;
  bool alone = false;
  LibraryPaths rules;
};

struct ImportRequest {
  std::filesystem::path input;
  std::optional<std::filesystem::path> output;
  ImportOptions options;
};

struct VerifyRequest {
  std::vector<std::string> paths;
  unsigned threads = 1;
  /// How many files or parts of a recording may run at once. They share the threads.
  unsigned jobs = 1;
  Simd simd = Simd::Best;
  bool json = false;
  LibraryPaths rules;
  bool alone = false;
  /// Whether to name what would be checked, instead of checking it.
  bool list = false;
};

struct InfoRequest {
  std::string file;
  bool json = false;
  bool alone = false;
};

struct DiffRequest {
  std::filesystem::path a, b;
  DiffOptions options;
  LibraryPaths rules;
  bool json = false;
};

struct GoldenRequest {
  std::filesystem::path folder;
  /// Whether to update the traces instead of checking them.
  bool update = false;
  /// The revision that `update` moves the traces to.
  std::optional<std::uint32_t> revision;
  /// The revision for which `update` gives each scene a further trace.
  std::optional<std::uint32_t> added_revision;
  WorldOptions world;
  bool json = false;
  std::optional<std::filesystem::path> junit;
  /// Where the recordings of failures go, if not beside their scenes.
  std::optional<std::filesystem::path> failures;
};

struct BenchRequest {
  std::string input;
  WorldOptions world;
  std::optional<std::uint64_t> ticks;
  std::optional<std::uint32_t> revision;
  std::uint64_t skip = 1;
  bool json = false;
  std::optional<std::uint64_t> rollback;
  std::uint64_t frames = 30;
  /// What each frame changes in the past. Without either, it is one impulse.
  std::uint64_t late_players = 0;
  bool late_for_all_bodies = false;
  Redo redo = Redo::WhatChanged;
};

ExitStatus run(const RunRequest& request);
ExitStatus view_runs(const ViewRequest& request);
ExitStatus import_file(const ImportRequest& request);
ExitStatus verify(const VerifyRequest& request);
ExitStatus info(const InfoRequest& request);
ExitStatus diff(const DiffRequest& request);
ExitStatus golden(const GoldenRequest& request);
ExitStatus bench(const BenchRequest& request);

/// Parses the arguments and does what they ask.
ExitStatus dispatch(int argc, const char* const* argv);

}  // namespace reprise::cli
