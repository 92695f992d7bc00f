#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matches/match_places.hpp"
#include "matches/rules_catalog.hpp"
#include "sessions/call.hpp"
#include "sessions/drain.hpp"
#include "sessions/match_results.hpp"
#include "sessions/move_offers.hpp"
#include "sessions/recovery_queue.hpp"
#include "storage/data_folder.hpp"
#include "storage/level_folder.hpp"
#include "storage/move_notes.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

struct WorldActor;

Error no_such_world(std::string_view name);

/// The worlds of one server, by name. Any thread may call it.
class Host {
 public:
  /// Locks the data folder, or throws Error. The worlds that were being recorded are then recovered
  /// on the executor, which must stop before the host is destroyed.
  Host(ServerOptions options, Executor& executor);

  const ServerOptions& options() const { return options_; }
  Executor& executor() const { return context_.executor; }
  HostMetrics& metrics() const { return context_.metrics; }
  const HostContext& context() const { return context_; }
  const DataFolder& folder() const { return folder_; }
  const LevelFolder& levels() const { return levels_; }
  const MemoryBudgets& budgets() const { return budgets_; }
  /// Returns the budget that all share who have the server's token and ask for a spectator's role.
  const std::shared_ptr<PassBudget>& spectators_budget() const { return spectators_budget_; }
  const std::shared_ptr<SharedBlocks>& shared_blocks() const { return shared_blocks_; }
  Admissions& admissions() { return admissions_; }
  RulesCatalog& rules() { return rules_; }
  MatchPlaces& places() { return places_; }
  MatchResults& results() { return results_; }
  MoveNotes& move_notes() { return move_notes_; }
  MoveOffers& offers() { return offers_; }
  Drain& drain() { return drain_; }
  /// Notes that delayed spectators are watching the last ticks of a match that has ended, for as
  /// long as the result is kept.
  std::shared_ptr<const void> note_watched_ending() const { return watched_endings_; }
  bool has_watched_ending() const { return watched_endings_.use_count() > 1; }
  /// Returns the answer to ReadServer.
  protocol::ServerInfoT describe() const;

  /// Returns whether every world of the last run has been recovered, or found to be beyond that.
  bool is_ready() const { return metrics_.recovering_worlds == 0; }
  /// If the world is still to be recovered, this puts it next in line, wakes the client once it is
  /// back, and returns true. Without a name, it waits for all worlds.
  bool await_recovery(std::optional<std::string_view> name, const std::shared_ptr<Outbox>& client);

  /// Returns the world of that name, or null.
  std::shared_ptr<WorldActor> find(std::string_view name) const;
  /// Returns whether a world has the name, even one that is still being made.
  bool is_taken(std::string_view name) const;
  /// Throws the error for a world that is not here, which is WorldMoved if its match has left.
  [[noreturn]] void throw_absent(std::string_view name) const;
  std::vector<std::shared_ptr<WorldActor>> worlds() const;
  /// Returns false once the world has been destroyed.
  bool holds(const WorldActor& world) const;
  /// Lists the info that each world last published, and so waits for none of them.
  protocol::WorldListT list() const;

  /// Has a worker serve a CreateWorld.
  void create(std::shared_ptr<Call> call);
  /// Reserves the name while `make` runs, then starts the world that it returns. If the name is
  /// refused, the error's field is `name_field`.
  protocol::WorldInfoT add(std::string_view name, const char* name_field,
                           const std::function<std::shared_ptr<WorldActor>()>& make);
  void remove(const std::string& name);

  /// Finishes the recordings, which the next start resumes. The executor must have stopped. A world
  /// that is still in a task is left as a crash would leave it.
  void finish();

 private:
  void reserve(std::string_view name);
  protocol::WorldInfoT start(const std::shared_ptr<WorldActor>& world);
  void recover_next();

  ServerOptions options_;
  DataFolder folder_;
  HostMetrics metrics_;
  HostContext context_;
  MemoryBudgets budgets_;
  std::shared_ptr<PassBudget> spectators_budget_;
  std::shared_ptr<SharedBlocks> shared_blocks_ = std::make_shared<SharedBlocks>();
  Admissions admissions_;
  RulesCatalog rules_{options_};
  LevelFolder levels_{options_};
  MatchPlaces places_{context_};
  MatchResults results_{context_, folder_};
  MoveNotes move_notes_{context_, folder_};
  MoveOffers offers_{*this};
  Drain drain_{*this};
  const std::shared_ptr<const void> watched_endings_ = std::make_shared<char>();

  mutable std::mutex mutex_;
  /// A world's entry is null while the world is being made or recovered.
  std::map<std::string, std::shared_ptr<WorldActor>, std::less<>> worlds_;
  RecoveryQueue recovery_;
};

}  // namespace reprise
