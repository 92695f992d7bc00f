#pragma once

#include <memory>
#include <vector>

#include "sessions/call.hpp"
#include "sessions/spectator_link.hpp"
#include "sessions/spectator_view.hpp"
#include "worlds/hosted_world.hpp"

namespace reprise {

/// Keeps the spectators of a delayed match away from its world. They are served by a second world,
/// which its host does not know of, and to which this passes the confirmed ticks. SpectatorView
/// decides when that world shows them. It is used on the strand of the match's world.
///
/// The second world is made for the first request of a spectator, and takes the ticks that it has
/// missed from the recording. So until then a recorded match does no work for its spectators, and
/// any other keeps its recent ticks without simulating them again.
class SpectatorFeed final : private WorldFollower {
 public:
  explicit SpectatorFeed(WorldActor& actor);

  // Any thread may call these two.

  /// Returns whether a client with this grant must be kept from the present.
  bool delays(const Grant& grant) const {
    return link_ && grant.pass && grant.pass->role == protocol::Role::Spectator;
  }
  const std::shared_ptr<SpectatorLink>& link() const { return link_; }

  void start();
  /// Hands a spectator's request to the second world. Throws Error if the match is gone.
  void forward(const std::shared_ptr<Call>& call);
  /// Passes on the world's last notice. One with a result waits for the remaining ticks.
  void say_farewell(const protocol::NoticeT& notice);

 private:
  void on_commands(const World& world, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override;
  void on_step(const World& world) override;
  void on_replaced(const World& world) override;
  void on_progress() override;

  /// Adds a keyframe whether or not the budget has room for it.
  void start_from(const World& world);
  void offer_keyframe(const World& world);
  void forget_old_ticks();
  void open_view();
  void load_missed_ticks();
  MatchPace pace() const;
  /// Runs `action` with the SpectatorView, on that one's strand.
  template <class Action>
  void tell_view(Action action);

  WorldActor& actor_;
  /// It is null for a world without a delay.
  std::shared_ptr<SpectatorLink> link_;
  SpectatorDelay delay_;
  std::shared_ptr<ByteBudget> budget_;
  std::shared_ptr<WorldActor> viewed_;
  /// The ticks that the second world has not been given, and the batches since the last of them.
  DelayedTicks ticks_;
  std::vector<Bytes> batches_;
  MatchPace told_pace_;
  /// Whether a tick has been left out, so that only a keyframe can follow.
  bool has_gap_ = false;
  bool has_warned_ = false;
  std::uint64_t next_keyframe_tick_ = 0;
  bool has_ended_ = false;
};

}  // namespace reprise
