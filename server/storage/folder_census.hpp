#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "storage/data_folder.hpp"
#include "storage/segment_id.hpp"

namespace reprise {

/// What the headers of a data folder's recordings and its worlds' files said at one time. It tells
/// which recordings belong together, and which world may write to them.
class FolderCensus {
 public:
  /// What one world's file claims.
  struct Claim {
    SegmentId id;
    /// The world that the file was written for.
    std::string origin;
    /// Whether the world's sync mark is of that lineage, which shows that it has been the writer.
    bool has_written = false;
    bool is_corrected = false;
    /// Whether CreateMatch made the world, whose result will name its whole run.
    bool leaves_result = false;
  };

  /// It leaves out a recording that cannot be read. Throws Error if a folder cannot be listed.
  explicit FolderCensus(const DataFolder& folder);

  const std::map<std::string, SegmentHeader>& recordings() const { return recordings_; }
  /// Returns the files with the extension of a recording that have no header.
  const std::set<std::string>& headless_recordings() const { return headless_; }
  /// A world has no claim if its file cannot be read. A file whose name is no world's is left out.
  const std::map<std::string, std::optional<Claim>>& worlds() const { return worlds_; }

  /// Returns null if the world has no claim.
  const Claim* claim(const std::string& world) const;
  /// Returns whether some world's file names the recording.
  bool is_claimed(const std::string& recording) const;

  /// Returns what a file claims, and makes up for the fields that release 0.1.0 did not write.
  Claim claim_of(const std::string& world, const protocol::WorldFileT& file) const;
  /// Returns the world that has a better claim to the same recordings, if there is one.
  std::optional<std::string> rightful_writer(const std::string& world) const;
  /// Returns the world whose file had the name `former` when this mark and the other side files of
  /// that name were written, unless that world has a mark of its own.
  std::optional<std::string> renamed_from(const std::string& former,
                                          const std::optional<SyncMark>& mark) const;
  /// Returns the recordings of a lineage, apart from its first, in the order of their writing.
  std::vector<const SegmentHeader*> segments_of(const std::string& lineage) const;

 private:
  const SegmentHeader* find(const std::string& recording) const;
  /// Returns whether two unrelated worlds claim one recording, whose header names the first.
  bool is_named_instead_of(const Claim& named, const Claim& other) const;
  /// Returns whether links lead back from one recording to the other.
  bool descends_from(std::string recording, const std::string& ancestor) const;

  std::map<std::string, SegmentHeader> recordings_;
  std::set<std::string> headless_;
  std::multimap<std::string, const SegmentHeader*> by_lineage_;
  std::map<std::string, std::optional<Claim>> worlds_;
};

}  // namespace reprise
