#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "audience.hpp"
#include "host.hpp"
#include "hosted_match.hpp"
#include "real_time_clock.hpp"
#include "reprise/replay/script.hpp"
#include "reprise/saved_states.hpp"
#include "step_job.hpp"
#include "strand.hpp"
#include "world_store.hpp"

namespace reprise {

/// Copies what the request gives into the file. Throws Error, with a field of SetClock.
void read_clock(const protocol::SetClock& request, protocol::WorldFileT& file);

/// A world on the server, with its script, clock, recording and listeners, and the requests that
/// wait for it. It is a strand, and all but the first group of calls are for its tasks alone, or
/// for its maker before `start`.
///
/// While its recording cannot be written it is stalled: it does not change, and it tells no one of
/// the ticks that are not written.
class HostedWorld final : public Strand, private WorldObserver {
 public:
  /// Without a `world`, it is recovered from the recording that the file names.
  HostedWorld(Host& host, std::string name, protocol::WorldFileT file, std::optional<World> world);
  ~HostedWorld() override;

  // For any thread.

  const std::string& name() const { return name_; }
  Passes& passes() { return passes_; }
  /// As of the last request or tick.
  protocol::WorldInfoT published_info() const;
  /// Requests that change the world are served one at a time, in order. The others go in between
  /// the ticks of a long step.
  void submit(std::shared_ptr<Call> call);
  /// The client has gone.
  void detach(std::shared_ptr<Outbox> client);

  // Its life.

  void start();
  void destroy();
  /// The server is stopping.
  void close() { store_.close(confirmed_world()); }

  // Reading.

  Host& host() const { return host_; }
  const World& world() const { return world_; }
  /// The present, or a tick of the history. Throws Error with the field `at_tick`.
  const World& view(std::optional<std::uint64_t> tick) const;
  const World& confirmed_world() const { return world_.confirmed(); }
  /// Final, and written if the world is being recorded.
  std::uint64_t confirmed_tick() const;
  /// With the tick, hash and counts of `shown`.
  protocol::WorldInfoT info_of(const World& shown) const;
  protocol::WorldInfoT info() const { return info_of(world_); }
  /// The same, which it also gives to `published_info`.
  protocol::WorldInfoT publish();

  // Changing. A stalled world refuses these with Io.

  void apply(std::span<const protocol::Command* const> commands);
  /// Applies the script's entries for this tick, then steps. If they are refused it throws, and
  /// the next call steps without them. Returns false if a match waits for inputs instead.
  bool step();
  /// After commands that no tick follows at once: writes them, and tells the subscribers.
  void settle_commands();
  /// Replaces the world and ends the script. `recording` names the one that starts; if it is
  /// empty, a running recording is followed by a numbered one.
  void load(World world, std::string_view recording);
  void set_history(const protocol::SetHistory& request);
  void rewind(std::uint64_t tick);
  void confirm(std::uint64_t tick);
  /// Throws if the world is stalled, unless another try ends that.
  void require_unstalled();
  /// From now on, keeps in `changed` the ascending ids of all bodies that change. Null stops that.
  void note_changes_in(std::vector<Id>* changed) { changed_ = changed; }

  // Running it.

  bool is_in_real_time() const { return store_.file().clock == protocol::ClockMode::RealTime; }
  void set_clock(const protocol::SetClock& request);
  void cancel_step();
  void start_recording(std::string_view recording);
  void stop_recording();
  WorldStore& store() { return store_; }
  Audience& audience() { return audience_; }
  SavedStates& saved_states() { return saved_states_; }
  void send_updates();

  // Its match, in world_match.cpp.

  bool has_match() const { return match_ != nullptr; }
  /// Throws Error if there is none.
  HostedMatch& match();
  void start_match(const protocol::StartMatch& request);
  void end_match();
  /// Unless a tick will soon do so: acts on what has arrived, and answers the client, if any.
  void catch_up_match(const Outbox* client);

 private:
  void on_commands(const World& confirmed, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override;
  void on_step(const World& confirmed) override;
  void adopt_world();
  void adopt_history();
  bool confirms_each_tick() const { return world_.history().confirming == Confirming::EachTick; }
  void note_changes();
  void announce(protocol::NoticeKind kind, const std::string& message);
  void update_stall();

  void apply_as_owner(std::span<const protocol::Command* const> commands);

  // In world_match.cpp.
  void require_no_match() const;
  void adopt_match(const protocol::StartMatchT& request);
  void finish_match();
  void tell_of_match();

  // In world_queue.cpp.
  void serve(const std::shared_ptr<Call>& call);
  void continue_step();
  void serve_waiting();

  // In world_clock.cpp.
  void restart_clock();
  void set_alarm(Time time);
  void on_alarm(Time time);
  void run_due_tick();

  Host& host_;
  const HostContext& context_;
  std::string name_;
  Passes passes_;
  WorldStore store_;
  World world_;
  Script script_;
  double tick_rate_ = 0;
  Audience audience_;
  SavedStates saved_states_;
  std::unique_ptr<HostedMatch> match_;
  std::vector<Id>* changed_ = nullptr;
  std::optional<Error> stall_;
  bool is_destroyed_ = false;

  /// The step that has the world, and the requests that wait for its end.
  std::unique_ptr<StepJob> step_job_;
  std::deque<std::shared_ptr<Call>> waiting_;

  RealTimeClock clock_;
  /// The earliest timer that is set.
  Time alarm_ = Time::max();
  std::optional<Time> last_lag_notice_;
  std::uint64_t late_ticks_ = 0;
  std::uint64_t dropped_ticks_ = 0;

  mutable std::mutex published_mutex_;
  protocol::WorldInfoT published_;
};

}  // namespace reprise
