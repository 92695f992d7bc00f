#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "worlds/server_options.hpp"

namespace reprise {

/// Keeps the rules that the operator's files and folders hold loaded. One thread at a time may call
/// it.
class RulesScanner {
 public:
  /// Loads the libraries, and throws Error for the first that cannot be offered.
  RulesScanner(std::vector<std::filesystem::path> sources, Log log);

  /// The first call returns what the constructor has loaded, and each later one looks again. A
  /// file that cannot be offered is reported, and what it held before stays.
  RulesScan scan();

 private:
  /// A file, and the index of the source that names or holds it.
  struct File {
    std::size_t source;
    std::filesystem::path path;
    /// It is false for a file that was loaded before, and whose source now cannot be read.
    bool is_readable = true;
  };
  struct Library {
    std::size_t source;
    std::uint64_t digest;
    LoadedRules loaded;
  };

  /// Brings `libraries_` up to date, and returns the errors.
  std::vector<Error> look();
  std::vector<File> list_files(std::vector<Error>& errors) const;
  /// Returns the rules that a file now holds, which are loaded unless they are among `known`.
  Library load(const File& file, const std::vector<Library>& known) const;
  void log_changes(const std::vector<Library>& next) const;

  std::vector<std::filesystem::path> sources_;
  Log log_;
  std::vector<Library> libraries_;
  bool is_fresh_ = true;
};

}  // namespace reprise
