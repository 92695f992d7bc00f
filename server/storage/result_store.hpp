#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "storage/data_folder.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// Names one stored result. A later result of the same world has another key.
struct ResultKey {
  /// The results are numbered in the order in which they were published, without gaps.
  std::uint64_t serial = 0;
  std::string world;
};

/// Keeps the results of matches in the folder `results`, and in memory only an index of them. A
/// result is first added and then published. Until then it has no key, and is neither listed nor
/// removed. Any thread may call it, and the calls that only use the index never wait for the disk.
class ResultStore {
 public:
  /// Reads the folder and publishes what it holds, oldest first. It removes the files that a crash
  /// has left of the worlds of those results, so it must be made before any world is recovered.
  ResultStore(const HostContext& context, const DataFolder& folder);

  // These only use the index.

  bool has(std::string_view world) const;
  bool awaits_webhook(std::string_view world) const;
  std::size_t count() const;
  /// Returns nothing unless the world has a published result.
  std::optional<ResultKey> key_of(std::string_view world) const;
  std::uint64_t next_serial() const;
  /// Returns the first result from this serial on that is not known to be damaged.
  std::optional<ResultKey> first_from(std::uint64_t serial) const;
  /// Returns the same in the order of the worlds' names.
  std::optional<ResultKey> first_after(std::string_view world) const;
  std::vector<ResultKey> undelivered() const;
  /// Returns the key of a result that had none, and otherwise nothing.
  std::optional<ResultKey> publish(const std::string& world);
  /// Returns the oldest result that the webhook does not await, if there are more than `most` or it
  /// is as old as SegmentOptions allow.
  std::optional<ResultKey> next_to_expire(std::size_t most) const;

  // These use the disk, and throw Error if it fails.

  /// Stores a result so that it survives a power cut, unless one with its id is stored already.
  void add(const protocol::MatchResultT& result);
  /// Returns nothing if the result has been removed. One that is damaged throws with that code, and
  /// from then on only takes up its name.
  std::optional<protocol::MatchResultT> read(const ResultKey& key);
  void note_delivered(const ResultKey& key);
  /// Returns false if the result had been removed already.
  bool remove(const ResultKey& key);

 private:
  enum class State : std::uint8_t { Undelivered, Settled, Damaged };

  struct Entry {
    std::string id;
    std::uint64_t ended_at = 0;
    State state = State::Damaged;
    /// It is 0 until the result is published.
    std::uint64_t serial = 0;
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

  void load(const std::string& world);
  protocol::StoredResultT read_file(const std::string& world) const;
  void write_file(const protocol::MatchResultT& result, bool awaits_webhook) const;
  std::optional<protocol::MatchResultT> read_locked(const ResultKey& key);
  void report_damage(const std::string& world, const Error& error) const;
  std::mutex& file_mutex(const std::string& world);
  bool holds(const ResultKey& key) const;
  void set_state(const std::string& world, State state);
  // These two keep the orders and the metric in step with an entry. `mutex_` must be held.
  void enter(const Entries::value_type& entry);
  void withdraw(const Entry& entry);

  const HostContext& context_;
  const DataFolder& folder_;
  /// One of these is held while a result's file is used. There are many, so that matches which end
  /// together seldom wait for each other's syncs.
  std::array<std::mutex, 64> file_mutexes_;
  /// It guards the rest, and is never held while the disk is used.
  mutable std::mutex mutex_;
  Entries entries_;
  /// The published results that are not damaged.
  std::map<std::uint64_t, const Entries::value_type*> by_serial_;
  /// The serials of those among them that the webhook does not await.
  std::set<std::uint64_t> settled_;
  std::uint64_t next_serial_ = 1;
};

}  // namespace reprise
