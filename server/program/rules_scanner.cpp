#include "program/rules_scanner.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "matches/rules_catalog.hpp"
#include "platform/inspection/rules_warnings.hpp"
#include "platform/rules_loading.hpp"
#include "protocol/lower_case.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// Hidden files are left out, since that is what rsync and others call an unfinished copy.
bool is_library_name(const std::string& name) {
  return !name.starts_with('.') && in_lower_case(name).ends_with(".so");
}

bool has_same_name_and_version(const LoadedRules& a, const LoadedRules& b) {
  return a.identity.name == b.identity.name && a.identity.version == b.identity.version;
}

}  // namespace

RulesScanner::RulesScanner(std::vector<std::filesystem::path> sources, Log log)
    : sources_(std::move(sources)), log_(std::move(log)) {
  const std::vector<Error> errors = look();
  if (!errors.empty()) throw Error(errors.front());
}

RulesScan RulesScanner::scan() {
  RulesScan result;
  if (!std::exchange(is_fresh_, false)) {
    for (const Error& error : look()) {
      log_(LogLevel::Error, "rules_not_loaded", {{"reason", error.what()}});
      result.errors.emplace_back(error.what());
    }
  }
  for (const Library& library : libraries_) {
    const auto is_repeated = std::bind_front(has_same_name_and_version, std::cref(library.loaded));
    if (std::ranges::none_of(result.found, is_repeated)) result.found.push_back(library.loaded);
  }
  return result;
}

std::vector<RulesScanner::File> RulesScanner::list_files(std::vector<Error>& errors) const {
  std::vector<File> files;
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    const std::filesystem::path& path = sources_[source];
    try {
      std::error_code failure;
      if (!is_directory(path, failure)) {
        // A source that is missing may have been a folder, all of whose libraries then stay.
        find_library(path);
        files.push_back({source, path});
        continue;
      }
      for (const std::string& name : system_disk().list(path)) {
        if (is_library_name(name)) files.push_back({source, path / name});
      }
    } catch (const Error& error) {
      errors.push_back(error);
      for (const Library& library : libraries_) {
        if (library.source == source) files.push_back({source, library.loaded.library, false});
      }
    }
  }
  return files;
}

RulesScanner::Library RulesScanner::load(const File& file,
                                         const std::vector<Library>& known) const {
  std::vector<std::uint8_t> bytes = read_library(file.path);
  Library library{file.source, library_digest(bytes), {.library = file.path}};
  LoadedRules& loaded = library.loaded;
  const auto same = std::ranges::find(known, library.digest, &Library::digest);
  if (same != known.end()) {
    loaded.rules = same->loaded.rules;
  } else {
    InspectedRules inspected = load_inspected_rules(file.path, std::move(bytes));
    loaded.rules = std::move(inspected.rules);
    const auto warn = [&](std::string_view event, const std::string& reason) {
      log_(LogLevel::Warning, event, {{"library", file.path.string()}, {"reason", reason}});
    };
    for (const std::string& reason : inspected.warnings) warn("rules_may_desync", reason);
    for (const std::string& reason : inspected.exposures) warn("rules_not_isolated", reason);
  }
  loaded.identity = identity_with_digest(loaded.rules, file.path, library.digest);
  return library;
}

std::vector<Error> RulesScanner::look() {
  std::vector<Error> errors;
  const std::vector<File> files = list_files(errors);
  const auto held_by = [&](const File& file) {
    return std::ranges::find_if(libraries_, [&](const Library& library) {
      return library.source == file.source && library.loaded.library == file.path;
    });
  };
  // These keep their places and their versions against any new file, whatever the order.
  std::vector<Library> claims;
  for (const File& file : files) {
    if (const auto held = held_by(file); held != libraries_.end()) claims.push_back(*held);
  }
  std::size_t file_count = claims.size();
  std::vector<Library> known = libraries_;
  std::vector<Library> next;

  for (const File& file : files) {
    const auto held = held_by(file);
    const std::string name = printable(file.path.string());
    if (held == libraries_.end() && ++file_count > limits::max_rules_libraries) {
      if (file_count > limits::max_rules_libraries + 1) continue;
      errors.emplace_back(ErrorCode::LimitExceeded, name,
                          "a server offers at most " + std::to_string(limits::max_rules_libraries) +
                              " libraries, so this and any further new ones are left out");
      continue;
    }
    try {
      Library library = file.is_readable ? load(file, known) : *held;
      for (const Library& other : claims) {
        if (other.digest == library.digest) continue;
        if (!has_same_name_and_version(other.loaded, library.loaded)) continue;
        throw Error(ErrorCode::AlreadyExists, name,
                    "declares " + cite_rules(library.loaded.identity) +
                        ", but differs from the library of that version that was loaded from " +
                        printable(other.loaded.library.string()) + "; give it a new version");
      }
      claims.push_back(library);
      known.push_back(library);
      next.push_back(std::move(library));
    } catch (const Error& error) {
      errors.push_back(error);
      if (held != libraries_.end()) next.push_back(*held);
    }
  }
  log_changes(next);
  libraries_ = std::move(next);
  return errors;
}

void RulesScanner::log_changes(const std::vector<Library>& next) const {
  const auto log_missing = [&](std::string_view event, const std::vector<Library>& from,
                               const std::vector<Library>& in) {
    for (const Library& library : from) {
      const LoadedRules& loaded = library.loaded;
      const auto is_same = std::bind_front(has_same_name_and_version, std::cref(loaded));
      if (std::ranges::any_of(in, is_same, &Library::loaded)) continue;
      log_(LogLevel::Info, event,
           {{"library", loaded.library.string()},
            {"name", loaded.identity.name},
            {"version", loaded.identity.version}});
    }
  };
  log_missing("rules_loaded", next, libraries_);
  log_missing("rules_withdrawn", libraries_, next);
}

}  // namespace reprise
